package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// These keys change only the screen, and are never sent.
const (
	keyLook     game.Key = "l"
	keyNext     game.Key = "n"
	keyTileset  game.Key = "t"
	keyOverview game.Key = "o"
)

const (
	// mostInFlight limits the moves that are sent but not yet answered. A few keep the hero
	// moving when the disk is slow. Many would keep the hero walking after the key is
	// released.
	mostInFlight = 3
)

func key(w *world, key game.Key) (wire.Move, bool) {
	l := &w.Local
	key = key.Lower()
	if l.cursor != nil {
		return lookKey(w, key)
	}
	switch key {
	case keyTileset:
		w.Preferences["tileset"] = tilesets[(slices.Index(tilesets, tilesetName(w))+1)%len(tilesets)]
	case keyOverview:
		l.overview = !l.overview
	case keyLook:
		startLooking(w)
	default:
		if w.View.You != nil {
			return heroKey(w, key, w.Repeat)
		}
		spectatorKey(w, key)
	}
	return wire.Move{}, false
}

func heroKey(w *world, key game.Key, held bool) (wire.Move, bool) {
	if key == game.KeyEnter {
		key = wire.Descend
	}
	_, steps := wire.Direction(key)
	// A held strike must not carry on into the guardian's blow, which the player has had no time to see.
	strikes := (key == wire.Strike || key == game.KeySpace) && !w.View.IsUnderAttack(w.View.You.Point)
	if held && (w.Pending >= mostInFlight || !steps && !strikes) {
		return wire.Move{}, false
	}
	if choice := slices.Index(wire.GiftKeys, key); choice >= 0 { // which does not end a journey
		return wire.Move{Key: key}, choice < len(w.View.You.Offer) && w.Result == nil
	}
	w.Local.journey = nil
	w.Local.explored = w.Local.explored || key == wire.Explore
	switch marks := w.View.Marks; {
	case steps:
		return wire.Move{Key: key, Repeat: held}, canAct(w)
	case key == wire.Strike || key == wire.Heal:
		return wire.Move{Key: key}, canAct(w)
	case slices.Contains(wire.ToolKeys, key):
		return wire.Move{Key: key}, holdsTool(w, key)
	case key == game.KeySpace:
		return wire.Move{Key: wire.Strike}, canAct(w)
	case key == wire.Mark:
		return wire.Move{Key: key}, w.Result == nil
	case key == wire.Explore || key == wire.Descend && !w.View.Classic:
		return startJourney(w, wire.Move{Key: key})
	case key == wire.Travel && len(marks) > 0:
		return startJourney(w, wire.Move{Key: key, To: &marks[len(marks)-1].Point})
	}
	return wire.Move{}, false
}

func canAct(w *world) bool { return w.View.You != nil && w.View.You.Health > 0 && w.Result == nil }

func holdsTool(w *world, key game.Key) bool {
	return canAct(w) && slices.Index(wire.ToolKeys, key) < len(w.View.You.Tools)
}

// spectatorKey follows the next or the previous hero.
func spectatorKey(w *world, key game.Key) {
	direction, ok := wire.Direction(key)
	heroes := w.View.Heroes
	if !ok || len(heroes) == 0 {
		return
	}
	i := slices.IndexFunc(heroes, func(h wire.Hero) bool { return h.Seat == focus(w).Seat })
	if !w.Local.overview {
		i = (i + direction.X + direction.Y + len(heroes)) % len(heroes)
	}
	w.Local.followed, w.Local.overview = heroes[i].Seat, false
}

// click strikes or examines a monster, or travels to a tile. A spectator follows the nearest hero.
func click(w *world, x, y int) (wire.Move, bool) {
	l := &w.Local
	if key, ok := giftAt(w, terrain.Point{X: x, Y: y}); ok {
		return heroKey(w, key, false)
	}
	p, ok := l.camera.tileAt(x, y)
	stopLooking(w)
	switch {
	case !ok || l.knownMap.At(p) == terrain.Nothing:
	case tapStrikes(w, p):
		return heroKey(w, wire.Strike, false)
	case tapLooks(w, p):
		l.cursor, w.TakesEscape = &p, true
	case w.View.You != nil:
		return startJourney(w, wire.Move{Key: wire.Travel, To: &p})
	case len(w.View.Heroes) > 0:
		nearest := slices.MinFunc(w.View.Heroes, func(a, b wire.Hero) int { return a.Steps(p) - b.Steps(p) })
		l.followed, l.overview = nearest.Seat, false
	}
	return wire.Move{}, false
}

// startJourney sends a journey's first step. Ticks send the rest, until the rules stop it.
func startJourney(w *world, move wire.Move) (wire.Move, bool) {
	if !canAct(w) {
		return wire.Move{}, false
	}
	next := move
	next.Repeat = true
	w.Local.journey, w.Local.nextStep = &next, w.Clock+stepInterval(w)
	return move, true
}

func stepInterval(w *world) game.Time {
	if w.View.Pace == 0 {
		return 0
	}
	return game.Second / game.Time(w.View.Pace)
}

func tick(w *world) (wire.Move, bool) {
	l := &w.Local
	if w.Result != nil && !w.Reviewing {
		stopLooking(w) // so that the world hears its own keys
	}
	if l.journey == nil || !canAct(w) || w.Pending >= mostInFlight || w.Clock < l.nextStep {
		return wire.Move{}, false
	}
	// Ticks come late, so count from when the step was due. That keeps the average speed right.
	l.nextStep = max(l.nextStep+stepInterval(w), w.Clock)
	return *l.journey, true
}
