package display

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
	"golang.org/x/text/encoding/unicode"
)

// Environment returns the value of one of a terminal's variables, or "". Those that
// matter are TERM, COLORTERM, NO_COLOR, COLORFGBG, LC_ALL, LC_CTYPE, LANG and RUNEWIDTH_EASTASIAN.
type Environment func(name string) string

// charset returns the locale's character set. A locale that names none is UTF-8 on
// every system still in use, except for C.
func (env Environment) charset() string {
	locale := cmp.Or(env("LC_ALL"), env("LC_CTYPE"), env("LANG"))
	if locale == "C" || locale == "POSIX" {
		return "US-ASCII"
	}
	locale, _, _ = strings.Cut(locale, "@")
	if _, name, ok := strings.Cut(locale, "."); ok {
		return name
	}
	return "UTF-8"
}

// wideAmbiguous reports whether the person has said that glyphs like ─ are two cells wide.
func (env Environment) wideAmbiguous() bool {
	return slices.Contains([]string{"1", "true", "yes"}, strings.ToLower(env("RUNEWIDTH_EASTASIAN")))
}

// With that variable, tcell makes those glyphs two cells wide on every canvas in the process,
// which breaks every board. A [Terminal] replaces them instead.
func init() { uniseg.EastAsianAmbiguousWidth = 1 }

func (env Environment) traits(info *terminfo.Terminfo) Traits {
	// COLORFGBG ends with the background's number, and 7 and 15 are the whites.
	colours := env("COLORFGBG")
	background := colours[strings.LastIndex(colours, ";")+1:]
	return Traits{
		ASCII:      !strings.EqualFold(strings.ReplaceAll(env.charset(), "-", ""), "utf8"),
		Monochrome: env("NO_COLOR") != "" || info.Colors < 8,
		Light:      background == "7" || background == "15",
	}
}

// lookingUp is held while tcell looks up a terminal, because that changes descriptions which
// all terminals share.
var lookingUp sync.Mutex

// describe returns a copy of the terminal's description. It uses only the built-in ones. To
// find others, tcell would run a program and pass it the name that a guest sent.
func (env Environment) describe() *terminfo.Terminfo {
	lookingUp.Lock()
	defer lookingUp.Unlock()
	name := env("TERM")
	shared, err := terminfo.LookupTerminfo(name)
	if err != nil {
		shared, _ = terminfo.LookupTerminfo("xterm-256color") // always built in
	}
	info := *shared
	// tcell filled these in from this process's COLORTERM, which says nothing about a guest's
	// terminal.
	info.SetFgRGB, info.SetBgRGB, info.SetFgBgRGB = "", "", ""
	colours := strings.ToLower(env("COLORTERM"))
	if info.TrueColor || colours == "truecolor" || colours == "24bit" || name == "" && runtime.GOOS == "windows" {
		info.SetFgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%dm"
		info.SetBgRGB = "\x1b[48;2;%p1%d;%p2%d;%p3%dm"
	}
	return &info
}

// hadNoColour remembers that this process was started with NO_COLOR.
var hadNoColour atomic.Bool

// ignoreProcess stops tcell from applying this process's locale and NO_COLOR to every
// terminal, including guests'. tcell then always uses UTF-8 and colour. Each [Terminal]
// removes the colours or the non-ASCII characters itself, if it needs to.
func ignoreProcess() {
	tcell.RegisterEncoding(Environment(os.Getenv).charset(), unicode.UTF8)
	if os.Getenv("NO_COLOR") != "" {
		hadNoColour.Store(true)
		_ = os.Unsetenv("NO_COLOR") // if it stays, guests merely lose their colours
	}
}

// ownEnvironment is this process's, as it was started.
func ownEnvironment(name string) string {
	if name == "NO_COLOR" && hadNoColour.Load() {
		return "1"
	}
	return os.Getenv(name)
}
