package world

import (
	"fmt"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// table is the page on which a game is played or watched.
type table struct {
	s  *session
	at *client.Table
	// stage is nil if this world lacks the game.
	stage *stage
	log   log
	// parting is what to say once the table has been left.
	parting string
}

func newTable(s *session, at *client.Table) *table {
	t := &table{s: s, at: at}
	if g, err := s.w.games.Find(at.Game); err == nil {
		t.stage = s.w.newStage(g, at.Seat, &t.log)
		t.stage.Pending = s.client.Pending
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
	if t.stage == nil {
		return
	}
	if view, ok := message.(protocol.View); ok {
		t.stage.Update(view)
	} else if isMail && mail.Data != nil {
		t.s.client.Move(t.stage.Mail(mail.Data))
	}
}

func (t *table) tick() {
	if t.stage != nil {
		t.s.client.Move(t.stage.Tick())
		t.stage.remember()
	}
}

func (t *table) handle(event display.Event) {
	gameIsTyping := t.stage != nil && t.stage.Context.Typing && t.s.client.Seated()
	switch key := event.Key.Lower(); {
	case asksForHelp(event, gameIsTyping || t.log.typing != nil):
		g, _ := t.s.w.games.Find(t.at.Game) // nil gives the common keys
		t.s.w.showInstructions(g)
	case gameIsTyping && t.log.typing == nil:
		t.play(event)
	case t.log.handle(t.s, event):
	case key == game.KeyEscape:
		t.offerToLeave()
	case t.stage == nil, key == display.KeyPageDown:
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
	move := t.stage.Handle(event)
	if !t.over() {
		t.s.client.Move(move)
	}
	t.stage.remember()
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
		choices = append(choices, choice{labelSave, func() { s.save(t.at.Name) }})
	}
	if t.stage != nil && len(s.w.preferencesOf(t.stage.game)) > 0 {
		choices = append(choices, choice{"Preferences", func() { s.w.editPreferences(t.stage.game, t.stage.load) }})
	}
	s.w.choose("Leave the table?", text, append(choices, choice{"Go on", nil})...)
}

func (t *table) draw(f *ui.Frame) {
	stage, below := gameLayout(f)
	status := t.s.who(f)
	if t.watching() {
		status = "watching · " + status
	}
	if t.stage == nil {
		f.Title(t.at.Game, t.at.Name, status)
		f.Notice(stage.Inset(2, 0), t.s.lacks(t.at.Game), ui.Warning)
	} else {
		f.Title(t.stage.game.Title, t.at.Name, status)
		t.stage.Draw(f, stage)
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
	switch {
	case t.stage == nil:
		t.s.drawHints(f, nil)
	case t.over():
		t.s.drawHints(f, []game.Control{ui.Hint("r", "play again"), ui.Hint("v", "review"), hintSave})
	case t.stage.Context.Typing:
		f.Hints(t.stage.Controls())
	default:
		t.s.drawHints(f, t.stage.Controls())
	}
}

// gameLayout divides the body between a game and the log. The log gives way in a short
// window, and grows in a tall one.
func gameLayout(f *ui.Frame) (stage, below ui.Rect) {
	body := f.Body()
	rows := min(max(4, body.H/8), max(body.H-ui.GameHeight, 1))
	if body.W < ui.GameWidth {
		// A narrow game needs 24 rows, and a narrow log wraps.
		rows = max(min(body.H-24, 8), 1)
	}
	stage, below = body.CutBottom(rows)
	return stage, below.Inset(1, 0)
}
