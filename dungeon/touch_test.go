package dungeon

import (
	"encoding/json"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

func TestATapOnAMonsterBesideTheHeroStrikesAndALongPressLooks(t *testing.T) {
	table, _ := corridor(t, 1)
	view, across := table.View(0), 1
	if view.You.X > 40 {
		across = -1
	}
	view.Monsters[0].X, view.Monsters[0].Y = view.You.X+across, view.You.Y
	raw, _ := json.Marshal(view)
	screen, canvas := anygame.Of(Game).NewScreen(), game.NewCanvas(48, 30)
	*screen.Context() = game.Context{Touch: true, Pictures: true, Theme: game.Dark, Preferences: game.Settings{"tileset": "auto"}}
	if err := screen.Update(raw); err != nil {
		t.Fatal(err)
	}
	if screen.Draw(canvas); len(canvas.Pictures()) == 0 {
		t.Error("a browser does not start with pictures")
	}
	x, y, _ := canvas.Cursor()
	if move := screen.Click(x+4*across, y); string(move) != `"e"` {
		t.Errorf("a tap sent %s", move)
	}
	screen.Context().LongPress = true
	if move := screen.Click(x+4*across, y); move != nil || !screen.Context().TakesEscape {
		t.Errorf("a long press sent %s, or did not look", move)
	}
}
