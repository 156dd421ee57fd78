package doctor

import (
	"cmp"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"strings"

	"github.com/gdamore/tcell/v2/terminfo"
	_ "github.com/gdamore/tcell/v2/terminfo/extended" // the terminals that a world knows
	"golang.org/x/term"

	"github.com/universe/universe/internal/screen/display"
)

// terminal is what the system says of the standard input and output.
type terminal struct {
	present       bool
	width, height int
	// native is true on Windows, whose console needs neither TERM nor a locale.
	native bool
}

func thisTerminal() terminal {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	return terminal{err == nil && term.IsTerminal(int(os.Stdin.Fd())), width, height, runtime.GOOS == "windows"}
}

func checkTerminal(t terminal, getenv func(string) string) finding {
	switch {
	case !t.present && t.native && getenv("MSYSTEM") != "":
		return note("this is not a terminal; Git Bash's window gives programs only pipes",
			"Run `winpty world`, or use Windows Terminal or PowerShell, or play in a browser.")
	case !t.present:
		return note("this is not a terminal", "Run `world` in a terminal window, with no pipe or redirection, or play in a browser.")
	}
	text := fmt.Sprintf("%dx%d", t.width, t.height)
	var advice []string
	if t.width < display.UsualWidth || t.height < display.UsualHeight {
		advice = append(advice, fmt.Sprintf("Make the window at least %dx%d, or the font smaller.", display.UsualWidth, display.UsualHeight))
	}
	if getenv("NO_COLOR") != "" {
		advice = append(advice, "NO_COLOR is set; unset it to play in colour.")
	}
	if !t.native {
		locale := cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))
		text += fmt.Sprintf(", TERM=%s, locale %s", getenv("TERM"), cmp.Or(locale, "not set"))
		if info, err := terminfo.LookupTerminfo(getenv("TERM")); err != nil {
			advice = append(advice, "If the screen looks wrong, set TERM=xterm-256color.")
		} else if info.Colors < 256 {
			advice = append(advice, fmt.Sprintf("This TERM has %d colours; TERM=xterm-256color looks better.", info.Colors))
		}
		if locale != "" && !strings.Contains(strings.ReplaceAll(strings.ToLower(locale), "-", ""), "utf8") {
			advice = append(advice, "Boards will be drawn in plain ASCII; set LC_ALL=C.UTF-8 for lines and symbols.")
		}
	}
	if len(advice) > 0 {
		return note(text, advice...)
	}
	return fine(text)
}

// checkProxy names the variables but not their values, which often hold a password.
func checkProxy(getenv func(string) string) finding {
	var set []string
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		if cmp.Or(getenv(name), getenv(strings.ToLower(name))) != "" {
			set = append(set, name)
		}
	}
	if len(set) == 0 {
		return fine("no proxy variable is set")
	}
	return note("set here: "+strings.Join(set, ", ")+"; a world ignores them and connects directly",
		"A browser may still use the proxy. If the universe's page does not load, add its address to NO_PROXY or to the browser's exceptions.")
}

func checkNetwork(networks []netip.Prefix) finding {
	if len(networks) == 0 {
		return note("this machine is on no network, so it can reach only its own universe", "Check the cable or the Wi-Fi.")
	}
	var texts []string
	for _, network := range networks {
		texts = append(texts, network.String())
	}
	return fine("this machine is " + strings.Join(texts, ", "))
}
