package link

import (
	"strings"
	"testing"
)

func TestAddressesAreTakenAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"lab-3":                          "http://lab-3:4560/ws",
		"  LAB-3.Local \r\n":             "http://lab-3.local:4560/ws",
		"10.0.0.7":                       "http://10.0.0.7:4560/ws",
		"10.0.0.7:99/":                   "http://10.0.0.7:99/ws",
		":99":                            "http://localhost:99/ws",
		"::1":                            "http://[::1]:4560/ws",
		"[FE80::1%Eth0]:4560":            "http://[fe80::1%25Eth0]:4560/ws",
		"fe80::1%eth0":                   "http://[fe80::1%25eth0]:4560/ws",
		"ws://[fe80::1%25eth0]/":         "http://[fe80::1%25eth0]:4560/ws",
		"HTTP://10.0.0.7:4560/?table=t":  "http://10.0.0.7:4560/ws",
		"ws://lab-3:4560/ws":             "http://lab-3:4560/ws",
		"wss://lab-3:4560":               "https://lab-3:4560/ws",
		"https://school.example/Games/ ": "https://school.example:443/Games/ws",
	} {
		address, err := ParseAddress(typed)
		if got := address.Page("/ws"); err != nil || got != want {
			t.Errorf("%q gives %s, %v; want %s", typed, got, err, want)
		}
	}
}

func TestABadAddressSaysWhy(t *testing.T) {
	for typed, want := range map[string]string{
		" ": "empty", "http://": "empty", "ftp://lab": `"ftp://"`, "lab 3": "not an address", "ann@lab": "not an address",
		"lab:0": "port", "lab:70000": "port", "lab:http": "port",
	} {
		if _, err := ParseAddress(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", typed, err, want)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"lab-3", "wss://[fe80::1%25eth0]:1/a/ws/", "[::1", "a:b:c", "https://A/ws/ws", "::1%\x1b", "a/ '/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		address, err := ParseAddress(typed)
		if err != nil {
			return
		}
		// Recent universes are remembered as text, and shown in a terminal.
		text := address.String()
		if again, err := ParseAddress(text); err != nil || again != address || strings.ContainsAny(text, "\x1b\a\n") {
			t.Fatalf("%q is %#v, but %q is %#v, %v", typed, address, text, again, err)
		}
	})
}
