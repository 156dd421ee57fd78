package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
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
	l := &s.Level
	var own *board.Hero
	if seat >= 0 && int(seat) < len(s.Heroes) {
		own = s.Heroes[seat]
	}
	area, size := s.window(own), l.Known.Bounds().Max
	v := wire.View{
		Classic: !s.Plan.Rooms, Level: l.Number, Levels: s.Levels, Theme: l.Theme, FullHealth: s.Health, Pace: s.currentPace(),
		Map:  wire.Window{Width: size.X, Height: size.Y, Point: area.Min, Rows: l.Known.Rows(area)},
		Goal: wire.Goal{Task: s.Task(), Monsters: len(l.Monsters), Loot: l.Loot, Killed: l.Killed, Descent: l.Descent, Deadline: l.Deadline},
		Keys: l.Keys, Heroes: make([]wire.Hero, 0, len(s.Heroes)), Marks: []wire.Spot{}, Flashes: []wire.Flash{},
	}
	if own != nil && !s.Plan.Rooms && len(s.Heroes) > smallCompany {
		v.Reach, area = crowdReach, terrain.Around(own.At, crowdReach)
	}
	v.Monsters = s.viewMonsters(area, own)
	v.Loot, v.Items = s.viewItems(area, seat)
	for _, h := range s.Heroes {
		v.Score += h.Score
		if !h.Gone {
			v.Heroes = append(v.Heroes, viewHero(h, table))
		}
		if h.Attack.In > 0 && (own == nil || own == h) {
			v.Attacks = append(v.Attacks, h.Attack)
		}
	}
	for _, m := range l.Marks {
		if table.Now() < m.Until {
			v.Marks = append(v.Marks, m.Spot)
		}
	}
	for _, f := range s.Flashes {
		if table.Now() <= f.Until && (own == nil || f.Distance(own.At) <= terrain.SightRadius) {
			v.Flashes = append(v.Flashes, f.Flash)
		}
	}
	if own != nil {
		v.Goal.Compass = s.compass(own)
		v.You = &wire.You{
			Hero: viewHero(own, table), Gear: own.Gear, Potions: own.Potions, Kills: own.Kills,
			Flanked: s.Flanked(own), Stops: own.Stops, Returns: own.Returns, Cause: own.Cause,
			Tools: slices.Clone(own.Tools), Gifts: own.Gifts, Offer: own.Offer, Poised: own.Poised,
		}
	} else {
		v.News = s.News
	}
	s.mode.addToView(s, table, &v)
	return v
}

func (s *State) window(own *board.Hero) terrain.Rect {
	all := s.Level.Known.Bounds()
	if own == nil || !s.Plan.Rooms {
		return all
	}
	span := func(at, length, whole int) (int, int) {
		first := max(0, min((at-length/2+windowStride/2)/windowStride*windowStride, whole-length))
		return first, min(first+length, whole)
	}
	var area terrain.Rect
	area.Min.X, area.Max.X = span(own.At.X, windowWidth, all.Max.X)
	area.Min.Y, area.Max.Y = span(own.At.Y, windowHeight, all.Max.Y)
	return area
}

func viewHero(h *board.Hero, table game.Table) wire.Hero {
	v := wire.Hero{Seat: h.Seat, Name: table.Name(h.Seat), Point: h.At, Health: h.Health, Score: h.Score, Wing: h.Wing, BeyondHelp: h.BeyondHelp}
	if h.Away {
		v.Status = wire.Away
	} else if h.Fallen() {
		v.Status = wire.Fallen
	}
	return v
}

func (s *State) viewMonsters(area terrain.Rect, own *board.Hero) []wire.Monster {
	visible := []wire.Monster{}
	for _, m := range s.Level.Monsters {
		seenBy := func(h *board.Hero) bool { return h.Sight.Holds(m.At) && (!h.Away || h == own) }
		if !area.Holds(m.At) || s.Plan.Rooms && !slices.ContainsFunc(s.Heroes, seenBy) {
			continue
		}
		v := wire.Monster{Kind: m.Kind, Point: m.At, Intent: s.Level.Intent(m), Exposed: own != nil && s.IsExposed(m, own)}
		if m.Kind != catalogue.Plain {
			v.Health, v.FullHealth = m.Health, m.FullHealth
		}
		if m.Hunts != board.Nobody {
			v.Hunts = new(m.Hunts)
		}
		visible = append(visible, v)
	}
	return visible
}

func (s *State) viewItems(area terrain.Rect, seat game.Seat) ([]terrain.Point, []wire.Item) {
	loot, items := []terrain.Point{}, []wire.Item{}
	for _, it := range s.Level.Items {
		switch {
		case !area.Holds(it.At) || s.Level.Known.At(it.At) == terrain.Nothing:
		case it.Kind == catalogue.Loot:
			loot = append(loot, it.At)
		default:
			items = append(items, wire.Item{Kind: it.Kind, Point: it.At, Claimed: slices.Contains(it.Claimed, seat)})
		}
	}
	return loot, items
}

// compass returns the direction of whatever ends the level. It gives none while many
// monsters are left.
func (s *State) compass(h *board.Hero) string {
	const few = 3
	l := &s.Level
	switch {
	case s.StairsOpen():
		return h.At.Compass(l.Stairs)
	case l.Guardian() != nil:
		return h.At.Compass(l.Quarry(h.At).At)
	case len(l.Monsters) == 0 || len(l.Monsters) > max(few, len(l.Starts)):
		return ""
	}
	nearest := slices.MinFunc(l.Monsters, func(a, b *board.Monster) int { return a.At.Steps(h.At) - b.At.Steps(h.At) })
	return h.At.Compass(nearest.At)
}
