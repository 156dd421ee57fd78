// Package screen is the world's half of the dungeon: it draws a view and turns keys
// into moves. It knows nothing of the rules' state, and decides nothing.
package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Screen has the dungeon's handlers.
var Screen = game.Screen[Local, wire.Move, wire.View]{
	Draw: draw, Key: key, Click: click, Tick: tick, Update: update, Controls: controls, Describe: describe, Narrow: true,
}

// Preferences are each person's own choices.
var Preferences = []game.Setting{
	{Name: "tileset", Default: "auto", Choices: append([]string{"auto"}, tilesets...),
		Help: "How the map is drawn: auto is sprites in a browser, and boxes elsewhere. Press t to change it while you play."},
	{Name: "sprites", Help: "A PNG sheet of your own sprites: 8 across and 4 or 5 down, such as 64x40 pixels.",
		File: func(content []byte) error {
			_, err := sprites.Read(content)
			return err
		}},
	{Name: "tips", Default: "on", Choices: []string{"on", "off"}, Help: "Tips for your first minute. They turn themselves off."},
}

type world = game.World[Local, wire.View]

// Local is what a world keeps for itself.
type Local struct {
	// knownMap joins all the parts of this level's map that the views have shown so far.
	knownMap terrain.Map
	sights   sights
	// arrived is when this level was first shown.
	arrived game.Time
	// camera is where the map was last drawn, to find what a click is on.
	camera camera
	sheet  tiles.OwnSheet

	animations []animation
	initials   tiles.Initials
	// moved is true once the hero has taken a step, and explored once the player has used that key.
	moved, explored bool
	// cards is where the gifts on offer were last drawn.
	cards terrain.Rect

	// journey is the move that is sent again each time the clock reaches nextStep.
	journey  *wire.Move
	nextStep game.Time

	// cursor is the tile being examined, if any.
	cursor   *terrain.Point
	overview bool
	// followed is the hero on whom a spectator's camera is.
	followed game.Seat
}

func update(w *world, previous wire.View) {
	l, v := &w.Local, &w.View
	if v.Level != previous.Level {
		l.knownMap, l.sights, l.arrived, l.animations, l.journey = terrain.Map{}, sights{}, w.Clock, nil, nil
	}
	if previous.Level == 0 {
		l.overview = v.You == nil && len(v.Heroes) > 1
	}
	if w.Reviewing { // this view may know less than the last
		l.knownMap, l.sights = terrain.Map{}, sights{}
	}
	l.knownMap.Grow(terrain.Point{X: v.Map.Width, Y: v.Map.Height})
	l.sights.forgetChanged(&l.knownMap, v.Map.Point, v.Map.Rows)
	l.knownMap.Paste(v.Map.Point, v.Map.Rows)
	if v.You != nil && previous.You != nil && (v.You.Stops != previous.You.Stops || v.You.Status != wire.Playing) {
		l.journey = nil
	}
	l.initials.Update(v.Heroes)
	noteLessons(w, previous)
	startAnimations(w, previous)
}

// focus returns the hero that the screen follows, or nil.
func focus(w *world) *wire.Hero {
	if w.View.You != nil {
		return &w.View.You.Hero
	}
	if len(w.View.Heroes) == 0 {
		return nil
	}
	i := slices.IndexFunc(w.View.Heroes, func(h wire.Hero) bool { return h.Seat == w.Local.followed })
	return &w.View.Heroes[max(i, 0)]
}

// isProjector reports whether the screen shows the whole team to somebody who only watches.
func isProjector(w *world) bool { return w.View.You == nil && w.Local.overview }

// The sidebar is beside the map, or on a narrow screen beneath it in two columns.
const (
	sidebarWidth  = 26
	narrowestWide = 80
	footerHeight  = 8
)

func draw(w *world, c *game.Canvas) {
	width, height := c.Size()
	var pane *game.Canvas
	if width >= narrowestWide {
		side := min(sidebarWidth+(width-narrowestWide)/6, 36)
		pane = c.Sub(0, 0, width-side-1, height)
		for y := range height {
			c.Text(width-side-1, y, "│", faint)
		}
		bar := &column{Canvas: c.Sub(width-side+1, 0, side-2, height)}
		drawSidebar(w, bar, bar)
	} else {
		top := height - footerHeight
		pane = c.Sub(0, 0, width, top)
		drawSidebar(w, &column{Canvas: c.Sub(0, top, width/2-1, footerHeight)}, &column{Canvas: c.Sub(width/2, top, width/2, footerHeight)})
	}
	above := pane
	if isProjector(w) && w.Result == nil {
		above = drawNews(w, pane)
	}
	if w.Local.overview && !fitsInBoxes(w, above) {
		drawOverview(w, above)
	} else {
		drawMap(w, above)
	}
	if w.Result != nil {
		drawEnding(w, pane)
	} else {
		drawOffer(w, pane)
		pointToThreats(w, above, drawBanner(w, above))
	}
}
