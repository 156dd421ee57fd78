package universetest

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/protocol"
)

// Loader imitates packed games, because real ones take seconds to build and to load. A file is
// text like "pong, version 2": the game's name, and then its summary. Its code is that of the
// given game. It fails the self-check if it has the word "faulty".
func Loader[S, M, V, L any](code game.Game[S, M, V, L]) catalogue.Loader {
	return catalogue.Loader{
		Load: func(file []byte) (*runner.Game, error) {
			name, summary, ok := strings.Cut(string(file), ", ")
			if !ok {
				return nil, errors.New("this is not a packed game")
			}
			renamed := code
			renamed.Name, renamed.Title, renamed.Summary = name, strings.ToUpper(name[:1])+name[1:], summary
			g := runner.Compiled(renamed)
			g.Digest, g.Note = versions.Digest(file), "# The design of "+string(file)
			return g, nil
		},
		Check: func(g *runner.Game) error {
			if strings.Contains(g.Summary, "faulty") {
				return errors.New("it panicked at rules.go:7")
			}
			return nil
		},
	}
}

// HandIn hands in a file for a team, from an address of the team's own.
func HandIn(u *universe.Universe, team, file string) (protocol.Receipt, error) {
	compressed, err := versions.Compress(strings.NewReader(file))
	if err != nil {
		return protocol.Receipt{}, err
	}
	return u.Catalogue.HandIn(catalogue.Sender{Key: "the secret key of " + team, Name: team, Host: "pc-" + team}, bytes.NewReader(compressed))
}

// Offer hands in a file, and accepts it.
func Offer(t testing.TB, u *universe.Universe, team, file string) protocol.Receipt {
	t.Helper()
	receipt, err := HandIn(u, team, file)
	if err == nil {
		err = u.Catalogue.Accept(receipt.Game, receipt.Digest)
	}
	if err != nil {
		t.Fatal(err)
	}
	return receipt
}
