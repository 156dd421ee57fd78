package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// scene is the map being drawn.
type scene struct {
	*world
	pane *game.Canvas
	set  tiles.Set
	// shown is the part of the map that is on the pane.
	shown terrain.Rect
	// sights has what some heroes can see. The others are at viewpoints, until a tile needs their sight.
	sights     []terrain.Sight
	viewpoints []terrain.Point
	// lastTile is what tile returns, so that a frame does not allocate a canvas for each tile.
	lastTile game.Canvas
}

func drawMap(w *world, pane *game.Canvas) {
	s := newScene(w, pane)
	if _, isText := s.set.(tiles.Glyphs); !isText {
		pane.Fill(game.Style{BG: game.Black})
	}
	s.drawFrame()
	for p := range s.shown.Points() {
		if tile := w.Local.knownMap.At(p); tile != terrain.Nothing {
			s.set.Ground(s.tile(p), groundFigure(w, tile), s.isLit(p))
		}
	}
	s.drawThings()
	s.drawAttacks()
	for i := range w.View.Monsters {
		s.drawThreat(&w.View.Monsters[i])
	}
	for i := range w.View.Monsters {
		s.put(w.View.Monsters[i].Point, monsterFigure(w, &w.View.Monsters[i]))
	}
	for i := range w.View.Heroes {
		if h := &w.View.Heroes[i]; s.shown.Holds(h.Point) && (h.Status != wire.Away || w.View.MonsterAt(h.Point) == nil) {
			s.put(h.Point, heroFigure(w, h))
		}
	}
	if hero := focus(w); hero != nil {
		s.put(hero.Point, heroFigure(w, hero))
		s.tile(hero.Point).SetCursor(0, 0)
	}
	s.drawAnimations()
	s.pointToHero()
	if cursor := w.Local.cursor; cursor != nil {
		at, size := w.Local.camera.cellOf(*cursor), s.set.Size()
		pane.SetCursor(at.X, at.Y)
		for y := range size.Y {
			pane.Text(at.X-1, at.Y+y, "[", game.Style{Bold: true, Reverse: true})
			pane.Text(at.X+size.X, at.Y+y, "]", game.Style{Bold: true, Reverse: true})
		}
	}
}

func newScene(w *world, pane *game.Canvas) *scene {
	l := &w.Local
	s := &scene{world: w, pane: pane, set: chooseTileset(w, pane)}
	width, height := pane.Size()
	size, centre := s.set.Size(), l.knownMap.Bounds().Centre()
	if l.cursor != nil {
		centre = *l.cursor
	} else if l.overview {
		centre = overviewArea(w).Centre()
	} else if hero := focus(w); hero != nil {
		centre = hero.Point
	}
	l.camera = camera{pane: terrain.Point{X: width, Y: height}, tiles: terrain.Point{X: 1, Y: 1}, cells: size}
	if w.View.Classic {
		l.camera.aim(l.knownMap.Bounds().Max, centre)
	} else {
		l.camera.centreOn(centre)
	}
	s.shown.Min = terrain.Point{X: -l.camera.origin.X / size.X, Y: -l.camera.origin.Y / size.Y}
	s.shown.Max = s.shown.Min.Add(terrain.Point{X: width/size.X + 2, Y: height/size.Y + 2})

	// A world can work out what is in sight from the map, so views need not say.
	for _, h := range w.View.Heroes {
		if h.Status != wire.Away || h.Seat == w.Seat {
			s.viewpoints = append(s.viewpoints, h.Point)
		}
	}
	return s
}

func (s *scene) isLit(p terrain.Point) bool {
	if v := &s.View; v.Classic {
		return v.Reach == 0 || v.You == nil || p.Distance(v.You.Point) <= v.Reach
	}
	for i := range s.sights {
		if s.sights[i].Holds(p) {
			return true
		}
	}
	for i := len(s.viewpoints) - 1; i >= 0; i-- {
		if from := s.viewpoints[i]; terrain.InSightRange(from, p) {
			sight := s.Local.sights.look(&s.Local.knownMap, from)
			s.sights, s.viewpoints = append(s.sights, sight), slices.Delete(s.viewpoints, i, i+1)
			if sight.Holds(p) {
				return true
			}
		}
	}
	return false
}

// tile returns a tile's cells, which are good until the next call.
func (s *scene) tile(p terrain.Point) *game.Canvas {
	at, size := s.Local.camera.cellOf(p), s.set.Size()
	s.lastTile = *s.pane.Sub(at.X, at.Y, size.X, size.Y)
	return &s.lastTile
}

func (s *scene) put(p terrain.Point, f tiles.Figure) {
	if s.shown.Holds(p) {
		s.set.Figure(s.tile(p), f)
	}
}

// drawFrame draws a border round the open grid, which has no outer walls.
func (s *scene) drawFrame() {
	if s.View.Classic {
		first, end := s.Local.camera.origin, s.Local.camera.cellOf(s.Local.knownMap.Bounds().Max)
		s.pane.Sub(first.X-1, first.Y-1, end.X-first.X+2, end.Y-first.Y+2).Box(game.Style{FG: game.Blue, BG: s.pane.At(0, 0).Style.BG})
	}
}

func (s *scene) drawThings() {
	const blink = 400 * game.Millisecond
	for _, p := range s.View.Loot {
		s.put(p, tiles.Loot)
	}
	for _, it := range s.View.Items {
		s.put(it.Point, itemFigure(it))
	}
	if s.Clock/blink%2 == 0 {
		for _, spot := range s.View.Marks {
			s.put(spot.Point, tiles.Mark)
		}
	}
}

// drawAttacks marks where the guardian's blows will land.
func (s *scene) drawAttacks() {
	for _, attack := range s.View.Attacks {
		for p := range terrain.Around(attack.Point, catalogue.AttackRadius).Points() {
			if attack.Covers(p) && s.Local.knownMap.At(p).IsClear() {
				s.put(p, tiles.Threat)
			}
		}
	}
}

func (s *scene) drawThreat(m *wire.Monster) {
	hero := focus(s.world)
	if hero == nil || !m.IsHunting(hero.Seat) {
		return
	}
	for p := range terrain.Around(m.Point, catalogue.BowRange).Points() {
		smashed := m.Intent == wire.WindingUp && p.Distance(m.Point) == 1
		shot := m.Intent == wire.Aiming && m.Towards(p) == m.Towards(hero.Point) && s.Local.knownMap.HasLine(m.Point, p)
		if (smashed || shot) && s.Local.knownMap.At(p).IsClear() {
			s.put(p, tiles.Threat)
		}
	}
}

// pointToThreats shows each hunter that is outside the cells where the map can be seen, at the
// edge of those cells.
func pointToThreats(w *world, pane *game.Canvas, seen terrain.Rect) {
	hero, cam := focus(w), &w.Local.camera
	if hero == nil || w.Local.overview {
		return
	}
	for i := range w.View.Monsters {
		m := &w.View.Monsters[i]
		at := cam.cellOf(m.Point)
		isSeen := seen.Holds(at) && seen.Holds(at.Add(cam.cells).Sub(terrain.Point{X: 1, Y: 1}))
		if !isSeen && (m.IsHunting(hero.Seat) || m.Kind == catalogue.Guardian) {
			text := m.Kind.Breed().Letter + compassArrows[hero.Compass(m.Point)]
			pane.Text(max(0, min(at.X, seen.Max.X-2)), max(seen.Min.Y, min(at.Y, seen.Max.Y-1)), text, game.Style{BG: game.Red, Bold: true})
		}
	}
}
