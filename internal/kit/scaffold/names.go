package scaffold

import (
	"fmt"
	"go/token"
	"hash/crc32"
	"regexp"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// names are what one game is called in each place.
type names struct {
	Title   string // for people: "Café Wars"
	Game    string // on the wire and the command line: "cafe-wars"
	Package string // in Go: "cafewars"
	Module  string
}

const longestGameName = 24

var (
	word = regexp.MustCompile(`[a-z0-9]+`)
	// reserved would clash with a name in the game's own files, or mean something
	// else to the go command or to Windows.
	reserved = regexp.MustCompile(`^(main|init|launch|game|gametest|documentation|internal|vendor|testdata|v\d+|con|prn|aux|nul|com\d|lpt\d)$`)
)

// namesFor takes a name as somebody typed it, in any script.
func namesFor(title string) (names, error) {
	switch {
	case !utf8.ValidString(title) || strings.ContainsFunc(title, unicode.IsControl):
		return names{}, fmt.Errorf("the name %q has a character that cannot be printed", title)
	case !strings.ContainsFunc(title, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return names{}, fmt.Errorf("the name %q needs a letter or a digit", title)
	}
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(title))
	name := strings.Join(word.FindAllString(plain, -1), "-")
	switch {
	case name == "": // each game needs a name of its own, as its data folder is called by it
		name = fmt.Sprintf("game-%04x", uint16(crc32.ChecksumIEEE([]byte(title))))
	case name[0] <= '9':
		name = "game-" + name
	}
	name = strings.TrimRight(name[:min(len(name), longestGameName)], "-")
	pkg := strings.ReplaceAll(name, "-", "")
	if token.IsKeyword(pkg) || reserved.MatchString(pkg) {
		pkg = "my" + pkg
	}
	return names{Title: title, Game: name, Package: pkg, Module: "example.com/" + pkg}, nil
}

var (
	markup   = regexp.MustCompile("[\\\\`*_\\[\\]<>&#~|$]")
	bareWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)
)

func escapeMarkdown(text string) string { return markup.ReplaceAllString(text, `\$0`) }

// quoteForShell makes a path safe to paste after cd.
func quoteForShell(path string) string {
	switch {
	case bareWord.MatchString(path):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
