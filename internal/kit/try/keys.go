package try

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
)

const (
	addComputerKey game.Key = "+"
	// allEvents is more than any game has.
	allEvents = 1 << 30
)

// everywhere are the keys that work beside the game's. Except for +, no game is given them.
func (p *page) everywhere() ui.Commands {
	return ui.Commands{
		ui.Bind(game.KeyTab, "seat", "show the next seat, and last what spectators see", p.nextSeat),
		ui.Bind(game.KeyEscape, "inspect", "open or close the large pane; the game stands still while it is open", p.togglePane),
		ui.Bind(display.KeyPageUp, "back", "step back one event; any of the game's keys then plays on from there", func() { p.step(-1) }),
		ui.Bind(display.KeyPageDown, "forward", "step forward again", func() { p.step(1) }),
		ui.Bind(addComputerKey, "computer", "add a computer; at a full table it takes the last person's seat", p.addComputer),
	}
}

// inPane are the keys that work while the game is given none.
func (p *page) inPane() ui.Commands {
	return ui.Commands{
		ui.Bind(game.KeyLeft, "back", "step back one event", func() { p.step(-1) }),
		ui.Bind(game.KeyRight, "forward", "step forward", func() { p.step(1) }),
		ui.Bind(game.KeyHome, "first", "go to the start", func() { p.step(-allEvents) }),
		ui.Bind(game.KeyEnd, "last", "go to the last event", func() { p.step(allEvents) }),
		ui.Bind(game.KeyEnter, "play on", "play on from this event, and forget the later ones", p.playOn),
		ui.Bind("n", "new game", "start a new game", p.newGame),
		ui.Bind("d", "drop", "drop this seat's connection, or bring it back", p.toggleAway),
		ui.Bind("g", "give up", "give up this seat", func() { p.playAsShown(match.Leave) }),
		ui.Bind("f", "save", "save the game as a file, for `universe trace`", p.save),
		ui.Bind("q", "quit", "quit", func() { p.loop.Close(p) }),
	}
}

// Handle implements [ui.Page].
func (p *page) Handle(event display.Event) {
	if !slices.Contains([]game.Key{display.KeyPageUp, display.KeyPageDown, game.KeyLeft, game.KeyRight}, event.Key) {
		p.wind()
	}
	inGame := p.table != nil && p.problem == nil && !p.pane.open
	typing := inGame && p.seats[p.shown].screen.Context.Typing
	switch {
	case ui.AsksForHelp(event, typing):
		p.showHelp()
	case p.pane.handle(event, !inGame):
	case inGame && event.Key == addComputerKey && (typing || p.gameUses(addComputerKey)):
		p.give(event)
	case typing && event.Key != game.KeyTab && (display.IsCharacter(event.Key) || event.Key == game.KeyEscape),
		inGame && event.Key == game.KeyEscape && p.seats[p.shown].screen.Context.TakesEscape:
		p.give(event)
	case p.everywhere().Handle(event):
	case !inGame:
		p.inPane().Handle(event)
	case p.table.match.Result != nil && event.Shortcut() == "r":
		p.newGame()
	case p.table.match.Result != nil && event.Shortcut() == "f":
		p.save()
	case event.Kind != display.Wheel:
		p.give(event)
	}
}

// give passes an event to the game.
func (p *page) give(event display.Event) {
	if p.wind(); p.table.woundBack() {
		p.playOn()
	}
	s := p.seats[p.shown]
	p.move(s, s.screen.Handle(event))
}

// Track implements [ui.Tracker]. A key may be let go after the seat was changed.
func (p *page) Track(event display.Event) {
	for i, s := range p.seats {
		if i == p.shown || event.Kind == display.Release {
			s.screen.Track(event)
		}
	}
}

func (p *page) gameUses(key game.Key) bool {
	return slices.ContainsFunc(p.game.Instructions.Controls, func(c game.Control) bool { return slices.Contains(c.Keys, key) })
}

func (p *page) nextSeat() { p.shown = (p.shown + 1) % max(len(p.seats), 1) }

func (p *page) togglePane() { p.pane.open = !p.pane.open && p.table != nil }

func (p *page) toggleAway() {
	if p.table != nil && p.table.match.Seat(p.seats[p.shown].Seat).Present {
		p.playAsShown(match.Away)
	} else {
		p.playAsShown(match.Back)
	}
}

func (p *page) playAsShown(kind match.Kind) {
	if p.table != nil {
		p.play(match.Event{Kind: kind, Seat: p.seats[p.shown].Seat})
	}
}

// save writes the record to a new file beside the source.
func (p *page) save() {
	if p.table == nil {
		return
	}
	var content bytes.Buffer
	record := match.Record{Header: p.table.record.Header, Events: p.table.record.Events[:p.table.at()]}
	var err error
	if p.file != nil && p.table.game == p.game { // With the game inside it, the record replays anywhere.
		record.Header.File, err = versions.Compress(bytes.NewReader(p.file))
	}
	err = errors.Join(err, record.Write(&content))
	for n := 1; err == nil; n++ {
		name := fmt.Sprintf("%s-%d.jsonl", p.game.Name, n)
		if err = wholefile.Create(filepath.Join(p.folder, name), content.Bytes(), 0o644); err == nil {
			p.tell("saved " + name)
			return
		} else if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	p.loop.NotifyError(err)
}

func (p *page) showHelp() {
	controls := func(commands ui.Commands) (controls []game.Control) {
		for _, command := range commands {
			controls = append(controls, ui.Hint(command.Key, command.Help))
		}
		return controls
	}
	lines := slices.Concat(
		games.ControlLines("While you play", append(controls(p.everywhere()), game.Control{Label: "Ctrl+C", Does: "quit"})),
		games.ControlLines("In the large pane", append([]game.Control{{Label: "1-4", Does: "choose what the pane shows, also when it is small again"}}, controls(p.inPane())...)),
	)
	if p.game != nil {
		lines = append(lines, games.InstructionLines(p.game)...)
	}
	pager.Open(p.loop, p.title, "help", lines)
}
