package dungeon

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/universe/universe/dungeon/internal/rules"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/protocol"
)

// crowd is a table of heroes who each act eight times a second. It does without
// gametest, whose checks would take most of the time.
type crowd struct {
	*match.Match
	code   *anygame.Game
	tb     testing.TB
	state  *rules.State
	record match.Record
	r      *rand.Rand
	turns  int
	// mail counts the bytes mailed to the first seat.
	mail int
}

func newCrowd(tb testing.TB, heroes int, layout string) *crowd {
	tb.Helper()
	c := &crowd{tb: tb, r: rand.New(rand.NewPCG(1, 1))}
	watched := Game
	watched.Rules.Start = func(s *rules.State, step game.Step) error {
		c.state = s
		return s.Start(step)
	}
	c.code = anygame.Of(watched)
	header, err := match.NewHeader(&c.code.Info, map[string]string{"seed": "crowd", "map": layout, "seats": "100"})
	c.must(err)
	c.Match, err = match.New(c.code, header)
	c.must(err)
	c.record.Header = c.Header()
	for seat := range game.Seat(heroes) {
		c.apply(match.Event{Kind: match.Join, Seat: seat, Name: fmt.Sprint("Student ", seat)})
	}
	return c
}

// play lets time pass, or less if the game ends.
func (c *crowd) play(span game.Time) {
	const pace = 8
	for end := c.Now() + span; c.Result() == nil; c.turns++ {
		now, seat := game.Second*game.Time(c.turns)/game.Time(pace*c.Seats()), game.Seat(c.turns%c.Seats())
		if now > end {
			return
		}
		if due, ok := c.Due(); ok && due <= now {
			c.apply(match.Event{Kind: match.Wake, Time: now})
		}
		if move, ok := Game.Computer(c.state.View(c, seat), seat, c.r); ok && c.Result() == nil {
			raw, err := json.Marshal(move)
			c.must(err)
			c.apply(match.Event{Kind: match.Move, Time: now, Seat: seat, Move: raw})
		}
	}
}

func (c *crowd) apply(event match.Event) {
	effects, err := c.Apply(&event)
	c.must(err)
	c.record.Events = append(c.record.Events, event)
	for _, mail := range effects.Mail {
		if mail.IsFor(0) {
			c.mail += len(`{"type":"mail","text":""}`) + len(mail.Text)
		}
	}
}

func (c *crowd) view(seat game.Seat) []byte {
	view, err := c.View(seat)
	c.must(err)
	return view
}

func (c *crowd) must(err error) {
	if err != nil {
		c.tb.Helper()
		c.tb.Fatal(err)
	}
}

var layouts = []string{"rooms", "grid"}

func TestAWorldInACrowdReceivesLittle(t *testing.T) {
	const viewsASecond, envelope, limit = 15, 80, 15_000
	for _, layout := range layouts {
		c := newCrowd(t, 30, layout)
		previous, worst := c.view(0), 0
		for second := 0; second < 30 && c.Result() == nil; second++ {
			received := -c.mail
			for range viewsASecond {
				c.play(game.Second / viewsASecond)
				view := c.view(0)
				patch := protocol.Diff(previous, view)
				text, err := json.Marshal(patch)
				c.must(err)
				if patched, err := patch.Apply(previous); err != nil || !bytes.Equal(patched, view) {
					t.Fatalf("the patched view is not the whole one: %v", err)
				}
				received, previous = received+envelope+len(text), view
			}
			worst = max(worst, received+c.mail)
		}
		if t.Logf("on map=%s, the worst second brings %d bytes", layout, worst); worst > limit {
			t.Errorf("that is over %d", limit)
		}
	}
}

// An 80x24 terminal shows 12 tiles to each side of the hero, and 8 above and below.
func TestAClassStaysInSightOfEachOther(t *testing.T) {
	c := newCrowd(t, 30, "rooms")
	inCompany := func() int {
		heroes, n := c.state.View(c, game.Spectator).Heroes, 0
		for _, h := range heroes {
			if slices.ContainsFunc(heroes, func(other wire.Hero) bool {
				d := other.Sub(h.Point)
				return other.Seat != h.Seat && max(d.X, -d.X) <= 12 && max(d.Y, -d.Y) <= 8
			}) {
				n++
			}
		}
		return n
	}
	atFirst, sum := inCompany(), 0
	for range 60 {
		c.play(game.Second)
		sum += inCompany()
	}
	percent := 100 * sum / 60 / 30
	if t.Logf("%d of 30 have company at the start, and %d%% over the first minute", atFirst, percent); atFirst < 30 || percent < 70 {
		t.Error("that is too few")
	}
}

func eachCrowd(b *testing.B, measure func(*testing.B, *crowd)) {
	for _, layout := range layouts {
		for _, heroes := range []int{30, 100} {
			b.Run(fmt.Sprintf("%s/%d", layout, heroes), func(b *testing.B) {
				c := newCrowd(b, heroes, layout)
				c.play(map[string]game.Time{"rooms": 10 * game.Second, "grid": game.Second}[layout])
				measure(b, c)
			})
		}
	}
}

// BenchmarkView makes and marshals a hero's view.
func BenchmarkView(b *testing.B) {
	eachCrowd(b, func(b *testing.B, c *crowd) {
		total := 0
		for i := 0; b.Loop(); i++ {
			total += len(c.view(game.Seat(i % c.Seats())))
		}
		b.ReportMetric(float64(total/b.N), "bytes/view")
	})
}

// BenchmarkComputer reads a view and chooses a move.
func BenchmarkComputer(b *testing.B) {
	eachCrowd(b, func(b *testing.B, c *crowd) {
		view := c.view(0)
		for b.Loop() {
			_, err := c.code.Computer(view, 0, c.r)
			c.must(err)
		}
	})
}

// BenchmarkReplay loads nearly two minutes of play, the making of levels included.
func BenchmarkReplay(b *testing.B) {
	eachCrowd(b, func(b *testing.B, c *crowd) {
		c.play(100 * game.Second)
		for b.Loop() {
			_, err := match.Replay(c.code, c.record)
			c.must(err)
		}
		b.ReportMetric(float64(b.N*len(c.record.Events))/b.Elapsed().Seconds(), "events/s")
	})
}

func BenchmarkDraw(b *testing.B) {
	for _, tileset := range Game.Preferences[0].Choices {
		b.Run(tileset, func(b *testing.B) {
			table := gametest.Open(b, Game, "computers=3")
			world := table.World(table.Join("Ann"))
			table.JoinComputers()
			world.Context().Preferences["tileset"] = tileset
			for table.Wait(10 * game.Second); b.Loop(); {
				world.Draw(80, 18)
			}
		})
	}
}
