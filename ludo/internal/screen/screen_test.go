package screen_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

type pawns = [engine.PawnsEach]board.Position

// midgame has stacks of every kind, and red to choose between a capture and two others.
func midgame() table.View {
	return table.View{
		Turn: "red", Die: 6, Movable: []int{1, 2, 3, 4}, Deadline: 21 * game.Second, Clock: 30 * game.Second,
		Players: []table.Player{
			{Colour: "red", Name: "Ann", Seat: 0, Pawns: pawns{20, 20, 41, 0}},
			{Colour: "green", Name: "Zoë Иван 李", Seat: 1, Pawns: pawns{13, 9, 57, 54}, Absence: table.Away},
			{Colour: "yellow", Name: "Computer 1", Seat: 2, Pawns: pawns{48, 1, 1, 1}, Strategy: "expert"},
			{Colour: "blue", Name: "Bob", Seat: 3, Pawns: pawns{0, 0, 0, 0}},
		},
	}
}

// show returns seat 0's screen after some views.
func show(t *testing.T, views ...table.View) anygame.Screen {
	t.Helper()
	screen := anygame.Of(ludo.Game).NewScreen()
	screen.Context().Theme = game.Monochrome // whose glyphs say everything
	for _, view := range views {
		raw, err := json.Marshal(view)
		if err == nil {
			err = screen.Update(raw)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return screen
}

func draw(screen anygame.Screen, width, height int) *game.Canvas {
	c := game.NewCanvas(width, height)
	screen.Draw(c)
	return c
}

// square returns the glyphs of a colour's position, on a canvas of 80x18.
func square(c *game.Canvas, b *board.Board, colour board.Colour, p board.Position) string {
	s := b.Square(colour, p)
	return strings.TrimSpace(c.Sub(3*s.Column, 1+s.Row, 3, 1).String())
}

// find returns where some text starts.
func find(t *testing.T, c *game.Canvas, text string) (x, y int) {
	t.Helper()
	for y, line := range strings.Split(c.String(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return game.Width(before), y
		}
	}
	t.Fatalf("%q is not on the screen:\n%s", text, c)
	return 0, 0
}

func TestPictures(t *testing.T) {
	testenv.Golden(t, "choice", draw(show(t, midgame()), 80, 18).String())
	testenv.Golden(t, "choice-large", draw(show(t, midgame()), 100, 32).String())
	testenv.Golden(t, "choice-narrow", draw(show(t, midgame()), 48, 24).String())
	ending := midgame()
	ending.Turn, ending.Movable, ending.Standing = "", nil, []string{"green", "red", "yellow", "blue"}
	ending.Rules, _ = engine.Named("short")
	for i := range ending.Players {
		ending.Players[i].Rolls, ending.Players[i].Captures = 98+i, 4*i
	}
	testenv.Golden(t, "ending", draw(show(t, ending), 80, 18).String())
}

func TestTheSquaresDrawnAsSafeAreThoseThatAre(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {ConsoleBoard: true}, {NothingSafe: true}} {
		c, b := draw(show(t, table.View{Rules: rules}), 80, 18), rules.Board()
		for _, colour := range board.Colours {
			for p := board.Start; p <= b.Last; p++ {
				isStart := int(b.Field(colour, p))%(b.Fields()/4) == 0
				if got := square(c, b, colour, p); (got == "★") != (!rules.Exposed(p) && !isStart) {
					t.Errorf("under %+v, %s's position %d shows %q", rules, colour, p, got)
				}
			}
		}
	}
}

func TestBothPawnsOfAStackCanBeSeenAndChosen(t *testing.T) {
	screen := show(t, midgame())
	if got := string(screen.Key(game.KeyRight)) + string(screen.Key(game.KeyEnter)); got != `"2"` {
		t.Errorf("right and Enter sent %s", got)
	}
	if got := square(draw(screen, 80, 18), board.Standard, board.Red, 20); got != "R12" {
		t.Errorf("the stack shows as %q", got)
	}
}

func TestAClickShowsAMoveAndASecondMakesIt(t *testing.T) {
	for _, text := range []string{"R3", "(3)", "moves on"} {
		screen := show(t, midgame())
		x, y := find(t, draw(screen, 80, 18), text)
		if move := screen.Click(x+1, y); move != nil {
			t.Errorf("the first click on %q sent %s", text, move)
		}
		find(t, draw(screen, 80, 18), "[3]")
		if move := screen.Click(x+1, y); string(move) != `"3"` {
			t.Errorf("the second click on %q sent %s", text, move)
		}
	}
}

func TestKeysSendOnlyWhatMakesSense(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*table.View)
		key    game.Key
		want   string
	}{
		"a roll":             {func(v *table.View) { v.Movable = nil }, game.KeySpace, `"enter"`},
		"a pawn":             {func(*table.View) {}, "4", `"4"`},
		"out of turn":        {func(v *table.View) { v.Turn = "blue" }, game.KeyEnter, ""},
		"while waiting":      {func(v *table.View) { v.Waiting = true }, game.KeyEnter, ""},
		"going on":           {func(v *table.View) { v.Waiting = true }, "G", `{"do":"go-on"}`},
		"taking a seat back": {func(v *table.View) { v.Players[0].Absence = table.Idle }, game.KeyEnter, `{"do":"take-over"}`},
	} {
		view := midgame()
		test.change(&view)
		if got := string(show(t, view).Key(test.key)); got != test.want {
			t.Errorf("%s: sent %q, want %q", name, got, test.want)
		}
	}
}

// after returns the view once red's first pawn has captured green's.
func after(view table.View) table.View {
	view.Players = append([]table.Player{}, view.Players...)
	view.Players[0].Pawns[0], view.Players[1].Pawns[0] = 26, 0
	view.Plays, view.Recent, view.Movable = view.Plays+1, []table.Play{165, 161}, nil
	return view
}

func TestPawnsWalkSquareBySquare(t *testing.T) {
	before := midgame()
	before.Players[0].Pawns[1], before.Players[1].Pawns[1], before.Players[2].Pawns[0] = 0, 0, 0
	screen := show(t, before, after(before))
	for p := board.Position(20); p <= 26; p++ {
		c := draw(screen, 80, 18)
		if got := square(c, board.Standard, board.Red, p); !strings.Contains(got, "R") {
			t.Fatalf("position %d shows %q:\n%s", p, got, c)
		}
		find(t, c, "R1 captures G1!")
		screen.Context().Clock += 90
	}
	screen.Context().Clock += game.Second
	find(t, draw(screen, 80, 18), "Roll again!")
}

func TestAJumpOrAStepBackIsShownAtOnce(t *testing.T) {
	jumped := after(midgame())
	jumped.Plays, jumped.Players[3].Pawns[0] = 50, 30
	for _, views := range [][]table.View{{midgame(), jumped}, {midgame(), after(midgame()), midgame()}} {
		got, want := draw(show(t, views...), 80, 18), draw(show(t, views[len(views)-1]), 80, 18)
		if got.String() != want.String() {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAWorldThatHasJustComeSeesTheLastRolls(t *testing.T) {
	find(t, draw(show(t, after(midgame())), 80, 18), "Red    6  R1 moves")
}

func TestAWaitingGameSaysForWhom(t *testing.T) {
	view := midgame()
	view.Waiting = true
	find(t, draw(show(t, view), 80, 18), "Waiting for Zoë")
}

func TestAHastyEnterDoesNotPickAPawn(t *testing.T) {
	tt := gametest.Open(t, ludo.Game, "players=2", "keyboard=Zo", "head-start=1")
	tt.FixRolls(6)
	world := tt.World(tt.Join("Ann"))
	if err := world.Press(game.KeyEnter, game.KeyEnter); err != nil {
		t.Fatal(err)
	}
	find(t, world.Draw(80, 18), "Choose a pawn")
}

func TestARollWithNoMoveSaysSo(t *testing.T) {
	tt := gametest.Open(t, ludo.Game, "players=2", "keyboard=Zo", "autoroll=off")
	tt.FixRolls(5)
	world := tt.World(tt.Join("Ann"))
	if err := world.Press(game.KeyEnter); err != nil {
		t.Fatal(err)
	}
	world.Wait(300)
	find(t, world.Draw(80, 18), "No move: needs a 6")
	world.Wait(game.Second)
	find(t, world.Draw(80, 18), "Your turn, Zo")
}

func TestTheWaitingRoom(t *testing.T) {
	tt := gametest.Open(t, ludo.Game)
	world := tt.World(tt.Join("Ann"))
	world.Context().Theme = game.Monochrome
	press := func(keys ...game.Key) {
		t.Helper()
		if err := world.Press(keys...); err != nil {
			t.Fatal(err)
		}
	}
	press("B", "p", "Z", "x", game.KeyBackspace, "o", ",", game.KeyLeft)
	if err := world.Click(find(t, world.Draw(80, 18), "Green")); err != nil { // and types no G
		t.Fatal(err)
	}
	if !world.Context().Typing {
		t.Error("the screen does not ask for every key while a name is typed")
	}
	press(game.KeyEnter, game.KeyRight, "n", "ë", game.KeyEnter, "c", game.KeyEscape, "c", "6", game.KeyDown, "x", "c", game.KeyUp)
	testenv.Golden(t, "strategies", world.Draw(80, 18).String())
	press(game.KeyEnter)
	testenv.Golden(t, "room", world.Draw(80, 18).String())
	if err := world.Click(find(t, world.Draw(80, 18), "start with 3")); err != nil || !tt.Begun() || world.Context().Typing {
		t.Errorf("the game did not start: %v", err)
	}
}

func TestProgress(t *testing.T) {
	want := game.Gauge{Label: "Ann", Colour: game.Red, Done: 81, Of: 228}
	if gauges := ludo.Game.Progress(midgame()); len(gauges) != 4 || gauges[0] != want {
		t.Errorf("the gauges are %+v", gauges)
	}
}

func TestTheWaitingRoomSendsWhatTheUniverseCarriesOut(t *testing.T) {
	room := table.View{Room: &table.Room{Size: 4}, Players: []table.Player{{Colour: "red", Name: "Ann"}, {Colour: "green", Name: "Bob", Seat: 1}}}
	host := show(t, room)
	host.Key(game.KeyDown)
	if move := string(host.Key("x")); move != `{"do":"remove","player":"green","waitingRoom":"remove","seat":1}` {
		t.Errorf("removing Bob sends %s", move)
	}
	room.Room.Host, room.Players[0].Absence = 1, table.Away
	if move := string(show(t, room).Key(game.KeyEnter)); !strings.Contains(move, `"waitingRoom":"here"`) {
		t.Errorf("an idle player's Enter sends %s", move)
	}
}

func TestOneTapNearAPawnMovesItAndTheDieNeverDoes(t *testing.T) {
	screen := show(t, midgame())
	screen.Context().Touch = true
	c := draw(screen, 48, 30)
	if x, y := find(t, c, "Tap a pawn"); screen.Click(x, y) != nil || screen.Key(game.KeyEnter) != nil {
		t.Error("the die moved a pawn")
	}
	if x, y := find(t, c, "R3"); string(screen.Click(x, y-1)) != `"3"` {
		t.Errorf("a tap just above pawn 3 did not move it:\n%s", c)
	}
}

func TestThePositionInWordsGivesEachChoice(t *testing.T) {
	words := show(t, midgame()).Describe()
	if !strings.HasPrefix(words, "You rolled 6. Choose a pawn. Pawn 1 captures G1.") || !strings.HasSuffix(words, "Pawn 4 comes out.") {
		t.Error(words)
	}
}
