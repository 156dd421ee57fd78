package screen

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/table"
)

// Progress says how far each player has come, for a screen that shows many tables.
func Progress(view table.View) []game.Gauge {
	layout := view.Layout()
	gauges := make([]game.Gauge, len(view.Players))
	for i, player := range view.Players {
		steps, of := layout.Progress(player.Side())
		gauges[i] = game.Gauge{Label: player.Name, Colour: paints[player.Side()], Done: steps, Of: of}
	}
	return gauges
}
