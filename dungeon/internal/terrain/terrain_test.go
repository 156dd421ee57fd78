package terrain

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSightIsSymmetric(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var eye Eye
	for range 10 {
		var m Map
		m.Fill(Rect{Max: Point{12, 12}}, Floor)
		for range 25 {
			m.Set(Point{r.IntN(12), r.IntN(12)}, Wall)
		}
		sights := map[Point]*Sight{}
		for p := range m.Bounds().Points() {
			if m.At(p) == Floor {
				sights[p] = new(eye.Look(&m, p))
			}
		}
		for p, sight := range sights {
			for q := range sight.Points() {
				if back, ok := sights[q]; ok && !back.Holds(p) {
					t.Fatalf("%v sees %v, but not the reverse\n%s", p, q, &m)
				}
			}
		}
	}
}

func TestSearchFindsTheNearestByWalking(t *testing.T) {
	m := Parse(
		".#>",
		".#.",
		"...",
		">#.")
	var search Search
	find := func(tile Tile) (Point, bool) {
		return search.Find(m.Bounds(), Point{}, func(p Point) bool { return m.At(p).IsClear() }, func(p Point) bool { return m.At(p) == tile })
	}
	end, ok := find(Stairs)
	if path := search.Path(end); !ok || !slices.Equal(path, []Point{{0, 1}, {0, 2}, {0, 3}}) {
		t.Errorf("the path is %v", path)
	}
	if end, ok := find(Door); ok {
		t.Errorf("found a door at %v", end)
	}
}

func TestGrowingMovesNothing(t *testing.T) {
	m := Parse("#.", ".+")
	m.Paste(Point{2, 1}, []string{"=", ">"})
	if got, want := m.String(), "#. \n.+=\n  >"; got != want {
		t.Errorf("the map is %q, want %q", got, want)
	}
}

func TestCompass(t *testing.T) {
	for to, want := range map[Point]string{{}: "here", {1, -9}: "north", {4, 5}: "south-east", {-7, 3}: "west", {-2, -2}: "north-west"} {
		if got := (Point{}).Compass(to); got != want {
			t.Errorf("%v is %s, want %s", to, got, want)
		}
	}
}
