package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// drawOffer shows the gifts that the hero may pick, along the bottom of the map. It makes way
// while a monster hunts them, and the keys still work.
func drawOffer(w *world, pane *game.Canvas) {
	w.Local.cards = terrain.Rect{}
	you := w.View.You
	if you == nil || len(you.Offer) == 0 || w.Local.cursor != nil || w.Local.overview ||
		slices.ContainsFunc(w.View.Monsters, func(m wire.Monster) bool { return m.IsHunting(w.Seat) }) {
		return
	}
	heading, rows := " Pick a gift: press 1, 2 or 3 ", 1
	if w.Touch {
		heading, rows = " Tap a gift ", 2 // a finger needs a larger target
	}
	paneWidth, paneHeight := pane.Size()
	width, height := min(paneWidth, 50), rows*len(you.Offer)+2
	corner := terrain.Point{X: (paneWidth - width) / 2, Y: paneHeight - height}
	frame := pane.Sub(corner.X, corner.Y, width, height)
	inside := frame.Box(golden)
	frame.Centre(0, heading, golden)
	for i, gift := range you.Offer {
		card := inside.Sub(0, i*rows, width-2, rows)
		x := card.Text(0, 0, " "+string(wire.GiftKeys[i])+" ", game.Style{BG: game.Yellow, Bold: true})
		card.Text(x+1, 0, string(gift), strong)
		if w.Touch {
			card.Text(x+1, 1, gift.Does(), plain)
		} else {
			card.Text(x+len(catalogue.LastStand)+3, 0, gift.Does(), plain)
		}
	}
	w.Local.cards = terrain.Rect{Min: corner.Add(terrain.South), Max: corner.Add(terrain.Point{X: width, Y: height - 1})}
}

// giftAt returns the key of the gift that is drawn on a cell, if there is one.
func giftAt(w *world, cell terrain.Point) (game.Key, bool) {
	cards := w.Local.cards
	if !cards.Holds(cell) || w.View.You == nil {
		return "", false
	}
	return wire.GiftKeys[(cell.Y-cards.Min.Y)*len(w.View.You.Offer)/cards.Size().Y], true
}
