package runner

import (
	"errors"
	"fmt"

	"github.com/universe/universe/internal/engine/match"
)

// Versions returns the packed game with a digest. A caller who has its compressed file
// passes that too, and otherwise passes nil.
type Versions func(digest string, compressed []byte) (*Game, error)

// ErrNoVersion says that a packed game's file is needed.
var ErrNoVersion = errors.New("this program does not have that version of the game")

// Library is where a record's game is looked for. A [List] is one with no packed games.
type Library interface {
	BuiltIn() List
	// ForRecord returns the game that a record was played with.
	ForRecord(header match.Header) (*Game, error)
}

// BuiltIn implements [Library].
func (l List) BuiltIn() List { return l }

// ForRecord implements [Library].
func (l List) ForRecord(header match.Header) (*Game, error) { return l.Find(header.Game) }

// Games are a program's built-in games, and the packed ones that it can load.
type Games struct {
	List
	// Packed is nil in a program that cannot load any.
	Packed Versions
}

// ForRecord implements [Library].
func (games Games) ForRecord(header match.Header) (*Game, error) {
	return games.Version(header.Game, header.Digest, header.File)
}

// Version returns the built-in game with a name or, given a digest, that packed game under
// that name. The compressed file may be nil.
func (games Games) Version(name, digest string, compressed []byte) (*Game, error) {
	switch {
	case digest == "":
		return games.Find(name)
	case games.Packed == nil:
		return nil, fmt.Errorf("%.40s is a packed game: %w", name, ErrNoVersion)
	}
	g, err := games.Packed(digest, compressed)
	if err != nil {
		return nil, fmt.Errorf("%.40s is a packed game: %w", name, err)
	}
	// Two teams may give their games one name, so a universe can offer a game under another.
	renamed := *g
	renamed.Name = name
	return &renamed, nil
}
