// Package strategy holds the computer players' ways of choosing a pawn. They see the
// board and the die, as a person does, and know nothing of tables or of rolls to come.
package strategy

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/universe/universe/ludo/internal/engine"
)

// Strategy is a way to play.
type Strategy struct {
	Name string
	// Help says how it plays, in a few words.
	Help string
	// Choose picks one of the pawns that are due, and leaves the game as it was.
	Choose func(g *engine.Game, r *rand.Rand) engine.Pawn
}

// Default names the strategy of a computer that was given none, and of a stand-in.
const Default = "heuristic"

// All lists the strategies, strongest first.
var All = []Strategy{
	{"expert", "weighs every risk", expert},
	{"heuristic", "plays by rules of thumb", heuristic},
	{"defensive", "keeps out of reach", defensive},
	{"move-first", "hurries its leading pawn", moveFirst},
	{"aggressive", "captures when it can", aggressive},
	{"random", "moves any pawn", random},
	{"cautious", "avoids capturing", cautious},
	{"move-last", "brings up the rear", moveLast},
}

// Names lists the strategies' names.
func Names() []string {
	names := make([]string, len(All))
	for i, s := range All {
		names[i] = s.Name
	}
	return names
}

// Find returns the strategy with a name, as somebody typed it.
func Find(typed string) (Strategy, error) {
	name := strings.ReplaceAll(strings.TrimSpace(typed), "_", "-")
	for _, s := range All {
		if strings.EqualFold(s.Name, name) {
			return s, nil
		}
	}
	return Strategy{}, fmt.Errorf("there is no strategy %.20q; choose from %s", typed, strings.Join(Names(), ", "))
}
