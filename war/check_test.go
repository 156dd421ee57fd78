package war

import (
	"testing"

	"github.com/universe/universe/gametest"
)

func TestSmoke(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[state, card, view]{Settings: []string{"players=4", "cards=6"}, People: 4, Seeds: 60, Steps: 600})
	gametest.Check(t, Game, gametest.Trial[state, card, view]{Settings: []string{"rules=sample"}, People: 3, Seeds: 5})
}
