package settings

import (
	"strings"
	"testing"

	"github.com/universe/universe/game"
)

var declared = []game.Setting{
	{Name: "map", Default: "rooms", Choices: []string{"rooms", "grid"}, Labels: map[string]string{"grid": "Classic"}},
	{Name: "width", Default: "auto", Choices: []string{"auto"}, Min: 5, Max: 80},
	{Name: "turn-seconds", Max: 60, DefaultFrom: func(earlier game.Settings) string {
		return map[string]string{"rooms": "30", "grid": "5"}[earlier["map"]]
	}},
	{Name: "fog", Default: "on", Choices: []string{"on", "off"}},
	{Name: "seed"},
}

func resolve(words ...string) (game.Settings, error) {
	given, err := Parse(words)
	if err != nil {
		return nil, err
	}
	return Resolve(declared, given)
}

func TestValuesAreTakenAsPeopleTypeThem(t *testing.T) {
	resolved, err := resolve(" Map = classic ", "WIDTH=+010", "Turn_Seconds=5", "fog=False", "seed= a=b ")
	if got := Format(resolved); err != nil || got != "fog=off map=grid seed=a=b turn-seconds=5 width=10" {
		t.Errorf("got %s, %v", got, err)
	}
	if got := Format(Changed(declared, resolved)); got != "fog=off map=grid seed=a=b width=10" {
		t.Errorf("the changed ones are %s", got)
	}
}

func TestDefaultsFollowEarlierSettings(t *testing.T) {
	for given, want := range map[string]int{"map=rooms": 30, "map=grid": 5} {
		if resolved, err := resolve(given); err != nil || resolved.Int("turn-seconds") != want || resolved.Int("width") != 0 || !resolved.On("fog") {
			t.Errorf("%s gives %v, %v", given, resolved, err)
		}
	}
}

func TestErrorsSayWhatWouldDo(t *testing.T) {
	for given, want := range map[string]string{
		"width=81":                          `width must be auto or a whole number from 5 to 80, not "81"`,
		"width=7.5":                         `not "7.5"`,
		"map=cave":                          `map must be rooms or grid`,
		"map=":                              `map must be rooms or grid`,
		"size=1":                            `no setting "size"; choose from map, width, turn-seconds, fog, seed`,
		"width":                             `write it as width=VALUE`,
		"seed=a\x1bb":                       `one line`,
		"seed=" + strings.Repeat("x", 1001): `at most 1000`,
	} {
		if _, err := resolve(given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, want %s", given, err, want)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("width", " 12")
	f.Add("FOG", "yes")
	f.Add("seed", "\ufeff\xff")
	f.Fuzz(func(t *testing.T, name, value string) {
		once, err := Resolve(declared, map[string]string{name: value})
		if err != nil {
			return
		}
		// A record's header holds resolved values, and is resolved again when it is read.
		if twice, err := Resolve(declared, once); err != nil || Format(twice) != Format(once) {
			t.Fatalf("%v resolves again to %v, %v", once, twice, err)
		}
	})
}
