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
}

// link is two neighbouring rooms, the western or northern one first.
type link struct{ first, second int }

// addWing adds rooms joined by hallways, furnishes them, and joins them to the wings
// in the west and the north.
func (l *Layout) addWing(plan Plan, area terrain.Rect, level int, stairs bool, r *rand.Rand) Contents {
	l.Tiles.Fill(area, terrain.Wall)
	count := sectors(plan.Size)
	w := wing{columns: count.X}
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
	here := slot(len(l.wings))
	for i, old := range l.wings {
		var facing []link
		for n := range w.rooms {
			switch {
			case slot(i) == here.Add(terrain.West) && n%w.columns == 0:
				facing = append(facing, link{n + w.columns - 1, n})
			case slot(i) == here.Add(terrain.North) && n < w.columns:
				facing = append(facing, link{n + len(w.rooms) - w.columns, n})
			}
		}
		facing = slices.DeleteFunc(facing, func(l link) bool { return old.rooms[l.first].locked || w.rooms[l.second].locked })
		if len(facing) > 0 {
			chosen := pick(facing, r)
			connect(&l.Tiles, &old.rooms[chosen.first], &w.rooms[chosen.second])
		}
	}
}
