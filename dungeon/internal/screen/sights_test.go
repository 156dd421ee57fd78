package screen

import (
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
)

func TestAKeptSightFollowsTheMap(t *testing.T) {
	const side = 20
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() terrain.Point { return terrain.Point{X: random.IntN(side), Y: random.IntN(side)} }
	var (
		known terrain.Map
		kept  sights
		eye   terrain.Eye
	)
	known.Grow(terrain.Point{X: side, Y: side})
	known.Fill(known.Bounds(), terrain.Floor)
	for range 100 {
		corner, rows := anywhere(), []string{string([]terrain.Tile{terrain.Floor, terrain.Wall}[random.IntN(2)])}
		kept.forgetChanged(&known, corner, rows)
		known.Paste(corner, rows)
		for range 20 {
			if from := anywhere(); kept.look(&known, from) != eye.Look(&known, from) {
				t.Fatalf("the sight from %v is out of date on\n%s", from, &known)
			}
		}
	}
}
