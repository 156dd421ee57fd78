package world

import (
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/display"
	"github.com/universe/universe/internal/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// table is the page on which a game is played or watched.
type table struct {
	s  *session
	at *client.Table
	// screen is nil if this world lacks the game.
	screen *screen
	log    log
	// parting is what to say once the table has been left.
	parting string
}

func newTable(s *session, at *client.Table) *table {
	t := &table{s: s, at: at}
	if g, err := s.w.games.Find(at.Game); err == nil {
		t.screen = s.w.newScreen(g, at.Seat, &t.log)
	}
	return t
}

func (t *table) over() bool { return t.at.View.Result != nil }

func (t *table) watching() bool { return t.at.Seat == game.Spectator }

func (t *table) receive(message protocol.Message) {
	mail, isMail := message.(protocol.Mail)
	if mail.Text != "" {
		t.log.add(mail.Text, ui.Plain)
	}
	if t.screen == nil {
		return
	}
	t.screen.Context.Pending = t.s.client.Pending()
	if view, ok := message.(protocol.View); ok {
		t.screen.Update(view)
	} else if isMail && mail.Data != nil {
		t.s.client.Move(t.screen.Mail(mail.Data))
	}
}

func (t *table) tick() {
	if t.screen != nil {
		t.screen.Context.Pending = t.s.client.Pending()
		t.s.client.Move(t.screen.Tick())
		t.screen.remember()
	}
}

func (t *table) handle(event display.Event) {
	switch key := event.Key.Lower(); {
	case t.screen != nil && t.screen.Context.Typing && t.s.client.Seated() && t.log.typing == nil:
		t.play(event)
	case t.log.handle(t.s, event):
	case key == game.KeyEscape:
		t.offerToLeave()
	case t.screen == nil, key == display.KeyPageDown:
	case key == keyHelp:
		t.s.w.showInstructions(t.screen.game)
	case t.over() && key == "r":
		t.playAgain()
	case t.over() && key == "v":
		t.s.review(t.at.Name, t.at.Seat)
	case t.over() && key == "f":
		t.s.save(t.at.Name)
	case t.s.client.Seated() || t.over():
		// Offline the screen hears no keys, so it cannot save them up for later.
		t.play(event)
	}
}

// play is where a key becomes a move, and the move goes to the universe.
func (t *table) play(event display.Event) {
	t.screen.Context.Pending = t.s.client.Pending()
	move := t.screen.Handle(event)
	if !t.over() {
		t.s.client.Move(move)
	}
	t.screen.remember()
}

func (t *table) playAgain() {
	if !t.s.client.Joining() && t.s.revive() {
		t.s.client.Join(protocol.Join{Table: t.at.Name, Again: true, Watch: t.watching()})
	}
}

func (t *table) offerToLeave() {
	s := t.s
	if t.over() || t.watching() || s.client.Status() == client.Stopped {
		s.leave(false)
		return
	}
	text, kept := "Every move is already saved. Continue, in the menu, brings you back.", "Your game is saved, under Continue."
	if s.hosting() {
		text, kept = "Every move is already saved, and your friends can play on.", "Your seat is kept."
	} else if s.local == nil {
		player := s.client.Player()
		text = fmt.Sprintf("Every move is already saved. From any machine, you can return as %s with the code %s.", player.Name, player.Code)
		kept = fmt.Sprintf("Your seat at %s is kept. Your return code is %s.", t.at.Name, player.Code)
	}
	choices := []choice{{"Leave and keep my seat", func() {
		t.parting = kept
		s.leave(false)
	}}}
	if s.client.Seated() {
		choices = append(choices, choice{"Resign and give up my seat", func() {
			t.parting = "You have given up your seat."
			s.leave(true)
		}})
	}
	if s.local != nil {
		choices = append(choices, choice{"File: save a copy of this game", func() { s.save(t.at.Name) }})
	}
	if t.screen != nil && len(s.w.preferencesOf(t.screen.game)) > 0 {
		choices = append(choices, choice{"Preferences", func() { s.w.editPreferences(t.screen.game, t.screen.load) }})
	}
	s.w.choose("Leave the table?", text, append(choices, choice{"Go on", nil})...)
}

func (t *table) draw(f *ui.Frame) {
	stage, below := gameLayout(f)
	status := t.s.who()
	if t.watching() {
		status = "watching · " + status
	}
	if t.screen == nil {
		f.Title(t.at.Game, t.at.Name, status)
		f.Notice(stage.Inset(2, 0), t.s.lacks(t.at.Game), ui.Warning)
	} else {
		f.Title(t.screen.game.Title, t.at.Name, status)
		t.screen.Context.Pending = t.s.client.Pending()
		t.screen.Draw(f, stage)
	}
	if t.over() {
		below = drawResult(f, below, t.at.View.Result, t.at.Seat)
	}
	t.log.draw(f, below)
	if !t.log.drawHints(f) {
		t.drawHints(f)
	}
}

func (t *table) drawHints(f *ui.Frame) {
	leave := ui.Hint(game.KeyEscape, "leave")
	switch {
	case t.screen == nil:
		f.Hints([]game.Control{hintChat}, leave)
	case t.over():
		f.Hints([]game.Control{ui.Hint("r", "play again"), ui.Hint("v", "review"), ui.Hint("f", "save to a file"), hintChat}, hintHelp, leave)
	case t.screen.Context.Typing:
		f.Hints(t.screen.Controls())
	case t.s.direct:
		f.Hints(t.screen.Controls(), hintHelp, leave)
	default:
		f.Hints(append(slices.Clone(t.screen.Controls()), hintChat), hintHelp, leave)
	}
}

// gameLayout divides the body between a game and the log. The log gives way in a short
// window, and grows in a tall one.
func gameLayout(f *ui.Frame) (stage, below ui.Rect) {
	body := f.Body()
	rows := min(max(4, body.H/8), max(body.H-ui.StageHeight, 1))
	if body.W < ui.StageWidth {
		// A narrow game needs 24 rows, and a narrow log wraps.
		rows = max(min(body.H-24, 8), 1)
	}
	stage, below = body.CutBottom(rows)
	return stage, below.Inset(1, 0)
}
