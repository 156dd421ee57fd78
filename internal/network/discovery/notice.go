package discovery

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
)

// Notice is what a universe announces about itself.
type Notice struct {
	// ID is the universe's id, which never changes. Title is the name that people see.
	ID, Title string
	Games     []string
	// Secure is true if it speaks TLS, and Password if it asks for one.
	Secure, Password bool
}

const (
	longestField = 255 // bytes in one string of a TXT record
	longestTitle = 60  // columns
	longestName  = 30  // columns in a game's name
	mostGames    = 20
)

// text returns the notice as the strings of a TXT record.
func (n Notice) text() []string {
	fields := []string{
		"id=" + n.ID,
		"title=" + n.Title,
		"games=" + strings.Join(n.Games, ","),
		"tls=" + strconv.FormatBool(n.Secure),
		"password=" + strconv.FormatBool(n.Password),
	}
	for i, field := range fields {
		field = strings.ToValidUTF8(field[:min(len(field), longestField)], "")
		fields[i] = strings.ReplaceAll(field, `\`, `\\`) // the DNS library reads escapes
	}
	return fields
}

var (
	validID    = regexp.MustCompile(`^[\w-]{1,64}$`)
	escape     = regexp.MustCompile(`\\(\d{3}|.)`)
	notInLabel = regexp.MustCompile(`[^a-zA-Z0-9]+`)
)

// readNotice reads a TXT record. Anybody on the network may have written it.
func readNotice(text []string) (Notice, bool) {
	var n Notice
	for _, field := range text {
		switch key, value, _ := strings.Cut(unescape(field), "="); strings.ToLower(key) {
		case "id":
			n.ID = value
		case "title":
			n.Title = tidy(value, longestTitle)
		case "games":
			for name := range strings.SplitSeq(value, ",") {
				if name = tidy(name, longestName); name != "" && len(n.Games) < mostGames {
					n.Games = append(n.Games, name)
				}
			}
		case "tls":
			n.Secure = value == "true"
		case "password":
			n.Password = value == "true"
		}
	}
	return n, validID.MatchString(n.ID)
}

// unescape undoes the DNS library's escapes: \" for a quote, \195 for a byte.
func unescape(field string) string {
	return escape.ReplaceAllStringFunc(field, func(escaped string) string {
		if b, err := strconv.ParseUint(escaped[1:], 10, 8); err == nil && len(escaped) == 4 {
			return string([]byte{byte(b)})
		}
		return escaped[1:]
	})
}

// tidy makes a stranger's text safe to print, and no wider than a width.
func tidy(text string, width int) string {
	return game.Fit(plaintext.Tidy(text), width)
}

// label returns a DNS label that is like the title, and differs between universes that
// have the same one.
func (n Notice) label() string {
	title := strings.Trim(notInLabel.ReplaceAllString(n.Title, "-"), "-")
	id := notInLabel.ReplaceAllString(n.ID, "")
	return strings.TrimLeft(title[:min(len(title), 40)]+"-"+id[:min(len(id), 8)], "-")
}
