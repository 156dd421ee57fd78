package match

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"

	"github.com/universe/universe/game"
)

// Effects are what an event sends out, besides new views.
type Effects struct {
	Mail      []Mail
	Dismissed []Dismissal
	// Hurried seats get their views at once. A mover does too, unless Deferred is set.
	Hurried  []game.Seat
	Deferred bool
}

// Mail is text or data for one seat, or for everybody.
type Mail struct {
	// To is a seat, or [game.Spectator] for everybody, seated or not.
	To   game.Seat
	Text string
	Data json.RawMessage `json:",omitzero"`
}

// IsFor reports whether the world at a seat gets this mail.
func (m Mail) IsFor(seat game.Seat) bool { return m.To == game.Spectator || m.To == seat }

// Dismissal is a seat that the rules took away.
type Dismissal struct {
	Seat   game.Seat
	Reason string
}

// step implements [game.Step] for one event.
type step struct {
	*Match
	byComputer bool
	effects    Effects
	draws      int
	random     *rand.Rand // nil until the event first asks
	source     rand.ChaCha8
}

func (m *Match) beginStep(e Event) *step {
	s := &m.step
	s.Match, s.byComputer, s.effects, s.draws, s.random = m, e.Kind == Move && e.Computer, Effects{}, 0, nil
	m.now = e.Time
	return s
}

// Rand seeds a generator from the table's seed and the event's number. So a refused move uses
// no random numbers, and one event's draws cannot change another's.
func (s *step) Rand() *rand.Rand {
	if s.random == nil {
		key := s.seed
		binary.LittleEndian.PutUint64(key[:], binary.LittleEndian.Uint64(key[:])^uint64(s.events))
		s.source.Seed(key)
		s.random = rand.New((*countingSource)(s))
	}
	return s.random
}

// countingSource counts the draws, by which a replay notices that it has diverged.
type countingSource step

func (c *countingSource) Uint64() uint64 {
	c.draws++
	return c.source.Uint64()
}

func (s *step) Roll(sides int) int {
	if s.rollsUsed == len(s.header.Rolls) {
		return 1 + s.Rand().IntN(sides)
	}
	roll := s.header.Rolls[s.rollsUsed]
	if roll < 1 || roll > sides {
		panic(fmt.Sprintf("the fixed roll %d is not on a die with %d sides", roll, sides))
	}
	s.rollsUsed++
	return roll
}

func (s *step) ByComputer() bool { return s.byComputer }

func (s *step) Announce(format string, args ...any) {
	s.effects.Mail = append(s.effects.Mail, Mail{To: game.Spectator, Text: fmt.Sprintf(format, args...)})
}

func (s *step) Tell(seat game.Seat, format string, args ...any) {
	s.mustHold(seat)
	s.effects.Mail = append(s.effects.Mail, Mail{To: seat, Text: fmt.Sprintf(format, args...)})
}

func (s *step) Send(seat game.Seat, data any) {
	s.mustHold(seat)
	raw, err := json.Marshal(data)
	if err != nil {
		panic(fmt.Sprintf("the mail cannot be sent as JSON: %v", err))
	}
	s.effects.Mail = append(s.effects.Mail, Mail{To: seat, Data: raw})
}

func (s *step) Defer() { s.effects.Deferred = true }

func (s *step) Hurry(seat game.Seat) { s.effects.Hurried = append(s.effects.Hurried, seat) }

func (s *step) SetRoom(room bool) { s.full = !room }

func (s *step) Dismiss(seat game.Seat, reason string) {
	s.mustHold(seat)
	info := &s.seats[seat]
	info.Gone, info.Dismissed, info.Present, info.ask, info.deadline = true, true, false, never, 0
	s.effects.Dismissed = append(s.effects.Dismissed, Dismissal{seat, reason})
}

func (s *step) Finish(text string, scores ...game.Score) {
	s.result = &game.Result{Text: text, Scores: append([]game.Score{}, scores...)}
	for i, score := range scores {
		s.mustHold(score.Seat)
		if score.Name == "" {
			s.result.Scores[i].Name = s.Name(score.Seat)
		}
	}
}

func (s *step) SetRematch(setting, value string) {
	changed := map[string]string{}
	maps.Copy(changed, s.rematch)
	changed[setting] = value
	s.rematch = changed
}

func (s *step) SetAlarm(at game.Time) { s.alarm = max(at, s.now) }

func (s *step) ClearAlarm() { s.alarm = never }

func (s *step) SetClock(seat game.Seat, span game.Time) {
	s.mustHold(seat)
	if !s.game.HasComputer && !s.game.HasTimeout {
		panic("SetClock needs the game to have a Rules.Timeout or a Computer, for when the clock runs out")
	}
	info := &s.seats[seat]
	info.deadline, info.expired = 0, false
	if span > 0 {
		info.deadline = s.now + span
	}
}

func (s *step) AddComputer(name string) game.Seat { return s.addSeat(name, true) }

func (s *step) AskComputer(seat game.Seat, delay game.Time) {
	s.mustHold(seat)
	if s.game.Computer == nil {
		panic("AskComputer needs the game to have a Computer")
	}
	s.seats[seat].ask, s.seats[seat].pacedByRules = s.now+max(delay, 0), true
}

func (s *step) CancelComputer(seat game.Seat) {
	s.mustHold(seat)
	s.seats[seat].ask = never
}

func (s *step) mustHold(seat game.Seat) {
	if !s.Holds(seat) {
		panic(fmt.Sprintf("there is no seat %d: the table has %d", seat, len(s.seats)))
	}
}
