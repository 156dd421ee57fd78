package ludo

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

type pawns = [engine.PawnsEach]board.Position

// consoleGame is a game that the console Ludo played.
type consoleGame struct {
	Seed              int
	Players, Standing []string
	Turns             []consoleTurn
	Final             []pawns
}

type consoleTurn struct {
	colour      string
	die, picked int
	legal       []int
	to          board.Position
	captured    []string
}

func (c *consoleTurn) UnmarshalJSON(raw []byte) error {
	return json.Unmarshal(raw, &[]any{&c.colour, &c.die, &c.legal, &c.picked, &c.to, &c.captured})
}

func TestTheConsoleLudosGamesReplayTurnForTurn(t *testing.T) {
	unzipped, err := gzip.NewReader(bytes.NewReader(read(t, "testdata/console-games.jsonl.gz")))
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for lines := json.NewDecoder(unzipped); lines.More(); games++ {
		var reference consoleGame
		if err := lines.Decode(&reference); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(reference.Seed), reference.replay)
	}
	if games != 60 {
		t.Errorf("replayed %d games, want 60", games)
	}
}

func (c consoleGame) replay(t *testing.T) {
	rules, _ := engine.Named("console")
	rules.Quirks = true
	g := engine.New(rules, colours(c.Players))
	for i, want := range c.Turns {
		got := consoleTurn{colour: g.Turn.Letter(), die: want.die}
		if g.Roll(want.die); g.Due != 0 {
			got.legal, got.picked = g.Due.Numbers(), want.picked
			move := g.Play(engine.Pawn(max(want.picked-1, 0)))
			got.to = move.To
			for _, victim := range board.Colours {
				for pawn := range move.Captured[victim].All() {
					got.captured = append(got.captured, fmt.Sprint(victim.Letter(), pawn.Number()))
				}
			}
		}
		slices.Sort(want.captured)
		if slices.Sort(got.captured); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("turn %d is %+v, want %+v", i+1, got, want)
		}
	}
	if !g.Over() || !slices.Equal(g.Standing(), colours(c.Standing)) {
		t.Errorf("the standing is %v, want %v", g.Standing(), c.Standing)
	}
	for i, colour := range colours(c.Players) {
		if g.Pawns[colour] != c.Final[i] {
			t.Errorf("%s ends at %v, want %v", colour, g.Pawns[colour], c.Final[i])
		}
	}
}

func TestTheConsoleLudosSavesReachTheirPositions(t *testing.T) {
	for _, name := range []string{"finished-4p", "finished-4p-protocol3", "nonascii-2p", "unfinished-3p"} {
		t.Run(name, func(t *testing.T) {
			var want struct {
				Players   [][3]any
				Positions map[string]pawns
				Standing  []string
				Finished  bool
				Next      string
			}
			path := filepath.Join("testdata", "saves", name)
			if err := json.Unmarshal(read(t, path+".json"), &want); err != nil {
				t.Fatal(err)
			}
			file, view := load(t, read(t, path+".sav"))
			for i, p := range view.Players {
				if got := [3]any{p.Colour, p.Name, file.End.Seat(p.Seat).Computer}; got != want.Players[i] {
					t.Errorf("player %d is %v, want %v", i+1, got, want.Players[i])
				}
				if p.Pawns != want.Positions[p.Side().Letter()] {
					t.Errorf("%s is at %v, want %v", p.Colour, p.Pawns, want.Positions[p.Side().Letter()])
				}
			}
			if !slices.Equal(colours(view.Standing), colours(want.Standing)) || (file.End.Result != nil) != want.Finished {
				t.Errorf("the standing is %v with result %v, want %v", view.Standing, file.End.Result, want.Standing)
			}
			if next := strings.ToUpper(fmt.Sprintf("%.1s", view.Turn)); next != want.Next {
				t.Errorf("the next player is %q, want %q", next, want.Next)
			}
		})
	}
}

func FuzzImporter(f *testing.F) {
	saves, _ := filepath.Glob("testdata/saves/*-[23]p.sav")
	for _, path := range saves {
		f.Add(read(f, path))
	}
	f.Add([]byte("\x80\x03cos\nsystem\nX\x02\x00\x00\x00ls\x85R."))
	games := runner.List{runner.Compiled(Game)}
	f.Fuzz(func(t *testing.T, content []byte) {
		if !Game.Importer.Recognises(content) {
			return
		}
		if _, err := Game.Importer.Read(content); err != nil {
			return
		}
		if _, err := runner.Read(games, bytes.NewReader(content)); err != nil {
			t.Errorf("the importer accepted a save that the rules refuse: %v", err)
		}
	})
}

// load reads a record or a save, and returns it with its last view.
func load(t *testing.T, content []byte) (runner.File, table.View) {
	t.Helper()
	file, err := runner.Read(runner.List{runner.Compiled(Game)}, bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	var view table.View
	if err := json.Unmarshal(file.LastView, &view); err != nil {
		t.Fatal(err)
	}
	return file, view
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func colours(names []string) []board.Colour {
	var all []board.Colour
	for _, name := range names {
		all = append(all, table.ColourOf(name))
	}
	return all
}
