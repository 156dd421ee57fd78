package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// addPlot adds open ground with walls, monsters and loot scattered over it.
func (l *Layout) addPlot(plan Plan, area terrain.Rect, r *rand.Rand) Contents {
	l.Tiles.Fill(area, terrain.Floor)
	start := l.plotStart(plan, area, r)
	l.Starts = append(l.Starts, start)

	kept := []terrain.Point{start}
	if !plan.Fixed { // the start's row and column lead to every neighbouring plot
		kept = slices.DeleteFunc(slices.Collect(area.Points()), func(p terrain.Point) bool {
			return p.X != start.X && p.Y != start.Y
		})
	}
	for _, p := range spareTiles(area, kept, plan.Walls, r) {
		l.Tiles.Set(p, terrain.Wall)
	}

	var near, far []terrain.Point
	for p := range area.Points() {
		if l.Tiles.At(p) == terrain.Floor && p.Distance(start) > 1 {
			far = append(far, p)
		} else if l.Tiles.At(p) == terrain.Floor && p != start {
			near = append(near, p)
		}
	}
	var contents Contents
	for range plan.Monsters {
		contents.Monsters = append(contents.Monsters, Monster{At: draw(&far, r)})
	}
	free := slices.Concat(near, far)
	for range plan.Loot {
		contents.Items = append(contents.Items, lootAt(draw(&free, r), r))
	}
	return contents
}

// plotStart picks a tile whose row and column meet open ground in the earlier plots.
func (l *Layout) plotStart(plan Plan, area terrain.Rect, r *rand.Rand) terrain.Point {
	if plan.Fixed && plan.Monsters+plan.Walls > area.Area()-len(terrain.Ring)-1 {
		return area.Min // so crowded that only a corner leaves the monsters room
	}
	var starts []terrain.Point
	for p := range area.Points() {
		west, north := terrain.Point{X: area.Min.X - 1, Y: p.Y}, terrain.Point{X: p.X, Y: area.Min.Y - 1}
		if l.Tiles.At(west) != terrain.Wall && l.Tiles.At(north) != terrain.Wall {
			starts = append(starts, p)
		}
	}
	return pick(starts, r)
}

// spareTiles picks tiles that can become walls without cutting any other tile off. It grows
// a random spanning tree from the kept tiles, and then removes leaves. This works for any
// number of walls.
func spareTiles(area terrain.Rect, kept []terrain.Point, count int, r *rand.Rand) []terrain.Point {
	type branch struct{ from, to terrain.Point }
	var buds []branch
	parents, children := map[terrain.Point]terrain.Point{}, map[terrain.Point]int{}
	join := func(b branch) {
		parents[b.to] = b.from
		children[b.from]++
		for _, direction := range terrain.Directions {
			buds = append(buds, branch{b.to, b.to.Add(direction)})
		}
	}
	for _, p := range kept {
		join(branch{p, p}) // its own child, so never a leaf
	}
	for len(buds) > 0 {
		bud := draw(&buds, r)
		if _, joined := parents[bud.to]; !joined && area.Holds(bud.to) {
			join(bud)
		}
	}

	leaves := slices.DeleteFunc(slices.Collect(area.Points()), func(p terrain.Point) bool { return children[p] > 0 })
	spare := make([]terrain.Point, count)
	for i := range spare {
		spare[i] = draw(&leaves, r)
		parent := parents[spare[i]]
		if children[parent]--; children[parent] == 0 {
			leaves = append(leaves, parent)
		}
	}
	return spare
}
