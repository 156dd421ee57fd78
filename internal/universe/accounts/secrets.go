package accounts

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// CheckPassword returns nil if a password is right or none is needed, and otherwise a
// [protocol.Refused]. Wrong guesses slow down later ones from the same guesser, such as an address.
func (a *Accounts) CheckPassword(guesser, password string) error {
	switch password = strings.TrimSpace(password); {
	case a.password == "":
		return nil
	case password == "":
		return refusal.New(protocol.BadPassword, "this universe needs its password; ask the teacher")
	case !sameSecret(password, strings.TrimSpace(a.password)):
		return a.guesses.check(guesser, password, refusal.New(protocol.BadPassword, "that is not the password; ask the teacher"))
	}
	return a.guesses.check(guesser, password, nil)
}

func sameSecret(a, b string) bool {
	hashA, hashB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(hashA[:], hashB[:]) == 1
}

// codeLetters has none that look alike, and no vowels, so that a code spells nothing.
const codeLetters = "BCDFGHJKMNPQRTVWXY34679"

func newCode() string {
	code := make([]byte, 0, 6)
	for len(code) < cap(code) {
		var draw [1]byte
		_, _ = rand.Read(draw[:]) // it never fails
		if i := int(draw[0] % 32); i < len(codeLetters) {
			code = append(code, codeLetters[i])
		}
	}
	return string(code)
}

// tidyCode takes a code as people type it: in any case, with spaces or hyphens.
func tidyCode(typed string) string {
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(plaintext.Tidy(typed), " ", ""), "-", ""))
}
