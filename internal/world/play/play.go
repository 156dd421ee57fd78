// Package play is the world's page for one table. It turns keys into moves with the
// game's own screen, and shows the views that come back. It knows no particular game.
package play

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/standings"
	"github.com/universe/universe/protocol"
)

// Config is what a table's page needs.
type Config struct {
	Loop      *ui.Loop
	Games     *games.Library
	GetPacked games.Getter
	Client    *client.Client
	Place     *panel.Place
	Review    func(table string, seat game.Seat)
	Save      func(table string)
	// Leave leaves the table. The farewell is shown once that has happened.
	Leave func(resign bool, farewell string)
	// Again asks for the next game with the same players.
	Again     func()
	Standings *standings.Page
}

// Page is the page on which a game is played or watched.
type Page struct {
	Config
	Table *client.Table
	Log   panel.Log
	// screen is nil if this world does not have the game, or is still waiting for its arrival.
	screen  *games.Screen
	arrival *arrival

	turn   turn
	ending ending
	// inPlay is true if the last view was of a game that had not ended.
	inPlay bool
	menu   *ui.Dialog
	// pointed is true once the player has been told to try the arrows.
	pointed bool
}

// New returns the page for the table that the client is at.
func New(config Config) *Page {
	p := &Page{Config: config, Table: config.Client.Table()}
	runner.Label(p.Table.Name) // A guest's screen runs in the universe's process.
	p.findGame()
	return p
}

func (p *Page) openScreen(g *runner.Game) {
	p.screen = p.Games.NewScreen(g, p.Table.Seat, p.Log.Warn)
	p.screen.Pending = p.Client.Pending
}

// Over reports whether the game has a result.
func (p *Page) Over() bool { return p.Table.View.Result != nil }

// Watching reports whether the player has no seat here.
func (p *Page) Watching() bool { return p.Table.Seat == game.Spectator }

// Handle takes the world's own keys, and gives the rest to the game.
func (p *Page) Handle(event display.Event) {
	gameIsTyping := p.screen != nil && p.screen.Context.Typing && p.Client.Seated()
	switch key := event.Shortcut(); {
	case ui.AsksForHelp(event, gameIsTyping || p.Log.Typing()):
		p.showHelp()
	case gameIsTyping && !p.Log.Typing() && !p.Log.Takes(event):
		p.play(event)
	case p.Log.Handle(event, p.Loop, p.Client.Say):
	case p.ending.swallows():
	case key == game.KeyEscape && (p.screen == nil || !p.screen.Context.TakesEscape || !p.Client.Seated() || p.Over()):
		p.offerToLeave()
	case p.arrival != nil && p.arrival.err != nil && key == game.KeyEnter:
		p.findGame()
	case p.screen == nil, key == display.KeyPageDown:
	case p.Over():
		p.handleAfterResult(event)
	case p.Client.Seated():
		// While the client is offline the game gets no keys, so it cannot play them later.
		p.play(event)
	}
}

func (p *Page) handleAfterResult(event display.Event) {
	switch key := event.Shortcut(); {
	case key == "r":
		p.Again()
	case key == "t" && p.Standings.Exists():
		p.Standings.Open()
	case key == "v":
		p.Review(p.Table.Name, p.Table.PlayedAt())
	case key == "f":
		p.Save(p.Table.Name)
	default:
		p.play(event)
	}
}

func (p *Page) showHelp() {
	if p.screen == nil {
		p.Games.ShowHelp("")
	} else {
		p.Games.ShowInstructions(p.screen.Game)
	}
}

// play is where a key becomes a move, and the move goes to the client.
func (p *Page) play(event display.Event) {
	if move := p.screen.Handle(event); !p.Over() {
		p.Client.Move(move)
		if move == nil {
			p.pointToArrows(event.Key)
		}
	}
}

// ReceiveView shows a view from the universe.
func (p *Page) ReceiveView(view protocol.View) {
	if p.inPlay && p.Over() {
		p.ending = newEnding()
		p.Loop.Close(p.menu) // its Enter would leave the table
	}
	p.inPlay, p.turn.asked, p.turn.unseen = !p.Over(), false, !p.Loop.InFocus()
	if p.screen == nil {
		return
	}
	if p.screen.Context.Seat != p.Table.Seat { // the player is out, and watches
		p.screen.Close()
		p.openScreen(p.screen.Game)
	}
	p.screen.Update(view)
	p.ringForTurn()
}

// ReceiveMail puts text in the log, and gives data to the game.
func (p *Page) ReceiveMail(mail protocol.Mail) {
	if mail.Text != "" {
		p.Log.AddNews(mail.Text)
	}
	switch {
	case mail.Data == nil:
	case p.screen != nil:
		p.Client.Move(p.screen.Mail(mail.Data))
	case p.arrival != nil && len(p.arrival.mail) < keptMail:
		p.arrival.mail = append(p.arrival.mail, mail.Data)
	}
}

// Tick implements [ui.Ticker].
func (p *Page) Tick() (animated bool) {
	if p.screen != nil {
		p.screen.SetDrift(p.Client.Lag().Drift)
		for range p.screen.TicksDue() {
			p.Client.Move(p.screen.Tick())
		}
		p.ringForTurn()
	}
	return p.screen != nil && p.screen.Animated()
}

// Close implements [ui.Closer].
func (p *Page) Close() {
	if p.screen != nil {
		p.screen.Close()
	} else if p.arrival != nil {
		p.arrival.cancel()
	}
	runner.Label("")
}

// Draw implements [ui.Page].
func (p *Page) Draw(f *ui.Frame) {
	f.Title(p.title(), p.Table.Name, p.status())
	above, below := panel.GameLayout(f)
	if p.screen == nil {
		p.drawWithoutScreen(f, above.Inset(2, 0))
	} else {
		p.screen.Draw(f, above)
		f.NamesKeys(above)
	}
	if p.Over() {
		below = panel.DrawResult(f, below, p.Table.View.Result, p.Table.PlayedAt())
	}
	p.Log.Draw(f, below)
	switch {
	case p.Log.DrawHints(f):
	case p.screen == nil, p.ending.protects():
		p.Place.DrawHints(f, nil)
	case p.Over() && p.Standings.Exists():
		p.Place.DrawHints(f, []game.Control{ui.Hint("t", "standings"), ui.Hint("r", "play again"), ui.Hint("v", "review"), panel.HintSave})
	case p.Over():
		p.Place.DrawHints(f, []game.Control{ui.Hint("r", "play again"), ui.Hint("v", "review"), panel.HintSave})
	case p.screen.Context.Typing, p.screen.Context.TakesEscape:
		f.Hints(p.screen.Controls())
	default:
		p.Place.DrawHints(f, p.screen.Controls())
	}
}
