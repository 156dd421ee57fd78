package screen

import (
	"fmt"
	"strings"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// describe says what a move does, to follow the name of its pawn.
func describe(before *engine.Layout, move engine.Move) string {
	b, after := before.Rules.Board(), *before
	after.Apply(move)
	switch {
	case move.Captures() > 0:
		var victims []string
		for _, c := range board.Colours {
			victims = append(victims, labels(c, move.Captured[c])...)
		}
		return "captures " + list(victims) + "!"
	case move.From == board.Yard:
		return "comes out"
	case move.To == b.Home:
		return "reaches home!"
	case b.InColumn(move.From):
		return "moves closer to home"
	case b.InColumn(move.To):
		return "turns for home"
	case !before.Rules.Exposed(move.To):
		return "reaches safety"
	case before.Rules.Blockades && after.At(move.Colour, move.To).Len() > 1:
		return "makes a blockade"
	case after.Threatened(move.Colour, move.To):
		return "moves into danger"
	case before.Threatened(move.Colour, move.From):
		return "gets away"
	}
	return "moves on"
}

// outcome says what came of a roll.
func (b animatedPlay) outcome() string {
	switch pawn, played := b.play.Pawn(); {
	case b.moved:
		return label(b.move.Colour, pawn) + " " + describe(&b.before, b.move)
	case played:
		return label(b.play.Colour(), pawn) + " moves"
	case b.play.Outcome() == table.ThirdSix:
		return "a third 6: turn lost"
	case b.needsSix:
		return "no move: needs a 6"
	}
	return "no move"
}

// caption says what is happening, and what this world can do about it.
func (p *panelPainter) caption() (news, advice string) {
	player, _ := p.View.Player(p.scene.turn)
	rolled := fmt.Sprintf("Rolled a %d", p.scene.die)
	switch {
	case p.scene.tumbling:
		return "Rolling…", ""
	case p.scene.moving:
		return rolled, capitalised(p.scene.playing.outcome())
	case p.View.Waiting && seated(p.world):
		return "Paused", prompt(p.world, "Press g to go on without them", "Tap here to go on without them")
	case p.View.Waiting:
		return "Paused", ""
	case idle(p.world):
		return "The computer plays", prompt(p.world, "Press Enter to take your turns back", "Tap here to take your turns back")
	case myTurn(p.world) && p.View.Due() != 0:
		return rolled, prompt(p.world, "Choose a pawn", "Tap a pawn")
	case myTurn(p.world) && p.rollsAgain():
		return "Roll again!", prompt(p.world, "Press Enter", "Tap the die")
	case myTurn(p.world):
		return prompt(p.world, "Press Enter to roll", "Tap the die to roll"), ""
	case p.View.Due() != 0:
		return rolled, "Choosing a pawn…"
	case player.Absence != table.Here:
		return "About to roll", "The computer plays for them"
	case p.rollsAgain():
		return "Rolls again", ""
	}
	return "About to roll", ""
}

func (p *panelPainter) rollsAgain() bool {
	recent := p.View.Recent
	return len(recent) > 0 && recent[len(recent)-1].Colour() == p.scene.turn
}

// missing names those for whom a continued game waits.
func (p *panelPainter) missing() []string {
	var names []string
	for _, player := range p.View.Players {
		if player.Absence == table.Away && !p.scene.Finished(player.Side()) {
			names = append(names, player.Name)
		}
	}
	return names
}

// list joins words like "Ann, Bob and Cy".
func list(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
