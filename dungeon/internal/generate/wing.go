package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// wing is a block of rooms, row by row.
type wing struct {
	rooms   []room
	columns int
	slot    terrain.Point
}

// link is two neighbouring rooms, the western or northern one first.
type link struct{ first, second int }

// addWing adds rooms joined by hallways, furnishes them, and joins them to the
// neighbouring wings.
func (l *Layout) addWing(plan Plan, slot terrain.Point, level int, stairs bool, r *rand.Rand) Contents {
	area := plan.area(slot)
	l.Tiles.Fill(area, terrain.Wall)
	count := sectors(plan.Size)
	w := wing{columns: count.X, slot: slot}
	f := furnisher{tiles: &l.Tiles, level: level, r: r}
	corner := func(p terrain.Point) terrain.Point {
		return area.Min.Add(terrain.Point{X: p.X * plan.Size.X / count.X, Y: p.Y * plan.Size.Y / count.Y})
	}
	for p := range (terrain.Rect{Max: count}).Points() {
		rm, floor := digRoom(&l.Tiles, terrain.Rect{Min: corner(p), Max: corner(p.Add(terrain.Point{X: 1, Y: 1}))}, r)
		shuffle(floor, r)
		w.rooms = append(w.rooms, rm)
		f.spaces = append(f.spaces, &space{box: rm.box, free: floor, kept: slices.Clone(rm.ports[:])})
	}
	// A corner room can be locked without cutting off another room. Two neighbouring wings
	// need a pair of unlocked rooms that face each other, so narrow wings all lock the same
	// corner.
	locked := 0
	if min(count.X, count.Y) > 2 {
		locked = pick([]int{0, count.X - 1, len(w.rooms) - count.X, len(w.rooms) - 1}, r)
	}
	w.rooms[locked].locked = true
	for _, link := range w.links(r) {
		connect(&l.Tiles, &w.rooms[link.first], &w.rooms[link.second])
	}
	l.joinNeighbours(w, r)

	f.assignRooms(locked)
	l.wings, l.Starts = append(l.wings, w), append(l.Starts, f.placeStart())
	if stairs {
		l.Stairs = f.placeStairs()
	}
	f.furnish(plan)
	l.decorate(plan.Theme, area, r)
	return f.contents
}

// links picks the hallways: a random tree, and then some more to make loops. The
// locked room gets just one.
func (w wing) links(r *rand.Rand) []link {
	var possible, chosen, spare []link
	group := make([]int, len(w.rooms)) // rooms that are joined share a number
	for i := range w.rooms {
		group[i] = i
		if (i+1)%w.columns != 0 {
			possible = append(possible, link{i, i + 1})
		}
		if i+w.columns < len(w.rooms) {
			possible = append(possible, link{i, i + w.columns})
		}
	}
	shuffle(possible, r)
	isLocked := func(l link) bool { return w.rooms[l.first].locked || w.rooms[l.second].locked }
	chosen = append(chosen, possible[slices.IndexFunc(possible, isLocked)])
	for _, l := range slices.DeleteFunc(possible, isLocked) {
		from, to := group[l.first], group[l.second]
		if from == to {
			spare = append(spare, l)
			continue
		}
		chosen = append(chosen, l)
		for i := range group {
			if group[i] == from {
				group[i] = to
			}
		}
	}
	return append(chosen, spare[:(len(spare)+1)/2]...)
}

// joinNeighbours digs a hallway to each earlier wing that touches a new one.
func (l *Layout) joinNeighbours(w wing, r *rand.Rand) {
	for _, old := range l.wings {
		switch offset := w.slot.Sub(old.slot); offset {
		case terrain.East, terrain.South:
			l.join(old.side(offset), w.side(old.slot.Sub(w.slot)), r)
		case terrain.West, terrain.North:
			l.join(w.side(old.slot.Sub(w.slot)), old.side(offset), r)
		}
	}
}

// join connects one pair of unlocked rooms that face each other. A hall faces a whole side.
func (l *Layout) join(first, second []*room, r *rand.Rand) {
	var facing [][2]*room
	for i := range max(len(first), len(second)) {
		if a, b := first[i%len(first)], second[i%len(second)]; !a.locked && !b.locked {
			facing = append(facing, [2]*room{a, b})
		}
	}
	if len(facing) > 0 {
		pair := pick(facing, r)
		connect(&l.Tiles, pair[0], pair[1])
	}
}

// side returns the rooms that have no room of this wing beyond them in a direction.
func (w wing) side(direction terrain.Point) []*room {
	var rooms []*room
	all := terrain.Rect{Max: terrain.Point{X: w.columns, Y: len(w.rooms) / w.columns}}
	for p := range all.Points() {
		if !all.Holds(p.Add(direction)) {
			rooms = append(rooms, &w.rooms[p.Y*w.columns+p.X])
		}
	}
	return rooms
}
