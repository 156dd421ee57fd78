package packed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/universe/universe/game"
)

// A view comes at every third tick, for five seconds.
func TestAScreenIsDrawnAgainOnlyIfThatMayChangeIt(t *testing.T) {
	for _, animated := range []bool{false, true} {
		picture := func(view int, clock game.Time) string {
			if !animated {
				clock = 0
			}
			return fmt.Sprintln(view, clock)
		}
		source, draws := counter(), 0
		source.Screen.Draw = func(w *game.World[int, int], c *game.Canvas) {
			draws++
			c.Text(0, 0, picture(w.View, w.Clock), game.Style{})
		}
		g, _ := loadLiar(source, bytes.Clone)
		context, canvas := &game.Context{}, game.NewCanvas(20, 1)
		screen := g.NewScreen(context)
		for tick := range 100 {
			if context.Clock = game.Time(50 * tick); tick%3 == 0 {
				_ = screen.Update(json.RawMessage(fmt.Sprint(tick / 3)))
			}
			if err := screen.Draw(canvas); err != nil || !strings.HasPrefix(canvas.String(), picture(tick/3, context.Clock)) {
				t.Fatalf("tick %d drew %q (%v)", tick, canvas, err)
			}
		}
		if _, _ = screen.Tick(); screen.FollowsViews() == animated {
			t.Errorf("when animated is %v, so is following views", animated)
		}
		context.Clock += game.Second
		if _, _ = screen.Tick(); screen.FollowsViews() {
			t.Error("it follows views that have stopped")
		}
		if !animated && draws > 40 {
			t.Errorf("34 views took %d draws", draws)
		}
	}
}
