package screen

import (
	"fmt"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/engine"
)

// drawFooter lists the pawns of any stack that is too large for its square, and any house rules.
func (p *boardPainter) drawFooter() {
	c := p.footer.of(p.canvas)
	c.Text(0, 1, game.Fit(houseRules(p.View.Rules), p.footer.width), quiet)
	x := 0
	for _, s := range p.stacks() {
		if s.home || len(s.pieces) <= p.cell.width/2*p.cell.height || s.oneColour() && len(s.pieces) == 2 {
			continue
		}
		if x == 0 {
			x = c.Text(0, 0, "Together:", quiet)
		}
		x++
		for _, piece := range s.pieces {
			x = c.Text(x, 0, label(piece.colour, piece.pawn), p.solid(paints[piece.colour]))
		}
		x++
	}
}

// houseRules says how rules differ from the standard ones.
func houseRules(r engine.Rules) string {
	quick := fmt.Sprintf("first with %d pawns home wins", r.Quick)
	if r.Quick == 1 {
		quick = "the first pawn home wins"
	}
	var rules []string
	for _, rule := range []struct {
		holds bool
		words string
	}{
		{r.Quick > 0, quick},
		{r.ConsoleBoard, "console board"},
		{r.Teams, "opposite colours are partners"},
		{r.NothingSafe, "no square is safe"},
		{r.Blockades, "pairs block"},
		{r.CaptureBonus, "a capture rolls again"},
		{r.HomeBonus, "reaching home rolls again"},
		{r.UnlimitedSixes, "unlimited sixes"},
	} {
		if rule.holds {
			rules = append(rules, rule.words)
		}
	}
	if len(rules) == 0 {
		return ""
	}
	return capitalised(strings.Join(rules, "; "))
}
