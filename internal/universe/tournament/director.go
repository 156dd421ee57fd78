package tournament

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/classroom"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
)

const (
	// stepGap is the longest time between two steps, and the least between two updates of the standings.
	stepGap = 250 * time.Millisecond
	// Rest is the time between rounds that run on, for people to see their result or come back.
	Rest = 10 * time.Second
)

// Tables is what a director needs of the lobby.
type Tables interface {
	ClassEnded() bool
	AllowNewTables() error
	PauseTable(name string, paused bool) error
	CloseTableBecause(name, reason string) error
}

// Config is what a director is made from.
type Config struct {
	Class    *classroom.Class
	Tables   Tables
	Games    func() runner.Games
	Sessions *session.Registry
	Store    *store.Store
	Journal  *journal.Journal
	Log      *slog.Logger
	// Closing is closed when the universe shuts down.
	Closing <-chan struct{}
}

// Director runs the latest tournament. Its methods may be called from any goroutine.
type Director struct {
	config  Config
	wake    chan struct{}
	running sync.WaitGroup
	// state is for the console and for arrivals, which never wait for a step.
	state atomic.Pointer[State]
	// benched has the ids of the players who are left out until they connect again.
	benched sync.Map

	// mu is held for a whole step or order. No player waits for it.
	mu     sync.Mutex
	t      *tournament
	random *rand.Rand
	// stale is true if t may differ from what is stored.
	stale bool
	// suspended is true if the tournament will go on by itself, after a restart or the end of a class.
	suspended bool
	round     liveRound
	// problem is why the last step failed.
	problem  string
	audience audience
}

// Start starts a director, who goes on with a tournament that was running.
func Start(config Config) (*Director, error) {
	t, err := load(config.Store)
	if err != nil {
		return nil, err
	}
	d := &Director{
		config: config, wake: make(chan struct{}, 1), t: t, suspended: true,
		random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), audience: audience{sessions: config.Sessions},
	}
	if t != nil {
		_ = d.followClass() // the first step tries again
		d.publish()
	}
	config.Class.Follow(classroom.Follower{Merging: writeMerge, Changed: d.playerChanged})
	d.running.Go(d.run)
	return d, nil
}

// Wait waits until the director has stopped, once the universe is closing.
func (d *Director) Wait() { d.running.Wait() }

// run takes steps until the universe shuts down. With no tournament, it only waits.
func (d *Director) run() {
	for {
		var due <-chan time.Time
		if state := d.State(); state != nil && !state.isStale() {
			due = time.After(stepGap)
		}
		select {
		case <-d.config.Closing:
			return
		case <-due:
		case <-d.wake:
		}
		d.step()
	}
}

func (d *Director) wakeUp() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// step does whatever is due. What fails is tried again at the next step.
func (d *Director) step() {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := d.reload()
	if d.t == nil {
		return
	}
	if state := d.State(); state != nil && state.Over && d.t.finished {
		d.audience.update(state)
		return
	}
	for _, work := range []func() error{d.followClass, d.refereeRound, d.runOn} {
		select {
		case <-d.config.Closing:
			return // tables fail at such a time, which must not count against them
		default:
		}
		if err == nil && !d.t.finished {
			err = work()
		}
	}
	if err == nil {
		d.problem = ""
	} else if d.problem != err.Error() && !errors.Is(err, link.ErrShuttingDown) {
		d.problem = err.Error()
		d.config.Log.Warn("the tournament cannot go on", "error", err)
	}
	if d.reload() == nil && d.t != nil { // nobody is shown what could not be saved
		d.publish()
	}
}

// reload reads the tournament again, after a commit that failed or a change to a player.
func (d *Director) reload() error {
	if !d.stale {
		return nil
	}
	t, err := load(d.config.Store)
	if err == nil {
		d.t, d.stale = t, false
	}
	return err
}

// playerChanged follows the teacher's merging of two players or, given one twice, a new name or a removal.
func (d *Director) playerChanged(from, into int64) {
	err := d.order(func() error {
		if d.stale = true; d.t != nil && from != into {
			d.benched.Delete(into)
			// The merge has done this already, but a round may have been stored since.
			if err := d.config.Journal.Save(store.Change{Statements: writeMerge(from, into)}); err != nil {
				return err
			}
		}
		if err := d.reload(); err != nil || d.t == nil || from == into {
			return err
		}
		return d.save()
	})
	if err != nil {
		d.config.Log.Warn("the tournament could not follow a change to a player", "error", err)
	}
}

// save commits the tournament's details with some statements. Once a round has ended, the same
// commit has the places, and ends a tournament that is decided.
func (d *Director) save(statements ...store.Statement) error {
	t := d.t
	if !t.isPlaying() {
		t.finished = t.finished || t.isDecided()
		statements = append(statements, t.writePlaces()...)
	}
	if err := d.config.Journal.Save(store.Change{Statements: append(statements, t.writeDetails())}); err != nil {
		d.stale = true
		return err
	}
	if t.finished {
		d.config.Class.End(activity{d})
	}
	return nil
}

// isOn reports whether the tournament is what the class is doing.
func (d *Director) isOn() bool {
	return d.config.Class.Activity() == activity{d} && !d.config.Tables.ClassEnded()
}

// followClass holds the tournament when the class is given something else to do, and lets it go
// on after a restart or the end of a class.
func (d *Director) followClass() error {
	switch {
	case d.t.finished || d.t.Held:
	case d.config.Tables.ClassEnded():
		d.suspended = true
	case d.suspended && (d.config.Class.Activity() == nil || d.isOn()):
		d.gather()
	case !d.isOn():
		d.t.Held = true
		return d.save()
	}
	return nil
}

// gather makes the tournament what the class is doing. The next step takes its players back to their games.
func (d *Director) gather() {
	d.suspended, d.round.opened = false, false
	d.config.Class.Begin(activity{d})
}

// takeBack takes a world to its table, unless it is there.
func (d *Director) takeBack(s *session.Session, table string) error {
	if at := s.Place(); at != nil && at.Table.Name == table {
		return nil
	}
	return d.config.Class.Send(s, table, false)
}

// activity is the director, as the class knows it. It implements [classroom.Activity].
type activity struct{ *Director }

func (a activity) Arrive(s *session.Session) (news string) {
	defer a.wakeUp()
	a.benched.Delete(s.Player().ID)
	state := a.State()
	if s.WantsStandings {
		s.Send(state.messageFor(s))
	}
	if table := state.tables[s.Player().ID]; table != "" {
		_ = a.takeBack(s, table) // the rules may have put them out of the game
	}
	return ""
}

func (activity) Left(int64, string)      {}
func (a activity) TableOver(store.Table) { a.wakeUp() }
func (a activity) Stop()                 { a.wakeUp() }

func (a activity) Title() string {
	if state := a.State(); state == nil || state.Over {
		return ""
	}
	return "Tournament"
}
