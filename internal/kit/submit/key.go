package submit

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/universe/universe/internal/engine/wholefile"
)

// KeyFile is the usual name of the file with a team's key. It stays with the project, so
// team-mates who share the project are one team.
const KeyFile = "team.key"

const keyComment = "# Whoever has this key can hand in new versions of your game. Share it with your team only.\n"

// keyLine is a line with nothing but a key. If a merge has left two, the first counts.
var keyLine = regexp.MustCompile(`(?:^|[\r\n])[ \t]*([A-Za-z0-9]{16,})[ \t]*(?:$|[\r\n\x1a])`)

type teamKey []byte

// loadKey reads a team's key, or makes one if the file is not there.
func loadKey(path string, out io.Writer) (teamKey, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = []byte(keyComment + rand.Text() + "\n")
		if err = wholefile.Create(path, text, 0o600); err == nil {
			fmt.Fprintf(out, "Made %s, which says that this game is your team's. Commit it, so that your team-mates have it too.\n", path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the team's key: %w; name another file with --key", err)
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // what cannot be read holds no key
	found := keyLine.FindSubmatch(text)
	if found == nil {
		return nil, fmt.Errorf("%s has no line with a key of 16 or more letters and digits; get it again from a team-mate, or delete it to become a new team", path)
	}
	return found[1], nil
}

// at returns what one universe is told. It is of no use at any other.
func (k teamKey) at(universe string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(universe))
	return hex.EncodeToString(mac.Sum(nil))
}
