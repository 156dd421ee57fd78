package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// A hero's view holds only a window on the map, so it stays small however many heroes there
// are. The window moves several tiles at a time, so most steps do not change it.
const (
	windowWidth, windowHeight = 64, 48
	windowStride              = 8
)

// With a whole class, the open grid has hundreds of monsters, and most of them move. So in a
// large group each hero is told only about the things that are near.
const (
	smallCompany = 9
	crowdReach   = 15
)

// View returns what the team knows: near the seat's hero, or all of it for spectators.
func (s *State) View(table game.Table, seat game.Seat) wire.View {
	l := &s.level
	var own *hero
	if seat >= 0 && int(seat) < len(s.heroes) {
		own = s.heroes[seat]
	}
	area, size := s.window(own), l.known.Bounds().Max
	v := wire.View{
		Classic: !s.plan.Rooms, Level: l.number, Levels: s.levels, FullHealth: s.health, Pace: s.currentPace(),
		Map:  wire.Window{Width: size.X, Height: size.Y, Point: area.Min, Rows: l.known.Rows(area)},
		Goal: wire.Goal{Task: s.task(), Monsters: len(l.monsters), Loot: l.loot, Killed: l.killed, Descent: l.descent},
		Keys: l.keys, Heroes: make([]wire.Hero, 0, len(s.heroes)), Marks: []wire.Spot{}, Flashes: []wire.Flash{},
	}
	if own != nil && !s.plan.Rooms && len(s.heroes) > smallCompany {
		v.Reach, area = crowdReach, terrain.Around(own.at, crowdReach)
	}
	v.Monsters = s.viewMonsters(area, own)
	v.Loot, v.Items = s.viewItems(area, seat)
	for _, h := range s.heroes {
		v.Score += h.score
		if !h.gone {
			v.Heroes = append(v.Heroes, h.view(table))
		}
	}
	for _, m := range l.marks {
		if table.Now() < m.until {
			v.Marks = append(v.Marks, m.Spot)
		}
	}
	for _, f := range s.flashes {
		if table.Now() <= f.until && (own == nil || f.Distance(own.at) <= terrain.SightRadius) {
			v.Flashes = append(v.Flashes, f.Flash)
		}
	}
	if own != nil {
		v.Goal.Compass = s.compass(own)
		v.You = &wire.You{
			Hero: own.view(table), Gear: own.gear, Potions: own.potions, Kills: own.kills,
			Flanked: s.flanked(own), Stops: own.stops, Returns: own.returns, Cause: own.cause,
		}
	}
	return v
}

func (s *State) window(own *hero) terrain.Rect {
	all := s.level.known.Bounds()
	if own == nil || !s.plan.Rooms {
		return all
	}
	span := func(at, length, whole int) (int, int) {
		first := max(0, min((at-length/2+windowStride/2)/windowStride*windowStride, whole-length))
		return first, min(first+length, whole)
	}
	var area terrain.Rect
	area.Min.X, area.Max.X = span(own.at.X, windowWidth, all.Max.X)
	area.Min.Y, area.Max.Y = span(own.at.Y, windowHeight, all.Max.Y)
	return area
}

func (h *hero) view(table game.Table) wire.Hero {
	v := wire.Hero{Seat: h.seat, Name: table.Name(h.seat), Point: h.at, Health: h.health, Score: h.score}
	if h.away {
		v.Status = wire.Away
	} else if h.fallen() {
		v.Status = wire.Fallen
	}
	return v
}

func (s *State) viewMonsters(area terrain.Rect, own *hero) []wire.Monster {
	visible := []wire.Monster{}
	for _, m := range s.level.monsters {
		seenBy := func(h *hero) bool { return h.sight.Holds(m.at) && (!h.away || h == own) }
		if !area.Holds(m.at) || s.plan.Rooms && !slices.ContainsFunc(s.heroes, seenBy) {
			continue
		}
		v := wire.Monster{Kind: m.kind, Point: m.at, Intent: m.intent()}
		if m.kind != catalogue.Plain {
			v.Health, v.FullHealth = m.health, m.fullHealth
		}
		if m.hunts != nobody {
			v.Hunts = new(m.hunts)
		}
		visible = append(visible, v)
	}
	return visible
}

func (s *State) viewItems(area terrain.Rect, seat game.Seat) ([]terrain.Point, []wire.Item) {
	loot, items := []terrain.Point{}, []wire.Item{}
	for _, it := range s.level.items {
		switch {
		case !area.Holds(it.At) || s.level.known.At(it.At) == terrain.Nothing:
		case it.Kind == catalogue.Loot:
			loot = append(loot, it.At)
		default:
			items = append(items, wire.Item{Kind: it.Kind, Point: it.At, Claimed: slices.Contains(it.claimed, seat)})
		}
	}
	return loot, items
}

// compass returns the direction of whatever ends the level. It gives none while many
// monsters are left.
func (s *State) compass(h *hero) string {
	const few = 3
	l := &s.level
	switch {
	case s.stairsOpen():
		return h.at.Compass(l.Stairs)
	case l.guardian() != nil:
		return h.at.Compass(l.guardian().at)
	case len(l.monsters) == 0 || len(l.monsters) > max(few, len(l.Starts)):
		return ""
	}
	nearest := slices.MinFunc(l.monsters, func(a, b *monster) int { return a.at.Steps(h.at) - b.at.Steps(h.at) })
	return h.at.Compass(nearest.at)
}
