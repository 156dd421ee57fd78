package computer

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// viewOf reads a picture in which @ is the hero, F a fallen friend, and letters hunt.
func viewOf(picture string, health int) wire.View {
	rows := strings.Fields(picture)
	v := wire.View{FullHealth: 10, You: &wire.You{Hero: wire.Hero{Health: health}, Potions: 1}}
	hunters := map[terrain.Tile]wire.Monster{
		'g': {Kind: catalogue.Goblin}, 'j': {Kind: catalogue.Jackal},
		'a': {Kind: catalogue.Archer, Intent: wire.Aiming}, 'o': {Kind: catalogue.Ogre, Intent: wire.WindingUp},
	}
	m := terrain.Parse(rows...)
	for p := range m.Bounds().Points() {
		switch hunter, ok := hunters[m.At(p)]; {
		case ok:
			hunter.Point, hunter.Health, hunter.Hunts = p, 2, new(game.Seat(0))
			v.Monsters = append(v.Monsters, hunter)
		case m.At(p) == '@':
			v.You.Point = p
		case m.At(p) == 'F':
			v.Heroes = append(v.Heroes, wire.Hero{Seat: 1, Point: p, Status: wire.Fallen})
		default:
			continue
		}
		m.Set(p, terrain.Floor)
	}
	v.Map.Rows = m.Rows(m.Bounds())
	return v
}

func TestTactics(t *testing.T) {
	for _, test := range []struct {
		picture string
		health  int
		want    game.Key
	}{
		{`@...`, 10, wire.Explore},
		{`@...`, 5, wire.Heal},
		{`@g`, 5, wire.Strike},
		{`@g`, 2, wire.Heal},
		{`.@o`, 10, game.KeyLeft},
		{`@..a .###`, 10, game.KeyDown},
		{`/@..jj`, 10, wire.Travel},
		{`@...F`, 10, wire.Travel},
		{`@g`, 0, ""},
	} {
		move, _ := Careful(viewOf(test.picture, test.health), 0, rand.New(rand.NewPCG(1, 1)))
		if move.Key != test.want {
			t.Errorf("on %s with %d health the key is %q, want %q", test.picture, test.health, move.Key, test.want)
		}
	}
}

func TestTheRecklessHeroTramples(t *testing.T) {
	if move, _ := Reckless(viewOf(`@g`, 1), 0, nil); move.Key != game.KeyRight {
		t.Errorf("the key is %q", move.Key)
	}
}
