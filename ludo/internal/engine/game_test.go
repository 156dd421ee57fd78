package engine

import (
	"slices"
	"testing"

	"github.com/universe/universe/ludo/internal/board"
)

type pawns = [PawnsEach]board.Position

const red, green, yellow, blue = board.Red, board.Green, board.Yellow, board.Blue

// position returns a game with red to roll, and a player for each set of pawns.
func position(rules Rules, players ...pawns) *Game {
	g := New(rules, board.Colours[:max(len(players), 2)])
	copy(g.Pawns[:], players)
	return &g
}

// turn rolls, and moves the first pawn that can.
func turn(g *Game, die int) {
	if g.Roll(die); g.Due != 0 {
		g.Play(g.Due.First())
	}
}

func TestWhichPawnsMayMove(t *testing.T) {
	blockades := Rules{Blockades: true}
	// Green's position p is red's p+13.
	for name, test := range map[string]struct {
		game *Game
		die  int
		want []int
	}{
		"home needs the exact number":       {position(Rules{}, pawns{55}), 4, nil},
		"the exact number":                  {position(Rules{}, pawns{55}), 2, []int{1}},
		"a 6 overshoots from the column":    {position(Rules{}, pawns{53, 10}), 6, []int{2, 3, 4}},
		"either pawn of a stack":            {position(Rules{}, pawns{20, 20}), 3, []int{1, 2}},
		"only the lowest pawn enters":       {position(Rules{EnterInOrder: true}, pawns{5, 0, 9, 0}), 6, []int{1, 2, 3}},
		"a pair does not block":             {position(Rules{}, pawns{15}, pawns{4, 4}), 5, []int{1}},
		"a blockade cannot be passed":       {position(blockades, pawns{15, 30}, pawns{4, 4}), 5, []int{2}},
		"a blockade cannot be captured":     {position(blockades, pawns{15}, pawns{4, 4}), 2, nil},
		"stopping short of a blockade":      {position(blockades, pawns{15}, pawns{4, 4}), 1, []int{1}},
		"sharing a safe field with one":     {position(blockades, pawns{12}, pawns{1, 1}), 2, []int{1}},
		"passing one on a safe field":       {position(blockades, pawns{12}, pawns{1, 1}), 3, nil},
		"passing one's own":                 {position(blockades, pawns{15, 17, 17}), 5, []int{1, 2, 3}},
		"a pair in a column blocks nothing": {position(blockades, pawns{10}, pawns{52, 52}), 5, []int{1}},
		"passing a partner's":               {position(Rules{Blockades: true, Teams: true}, pawns{28}, pawns{}, pawns{4, 4}, pawns{}), 5, []int{1}},
		"a blockade on an unsafe start":     {position(Rules{Blockades: true, NothingSafe: true}, pawns{}, pawns{40, 40}), 6, nil},
	} {
		if got := test.game.Movable(red, test.die).Numbers(); !slices.Equal(got, test.want) {
			t.Errorf("%s: the movable pawns are %v, want %v", name, got, test.want)
		}
	}
}

func TestWhatARollLeadsTo(t *testing.T) {
	for name, test := range map[string]struct {
		game       *Game
		rolls      []int
		red, green pawns
		next       board.Colour
	}{
		"no move passes the turn":       {position(Rules{}, pawns{55}), []int{4}, pawns{55}, pawns{}, green},
		"a 6 with no move rolls again":  {position(Rules{}, pawns{55, 57, 57, 57}), []int{6}, pawns{55, 57, 57, 57}, pawns{}, red},
		"a start is safe":               {position(Rules{}, pawns{10}, pawns{1}), []int{4}, pawns{14}, pawns{1}, green},
		"a star is safe":                {position(Rules{}, pawns{20}, pawns{9}), []int{2}, pawns{22}, pawns{9}, green},
		"nothing is safe":               {position(Rules{NothingSafe: true}, pawns{10}, pawns{1}), []int{4}, pawns{14}, pawns{}, green},
		"a whole stack is captured":     {position(Rules{}, pawns{15}, pawns{4, 4, 5}), []int{2}, pawns{17}, pawns{0, 0, 5}, green},
		"a column is out of reach":      {position(Rules{}, pawns{10}, pawns{52}), []int{3}, pawns{13}, pawns{52}, green},
		"a third 6 is void":             {position(Rules{}), []int{6, 6, 6}, pawns{7}, pawns{}, green},
		"the next player's sixes count": {position(Rules{}), []int{6, 6, 1, 6}, pawns{8}, pawns{1}, green},
		"unlimited sixes":               {position(Rules{UnlimitedSixes: true}), []int{6, 6, 6}, pawns{13}, pawns{}, red},
		"a capture bonus":               {position(Rules{CaptureBonus: true}, pawns{15}, pawns{4}), []int{2}, pawns{17}, pawns{}, red},
		"one bonus at most":             {position(Rules{CaptureBonus: true}, pawns{11}, pawns{4}), []int{6, 1}, pawns{18}, pawns{}, green},
		"a bonus breaks a run of sixes": {position(Rules{CaptureBonus: true}, pawns{3}, pawns{4}), []int{6, 6, 2, 6}, pawns{23}, pawns{}, red},
		"a home bonus":                  {position(Rules{HomeBonus: true}, pawns{55}), []int{2}, pawns{57}, pawns{}, red},
		"no bonus for the last pawn":    {position(Rules{HomeBonus: true}, pawns{51, 57, 57, 57}, pawns{}, pawns{}), []int{6}, pawns{57, 57, 57, 57}, pawns{}, green},
	} {
		g := test.game
		for _, die := range test.rolls {
			turn(g, die)
		}
		if g.Pawns[red] != test.red || g.Pawns[green] != test.green || g.Turn != test.next {
			t.Errorf("%s: got %v and %v with %s next, want %v and %v with %s next",
				name, g.Pawns[red], g.Pawns[green], g.Turn, test.red, test.green, test.next)
		}
	}
}

func TestOnlyDistinctMovesAreAChoice(t *testing.T) {
	for _, test := range []struct {
		pawns  pawns
		die    int
		forced bool
	}{{pawns{}, 6, true}, {pawns{20, 20}, 3, true}, {pawns{20, 20}, 6, false}, {pawns{20, 21}, 3, false}, {pawns{}, 3, false}} {
		g := position(Rules{}, test.pawns)
		if g.Roll(test.die); g.Forced() != test.forced {
			t.Errorf("a %d at %v is forced: %t", test.die, test.pawns, g.Forced())
		}
	}
}

func TestTurnOrder(t *testing.T) {
	joined := []board.Colour{yellow, green, blue}
	for _, test := range []struct {
		rules Rules
		want  []board.Colour
	}{
		{Rules{}, []board.Colour{yellow, blue, green}},
		{Rules{JoiningOrder: true}, []board.Colour{yellow, green, blue}},
		{Rules{JoiningOrder: true, Quirks: true}, []board.Colour{green, blue, yellow}},
	} {
		var got []board.Colour
		for g := New(test.rules, joined); len(got) < len(joined); turn(&g, 1) {
			got = append(got, g.Turn)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("under %+v the turns go %v, want %v", test.rules, got, test.want)
		}
	}
}

func TestHowGamesEnd(t *testing.T) {
	nearly := pawns{56, 57, 57, 57}
	for name, test := range map[string]struct {
		game    *Game
		turns   int
		want    []board.Colour
		winners []board.Colour
	}{
		"when one player is left": {position(Rules{}, nearly, pawns{}, nearly), 3, []board.Colour{red, yellow, green}, []board.Colour{red}},
		"a quick game, by the leading pawns": {
			position(Rules{Quick: 1}, pawns{56}, pawns{20, 20, 20}, pawns{30}), 1, []board.Colour{red, yellow, green}, []board.Colour{red},
		},
		"when both partners are home": {
			position(Rules{Teams: true}, nearly, nearly, pawns{}, nearly), 4, []board.Colour{green, blue, red, yellow}, []board.Colour{green, blue},
		},
	} {
		g := test.game
		turns := 0
		for ; !g.Over() && turns < 10; turns++ {
			turn(g, 1)
		}
		winners := slices.DeleteFunc(slices.Clone(g.Standing()), func(c board.Colour) bool { return !g.Won(c) })
		if turns != test.turns || !slices.Equal(g.Standing(), test.want) || !slices.Equal(winners, test.winners) {
			t.Errorf("%s: after %d turns the standing is %v and %v won", name, turns, g.Standing(), winners)
		}
	}
}

func TestThreats(t *testing.T) {
	for _, test := range []struct {
		red, green board.Position
		want       bool
	}{{20, 1, true}, {21, 1, false}, {20, 7, false}, {22, 8, false}, {12, 50, true}, {13, 50, false}, {15, 0, false}} {
		if got := position(Rules{}, pawns{test.red}, pawns{test.green}).Threatened(red, test.red); got != test.want {
			t.Errorf("red at %d is threatened by green at %d: %t", test.red, test.green, got)
		}
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	g := position(Rules{Blockades: true}, pawns{15}, pawns{4})
	played := new(Game)
	if allocations := testing.AllocsPerRun(10, func() { *played = *g; turn(played, 2) }); allocations > 0 {
		t.Errorf("a turn allocates %v times", allocations)
	}
}
