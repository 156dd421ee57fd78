package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

// Rolls of a hundred-sided die that make any chance happen, or not.
const yes, no = 1, 100

// On a board, digits are heroes by seat, and these letters are monsters and items.
var (
	monsterLetters = map[byte]catalogue.Monster{
		'M': catalogue.Plain, 'r': catalogue.Rat, 'g': catalogue.Goblin, 'j': catalogue.Jackal,
		'a': catalogue.Archer, 't': catalogue.Thief, 'o': catalogue.Ogre, 'G': catalogue.Guardian,
	}
	itemLetters = map[byte]catalogue.Item{
		'$': catalogue.Loot, 'k': catalogue.Key, 'c': catalogue.Chest, 'p': catalogue.Potion, 'v': catalogue.Armour,
	}
)

// bare is the dungeon without its screen, under version 1 of the rules. What differs in version 2
// is tested in together_test.go.
func bare() game.Game[State, wire.Move, wire.View, struct{}] {
	first := Rules
	first.Version = 1
	return game.Game[State, wire.Move, wire.View, struct{}]{
		Name: "dungeon", Settings: Settings, Rules: first,
		Screen: game.Screen[struct{}, wire.Move, wire.View]{Draw: func(*game.World[struct{}, wire.View], *game.Canvas) {}},
	}
}

type trial struct {
	*gametest.Table[State, wire.Move, wire.View]
	t *testing.T
}

// open opens a table with a generated level, and seats so many heroes.
func open(t *testing.T, heroes int, settings string) trial {
	t.Helper()
	return seat(t, bare(), heroes, settings)
}

func seat(t *testing.T, g game.Game[State, wire.Move, wire.View, struct{}], heroes int, settings string) trial {
	t.Helper()
	b := trial{gametest.Open(t, g, strings.Fields(settings)...), t}
	for i := range heroes {
		b.Join(string(rune('A' + i)))
	}
	return b
}

// draw opens a table whose first level is a picture. There is no pace unless it is set.
func draw(t *testing.T, settings, picture string) trial {
	t.Helper()
	g, heroes := bare(), 0
	for _, letter := range picture {
		if letter >= '0' && letter <= '9' {
			heroes++
		}
	}
	g.Rules.Start = func(s *State, step game.Step) error {
		err := s.Start(step)
		s.Level = parseLevel(s.Plan, picture, heroes)
		return err
	}
	g.Rules.Join = func(s *State, step game.Step, seat game.Seat) error {
		err := s.Join(step, seat)
		if int(seat) < heroes {
			s.Heroes[seat].At = s.Level.Starts[seat]
			s.Look(s.Heroes[seat])
		}
		return err
	}
	return seat(t, g, heroes, "pace=0 "+settings)
}

func parseLevel(plan generate.Plan, picture string, heroes int) board.Level {
	l := board.Level{Number: 1}
	l.Tiles, l.Starts = terrain.Parse(strings.Fields(picture)...), make([]terrain.Point, heroes)
	var contents generate.Contents
	for p := range l.Tiles.Bounds().Points() {
		letter := byte(l.Tiles.At(p))
		kind, isMonster := monsterLetters[letter]
		switch {
		case isMonster:
			contents.Monsters = append(contents.Monsters, generate.Monster{Kind: kind, At: p})
		case itemLetters[letter] != "":
			contents.Items = append(contents.Items, generate.Item{Kind: itemLetters[letter], At: p, Worth: 100})
		case letter >= '0' && letter <= '9':
			l.Starts[letter-'0'] = p
		case letter == '>':
			l.Stairs = p
			continue
		default:
			continue
		}
		l.Tiles.Set(p, terrain.Floor)
	}
	l.Stock(plan, contents)
	return l
}

// press plays one key for each character.
func (b trial) press(seat game.Seat, keys string) {
	b.t.Helper()
	for _, key := range keys {
		b.Move(seat, wire.Move{Key: game.Key(key)})
	}
}

// hold plays a key as if it were held down for so many repeats.
func (b trial) hold(key game.Key, repeats int) {
	b.t.Helper()
	for i := range repeats + 1 {
		b.Move(0, wire.Move{Key: key, Repeat: i > 0})
	}
}

func (b trial) you(seat game.Seat) wire.You { return *b.View(seat).You }

func (b trial) wantHero(seat game.Seat, health, score int) {
	b.t.Helper()
	if you := b.you(seat); you.Health != health || you.Score != score {
		b.t.Fatalf("seat %d has %d health and %d points, want %d and %d\n%s\n%s",
			seat, you.Health, you.Score, health, score, picture(b.State()), strings.Join(b.Log(seat), "\n"))
	}
}

func (b trial) wantPicture(want string) {
	b.t.Helper()
	if got, want := picture(b.State()), strings.Join(strings.Fields(want), "\n"); got != want {
		b.t.Fatalf("the board is\n%s\nwant\n%s", got, want)
	}
}

func (b trial) wantLog(seat game.Seat, part string) {
	b.t.Helper()
	if log := b.Log(seat); !slices.ContainsFunc(log, func(line string) bool { return strings.Contains(line, part) }) {
		b.t.Fatalf("the log does not say %q:\n%s", part, strings.Join(log, "\n"))
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func picture(s *State) string {
	m := terrain.Parse(s.Level.Tiles.Rows(s.Level.Tiles.Bounds())...)
	for letter, kind := range itemLetters {
		for _, it := range s.Level.Items {
			if it.Kind == kind {
				m.Set(it.At, terrain.Tile(letter))
			}
		}
	}
	for _, h := range s.Heroes {
		m.Set(h.At, terrain.Tile('0'+h.Seat%10))
	}
	for letter, kind := range monsterLetters {
		for _, monster := range s.Level.Monsters {
			if monster.Kind == kind {
				m.Set(monster.At, terrain.Tile(letter))
			}
		}
	}
	return m.String()
}
