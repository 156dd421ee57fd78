package bots_test

import (
	"context"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world/bots"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
)

var games = runner.List{runner.Compiled(tictactoe.Game), runner.Compiled(relay.Game)}

// play runs bots for at most a minute, and returns what they said and the tables left.
func play(t *testing.T, config bots.Config) (said string, tables []protocol.Table, err error) {
	synctest.Test(t, func(t *testing.T) {
		u := universetest.Start(t, universe.Config{Games: games, Password: "sesame"})
		var out strings.Builder
		config.Dial, config.Games, config.Name, config.Pause, config.Out = u.Dialer(universe.Peer{}), runner.Games{List: games}, "Bot", time.Second, &out
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		err = bots.Run(ctx, config)
		synctest.Wait()
		said, tables = out.String(), u.Tables()
	})
	return said, tables, err
}

func TestBotsFillTablesAndPlayThemToTheEnd(t *testing.T) {
	said, tables, err := play(t, bots.Config{Game: "tictactoe", Count: 4, Password: "sesame"})
	if err != nil || len(tables) != 2 || strings.Count(said, "has finished") != 4 {
		t.Errorf("got %v and %v:\n%s", err, tables, said)
	}
}

func TestBotsPlayAgainAndLeaveNoSeatBehind(t *testing.T) {
	said, tables, err := play(t, bots.Config{Game: "tictactoe", Count: 2, Password: "sesame", Again: true})
	if err != nil || len(tables) < 3 {
		t.Errorf("got %v and %v:\n%s", err, tables, said)
	}
	for _, table := range tables {
		if table.Status != protocol.Over {
			t.Errorf("%+v was left unfinished", table)
		}
	}
}

func TestBotsSayWhyTheyCannotPlay(t *testing.T) {
	for want, config := range map[string]bots.Config{
		"no computer player": {Game: "relay", Count: 1},
		"--password":         {Game: "tictactoe", Count: 1},
		"password":           {Game: "tictactoe", Count: 1, Password: "barley"},
		"no setting":         {Game: "tictactoe", Count: 1, Password: "sesame", Settings: map[string]string{"size": "9"}},
		"1 of 3 bots":        {Game: "tictactoe", Count: 3, Password: "sesame", Table: "small"},
	} {
		if _, _, err := play(t, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBotsFetchAPackedGameOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loader := universetest.Loader(tictactoe.Game)
		u := universetest.Start(t, universe.Config{Loader: loader})
		universetest.Offer(t, u, "red", "noughts, one")
		var fetched atomic.Int32
		cache := &versions.Cache{
			Load: loader.Load, Keep: func(string, []byte) { fetched.Add(1) },
			Read: func(string) ([]byte, error) { return nil, fs.ErrNotExist },
		}
		var out strings.Builder
		err := bots.Run(t.Context(), bots.Config{
			Dial: u.Dialer(universe.Peer{}), Name: "Bot", Games: runner.Games{Packed: cache.Get}, Game: "Noughts", Count: 4, Pause: time.Second, Out: &out,
		})
		if err != nil || strings.Count(out.String(), "has finished") != 4 || fetched.Load() != 1 {
			t.Errorf("got %v after %d fetches:\n%s", err, fetched.Load(), &out)
		}
	})
}

func TestBotsFollowATournamentAndKeepTheirNames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u, tokens := universetest.Start(t, universe.Config{Games: games}), t.TempDir()
		for _, waits := range []bool{true, true, false} {
			var out strings.Builder
			config := bots.Config{Dial: u.Dialer(universe.Peer{}), Games: runner.Games{List: games}, Name: "Bot", Count: 3, Pause: time.Second, Out: &out}
			if config.Tournament, config.TokenFolder = waits, tokens; !waits {
				config.Game = "tictactoe"
			}
			done := make(chan error)
			go func() { done <- bots.Run(t.Context(), config) }()
			synctest.Wait()
			if err := u.Tournament.Start(tournament.Options{Game: "tictactoe", Rounds: 3, RunOn: true, Entry: tournament.Programs, Patience: time.Minute}); err != nil {
				t.Fatal(err)
			}
			if err := <-done; err != nil || strings.Count(out.String(), "You came") != 3 || u.HasPlayer("Bot 4") == waits {
				t.Fatalf("got %v:\n%s", err, &out)
			}
			synctest.Wait()
		}
	})
}
