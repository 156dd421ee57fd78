package guest

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world"
)

const (
	// guestsPart is how much of the processor all guests' worlds may use together, however busy it is.
	guestsPart = 0.25
	// longestRest is the longest that a screen can be out of date.
	longestRest = 20 * time.Second
	// seatedWeight and activeWeight multiply a guest's share, while they have a seat and while
	// they are pressing keys.
	seatedWeight = 8
	activeWeight = 8
)

// budget shares the guests' part of the processor among those who want it. After each frame
// a guest rests, for longer if the frame was costly and if many others are resting too. So
// when there is too much to do, guests see fewer frames and the tables are not slowed.
// Guests with a seat also get the time that nothing else wants.
type budget struct {
	mu     sync.Mutex
	shares []*share
	spare  spare
}

// share is one guest's place in a budget, whose lock guards it.
type share struct {
	budget *budget
	table  string
	seated bool
	weight float64
	// cost estimates the work of a frame.
	cost     time.Duration
	restEnds time.Time
	// changed hears that restEnds has changed.
	changed chan struct{}
}

// Encoder is a display that also works for a guest on a goroutine of its own.
type Encoder interface {
	// Worked returns the time spent on that since the last call.
	Worked() time.Duration
}

func (b *budget) join() *share {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := &share{budget: b, changed: make(chan struct{}, 1)}
	b.shares = append(b.shares, s)
	return s
}

func (b *budget) leave(s *share) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shares = slices.DeleteFunc(b.shares, func(other *share) bool { return other == s })
}

// limit makes a guest's world keep to the share.
func (s *share) limit(g *world.Guest) {
	encoder, _ := g.Display.(Encoder)
	g.Rest = func(work time.Duration, active bool) time.Duration {
		if encoder != nil {
			work += encoder.Worked()
		}
		return s.rest(work, active)
	}
	dial, remember := g.Dial, g.Remember
	g.Dial = func(ctx context.Context) (link.Conn, error) {
		conn, err := dial(ctx)
		if err != nil {
			return nil, err
		}
		return skipViews(conn, s), nil
	}
	g.Remember = func(m world.Memento) {
		s.budget.mu.Lock()
		s.table, s.seated = m.Table, m.Table != "" && !m.Watch
		s.budget.mu.Unlock()
		if remember != nil {
			remember(m)
		}
	}
}

// rest returns how long the guest must wait after a frame.
func (s *share) rest(work time.Duration, active bool) time.Duration {
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	// Work is measured by the clock, which also counts any wait for the processor. So the
	// estimate rises slowly, and one unlucky frame does not freeze a screen.
	s.cost = min((s.cost+work)/2, s.cost*3/2+100*time.Microsecond)
	s.weight = 1
	if s.seated {
		s.weight *= seatedWeight
	}
	if active {
		s.weight *= activeWeight
	}
	now, total := time.Now(), s.weight
	for _, other := range s.budget.shares {
		if other != s && other.restEnds.After(now) {
			total += other.weight
		}
	}
	cores := guestsPart * float64(runtime.GOMAXPROCS(0)) * s.weight / total
	if boost := s.budget.spare.boost(now, work); s.seated {
		cores *= boost
	}
	rest := min(time.Duration(float64(s.cost)/cores), longestRest)
	s.restEnds = now.Add(rest)
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return rest
}

// restLeft returns how long the guest will go on resting.
func (s *share) restLeft() time.Duration {
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	return max(time.Until(s.restEnds), 0)
}

// crowd counts the guests with a seat at this guest's table.
func (s *share) crowd() (guests int) {
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	for _, other := range s.budget.shares {
		if other.seated && other.table == s.table {
			guests++
		}
	}
	return guests
}
