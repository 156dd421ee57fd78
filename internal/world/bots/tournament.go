package bots

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/protocol"
)

// staysOn reports whether the bot waits to be given a table, once it has lost one.
func (b *bot) staysOn() bool { return b.Tournament || b.following }

// follow keeps a bot connected for as long as a tournament has a place for it.
func (b *bot) follow(s protocol.Standings) {
	entered := slices.ContainsFunc(s.Entrants, func(e protocol.Entrant) bool { return e.Name == b.client.Player().Name })
	was := b.following
	b.following = !s.Over && s.You != "" && (entered || s.Round < s.Rounds)
	switch {
	case b.following && !was && !b.Tournament:
		b.client.List() // which also brings it back to the tournament after a reconnect
	case was && s.Over:
		b.say("has finished the %s: %s %s", s.Title, s.Next, s.You)
		if b.finished = !b.Again; b.Again && !b.Tournament {
			b.join()
		}
	}
}

// tokenFile is where one bot's token for one universe is kept. It is empty if none is.
type tokenFile string

func (c Config) tokenFile(universe string, number int) tokenFile {
	if !c.Tournament || c.TokenFolder == "" {
		return ""
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", universe, number, c.Name))
	return tokenFile(filepath.Join(c.TokenFolder, fmt.Sprintf("%x", digest[:16])))
}

// read returns nothing for a bot that is new.
func (f tokenFile) read() string {
	token, _ := os.ReadFile(string(f))
	return strings.TrimSpace(string(token))
}

func (f tokenFile) write(token string) error {
	if f == "" || f.read() == token {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	return wholefile.Replace(string(f), []byte(token), 0o600)
}
