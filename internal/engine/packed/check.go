package packed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
)

// A check plays until the game ends, or for this many rounds, or for this long.
const (
	checkRounds = 150
	checkTime   = 1500 * time.Millisecond
)

// Check plays a game for a moment, draws it, and replays it. Its error says what was being done,
// and wraps any [*runner.Fault]. It finds only the mistakes that show at once.
//
// Moves come from the computer player, if there is one, and from pressing the keys in the controls.
func Check(g *runner.Game) error {
	header, err := g.NewHeader(nil)
	if err != nil {
		return fmt.Errorf("choosing the default settings: %w", err)
	}
	c := checker{game: g, random: rand.New(rand.NewPCG(1, 1))}
	if c.match, err = g.Open(header); err != nil {
		return fmt.Errorf("opening a table: %w", err)
	}
	defer c.match.Close()
	if err := c.sitDown(); err != nil {
		return err
	}
	preferences, _ := settings.Resolve(g.Preferences, nil) // nothing given, so nothing wrong
	for _, seat := range c.seats {
		screen := g.NewScreen(&game.Context{Seat: seat, Theme: game.Dark, Preferences: preferences})
		defer screen.Close()
		c.screens = append(c.screens, screen)
	}
	for round, began := 0, time.Now(); round < checkRounds && c.match.Result == nil && time.Since(began) < checkTime; round++ {
		if err := c.playRound(); err != nil {
			return err
		}
	}
	if err := c.drawAll(); err != nil {
		return err
	}
	return c.replay()
}

type checker struct {
	game   *runner.Game
	match  *runner.Match
	random *rand.Rand
	now    game.Time
	events []match.Event
	// seats are the spectators' and then the players', each with a screen.
	seats   []game.Seat
	screens []*runner.Screen
}

// sitDown fills the table. Only the first few players get screens.
func (c *checker) sitDown() error {
	const mostScreens = 4
	c.seats = []game.Seat{game.Spectator}
	if _, err := c.match.View(game.Spectator); err != nil {
		return fmt.Errorf("making the view of an empty table: %w", err)
	}
	seating := c.game.SeatingFor(c.match.Header.Settings)
	for players := 0; players < min(cmp.Or(seating.Least, 2), mostSeats) && c.match.Room; players++ {
		seat := game.Seat(len(c.match.Seats))
		outcome, err := c.match.Apply(match.Event{Kind: match.Join, Seat: seat, Name: fmt.Sprintf("Player %d", players+1)})
		if runner.AsFault(err) != nil || err != nil && players == 0 {
			return fmt.Errorf("seating player %d: %w", players+1, err)
		} else if err != nil {
			break
		}
		if c.events = append(c.events, outcome.Event); len(c.seats) <= mostScreens {
			c.seats = append(c.seats, seat)
		}
	}
	if c.game.UsesWaitingRoom() && !c.match.Begun && len(c.seats) > 1 {
		start, _ := json.Marshal(anygame.RoomMove{Action: anygame.StartGame})
		return c.play(c.seats[1], start)
	}
	return nil
}

func (c *checker) playRound() error {
	if err := c.drawAll(); err != nil {
		return err
	}
	for i := 1; i < len(c.seats); i++ {
		seat := c.seats[i]
		move, err := c.pressKey(c.screens[i])
		if err != nil {
			return fmt.Errorf("using the screen of seat %d: %w", seat, err)
		}
		if err := c.play(seat, move); err != nil {
			return err
		}
		if err := c.askComputer(seat); err != nil {
			return err
		}
	}
	if c.now += 100 * game.Millisecond; !c.match.IsDue {
		return nil
	}
	c.now = max(c.now, min(c.match.Due, c.now+game.Second))
	outcome, err := c.match.Advance(c.now, c.random.Uint64())
	if runner.AsFault(err) != nil {
		return fmt.Errorf("playing an alarm, a clock or a computer after event %d: %w", len(c.events), err)
	} else if err == nil && outcome != nil {
		return c.accept(outcome)
	}
	return nil
}

func (c *checker) pressKey(screen *runner.Screen) (json.RawMessage, error) {
	if _, err := screen.Tick(); err != nil {
		return nil, fmt.Errorf("a tick: %w", err)
	}
	controls, err := screen.Controls()
	if err != nil {
		return nil, fmt.Errorf("listing the controls: %w", err)
	}
	keys := []game.Key{game.KeyEnter}
	for _, control := range controls {
		keys = append(keys, control.Keys...)
	}
	key := keys[c.random.IntN(len(keys))]
	move, err := screen.Key(key)
	if err != nil {
		return nil, fmt.Errorf("pressing %q: %w", key, err)
	}
	return move, nil
}

func (c *checker) askComputer(seat game.Seat) error {
	if !c.game.HasComputer || c.match.Result != nil {
		return nil
	}
	var move json.RawMessage
	view, err := c.match.View(seat)
	if err == nil {
		move, err = c.game.Computer(view, seat, c.random.Uint64())
	}
	if err != nil {
		return fmt.Errorf("asking the computer for seat %d after event %d: %w", seat, len(c.events), err)
	}
	return c.play(seat, move)
}

// play makes a move, if there is one. The rules may refuse it.
func (c *checker) play(seat game.Seat, move json.RawMessage) error {
	if move == nil {
		return nil
	}
	outcome, err := c.match.Apply(match.Event{Kind: match.Move, Time: c.now, Seat: seat, Move: move})
	if runner.AsFault(err) != nil {
		return fmt.Errorf("playing the move %.60s for seat %d: %w", move, seat, err)
	} else if err != nil {
		return nil
	}
	return c.accept(outcome)
}

// accept records an event, and delivers its data.
func (c *checker) accept(outcome *runner.Outcome) error {
	c.events = append(c.events, outcome.Event)
	for _, mail := range outcome.Mail {
		for i, screen := range c.screens {
			if mail.Data == nil || !mail.IsFor(c.seats[i]) {
				continue
			}
			if _, err := screen.Mail(mail.Data); err != nil {
				return fmt.Errorf("giving mail to the screen of seat %d: %w", c.seats[i], err)
			}
		}
	}
	return nil
}

func (c *checker) drawAll() error {
	views, err := c.match.Views(c.seats)
	if err != nil {
		return fmt.Errorf("making the views after event %d: %w", len(c.events), err)
	}
	canvas := game.NewCanvas(80, 18)
	for i, screen := range c.screens {
		if err = screen.Update(views[i]); err == nil {
			err = screen.Draw(canvas)
		}
		if err != nil {
			return fmt.Errorf("drawing %s after event %d: %w", viewName(c.seats[i]), len(c.events), err)
		}
	}
	return nil
}

func viewName(seat game.Seat) string {
	if seat == game.Spectator {
		return "the spectators' view"
	}
	return fmt.Sprintf("the view of seat %d", seat)
}

// replay checks that the record leads to the same views.
func (c *checker) replay() error {
	again, err := c.game.Reopen(c.match.Header)
	if err != nil {
		return fmt.Errorf("opening the table again: %w", err)
	}
	defer again.Close()
	for batch := range slices.Chunk(c.events, runner.ReplayBatch) {
		if _, err := again.Replay(batch...); err != nil {
			return fmt.Errorf("replaying event %d: %w", again.Events+1, err)
		}
	}
	for _, seat := range c.seats {
		first, errFirst := c.match.View(seat)
		second, errSecond := again.View(seat)
		if err := cmp.Or(errFirst, errSecond); err != nil {
			return fmt.Errorf("making the views after a replay: %w", err)
		}
		if !bytes.Equal(first, second) {
			return fmt.Errorf("replaying %d events changed %s; do the rules use the order of a map, the clock, "+
				"a global variable, or luck that is not from the step?", len(c.events), viewName(seat))
		}
	}
	return nil
}
