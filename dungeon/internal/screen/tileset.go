package screen

import (
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/game"
)

// tilesets are the ways to draw the map.
var tilesets = []string{"boxes", "ascii", "sprites"}

// tilesetName returns the person's choice, or the best tileset for their display.
func tilesetName(w *world) string {
	switch name := w.Preferences["tileset"]; {
	case name != "auto":
		return name
	case w.Pictures && canShowSprites(w):
		return "sprites"
	}
	return "boxes"
}

func chooseTileset(w *world, pane *game.Canvas) tiles.Set {
	width, height := pane.Size()
	switch name := tilesetName(w); {
	case name == "sprites" && canShowSprites(w) && !w.Local.overview && w.Pictures:
		return tiles.Pictures{}
	case name == "sprites" && canShowSprites(w) && !w.Local.overview:
		return tiles.NewPixels(w.Files["sprites"], &w.Local.sheet, width, height)
	case usesLetters(w):
		return tiles.Glyphs{Zoom: 1, Letters: true, Filled: name != "ascii", Theme: w.Theme}
	}
	// A large terminal shows a small map in larger boxes.
	zoom := max(1, min(width/2/(w.View.Map.Width+1), height/(w.View.Map.Height+1), 3))
	if w.Touch && !w.Local.overview {
		zoom = max(zoom, 2) // a tile must be large enough for a finger
	}
	return tiles.Glyphs{Zoom: zoom, Filled: true, Theme: w.Theme, OnBlack: w.View.Classic && w.Theme != game.Light}
}

func usesLetters(w *world) bool { return w.ASCII || w.Preferences["tileset"] == "ascii" }

func canShowSprites(w *world) bool { return !w.ASCII && w.Theme != game.Monochrome }
