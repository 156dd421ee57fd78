package tournament

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/store"
)

// stallClock times how long a table, and each seat at it, has gone without a move. It learns of
// moves by reading the record now and then, so it costs a move nothing.
type stallClock struct {
	record record
	// moved is when the record was first seen with as many moves as it has now.
	started, read, moved time.Time
	seats                map[game.Seat]seatClock
	warned               bool
}

// seatClock has a seat's conduct as it was when its player's last move was first seen.
type seatClock struct {
	conduct
	moved time.Time
}

// readEvery is how often the record is read.
const readEvery = 2 * time.Second

func newStallClock() *stallClock {
	now := time.Now()
	return &stallClock{record: record{seats: map[game.Seat]conduct{}}, started: now, read: now, moved: now, seats: map[game.Seat]seatClock{}}
}

func (c *stallClock) update(s *store.Store, table int64) error {
	moves := c.record.moves
	c.read = time.Now()
	err := c.record.read(s, table)
	if c.record.moves != moves {
		c.moved, c.warned = c.read, false
	}
	for seat, now := range c.record.seats {
		if before, known := c.seats[seat]; !known || now.own != before.own {
			c.seats[seat] = seatClock{now, c.read}
		}
	}
	return err
}

func (c *stallClock) idle() time.Duration { return time.Since(c.moved) }

// gone returns the players who have stopped playing: they have resigned, or for some time they
// have not come, or have left their moves to a stand-in.
func (c *stallClock) gone(patience time.Duration) (players []int64) {
	for seat, now := range c.record.seats {
		before := c.seats[seat]
		absent := now.standIn > before.standIn || now.neverCame()
		if now.player != 0 && (now.resigned || absent && time.Since(before.moved) >= patience) {
			players = append(players, now.player)
		}
	}
	return players
}
