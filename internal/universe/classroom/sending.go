package classroom

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// LongestSending is how long latecomers follow the class, so that next week's class is not
// taken to this week's game.
const LongestSending = 3 * time.Hour

// sending is the [Activity] that follows "send everyone": the class plays one game, at some
// tables and at their rematches.
type sending struct {
	teacher *Teacher
	// seated is closed once the class has sat down, and the tables are known.
	seated chan struct{}

	mu      sync.Mutex
	state   sendingState
	stopped bool
}

// sendingState is stored, so that it survives a restart.
type sendingState struct {
	Title  string    `json:"title"`
	Since  time.Time `json:"since"`
	Tables []string  `json:"tables"`
	// Left has the players who chose to leave. They are not brought back.
	Left []int64 `json:"left,omitempty"`
}

// beginSending makes a game the class's activity. The caller must then call setTables.
func (t *Teacher) beginSending(state sendingState) *sending {
	a := &sending{teacher: t, state: state, seated: make(chan struct{})}
	t.class.Begin(a)
	return a
}

// resumeSending goes on with what the class was doing when the universe stopped.
func (t *Teacher) resumeSending() error {
	stored, err := t.store.Fact(store.SentEveryone)
	var state sendingState
	if json.Unmarshal([]byte(stored), &state) == nil {
		close(t.beginSending(state).seated)
	}
	return err
}

// setTables ends the wait of those who have arrived while the class was sitting down.
func (a *sending) setTables(tables []string) {
	a.change(func() { a.state.Tables = tables })
	close(a.seated)
}

// change edits the state and stores it. It does not wait for the disk, so that people can still
// leave a table when that is full.
func (a *sending) change(edit func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		return
	}
	var text []byte
	if edit(); !a.stopped {
		text, _ = json.Marshal(a.state) // these types cannot fail
	}
	change := store.Change{Facts: map[store.Fact]string{store.SentEveryone: string(text)}}
	a.teacher.journal.NewQueue().Submit(&journal.Entry{Change: change, Done: func(error) {}})
}

func (a *sending) current() sendingState {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.state
}

// includes reports whether a table is one of the class's, or a rematch of one.
func (s sendingState) includes(name string) bool {
	return slices.Contains(s.Tables, lobby.FirstOfSeries(name))
}

// inPlay returns the class's unfinished tables, those with the fewest people first. There are
// none once the class has ended.
func (a *sending) inPlay(state sendingState) []protocol.Table {
	if time.Since(state.Since) > LongestSending || a.teacher.tables.ClassEnded() {
		return nil
	}
	tables := slices.DeleteFunc(a.teacher.tables.Tables(), func(t protocol.Table) bool {
		return !state.includes(t.Table) || t.Status == protocol.Over || t.Status == protocol.Broken
	})
	// A table that everybody has left comes last, as a latecomer would be alone there.
	slices.SortStableFunc(tables, func(a, b protocol.Table) int { return cmp.Compare(uint(a.Present-1), uint(b.Present-1)) })
	return tables
}

// Title implements [Activity].
func (a *sending) Title() string {
	if state := a.current(); len(a.inPlay(state)) > 0 {
		return state.Title
	}
	return ""
}

// Arrive implements [Activity]. A program goes only where it asks, since it knows only its own game.
func (a *sending) Arrive(s *session.Session) (news string) {
	<-a.seated
	state, player := a.current(), s.Player()
	tables := a.inPlay(state)
	if len(tables) == 0 || player.Bot || s.Peer.SingleGame || slices.Contains(state.Left, player.ID) {
		return ""
	}
	own, kept, err := a.lastSeat(state, player.ID)
	switch {
	case err != nil, own != "" && !kept:
		return ""
	case tables[0].Digest != "" && !s.ShowsPacked:
		news = "Your world is too old to show it. Open this universe's address in a browser."
	case own != "" && a.admit(s, own, table.Admission{}):
		news = "Your seat is at " + own + "."
	default: // they have no table, or it was closed while they were away
		news = a.placeLatecomer(s, tables)
	}
	if news == "" {
		return ""
	}
	return "The class is playing " + state.Title + ". " + news
}

// lastSeat finds the latest of the class's tables at which a player sat. It is not kept if they
// resigned, or if the rules put them out.
func (a *sending) lastSeat(state sendingState, player int64) (name string, kept bool, err error) {
	query := store.SQL(`SELECT key, kept FROM seats CROSS JOIN tables ON id = table_id WHERE player = ? AND updated >= ? ORDER BY id, kept`,
		player, state.Since.Unix())
	err = a.teacher.store.Read(context.Background(), func(db *store.Snapshot) error {
		var key string
		var isKept bool
		db.Each(query, []any{&key, &isKept}, func() {
			if state.includes(key) {
				name, kept = key, isKept
			}
		})
		return nil
	})
	return name, kept, err
}

// placeLatecomer tries for a free seat, then for a computer's, and then lets them watch.
func (a *sending) placeLatecomer(s *session.Session, tables []protocol.Table) (news string) {
	noNewSeat := a.teacher.tables.CheckTableLimit(s)
	for _, t := range tables {
		if t.Room && a.admit(s, t.Table, table.Admission{NoNewSeat: noNewSeat}) {
			return "You have a seat at " + t.Table + "."
		}
	}
	for _, t := range tables {
		if a.admit(s, t.Table, table.Admission{NoNewSeat: noNewSeat, OrComputers: true}) {
			return "You take over a computer's seat at " + t.Table + "."
		}
	}
	for _, t := range tables {
		if a.admit(s, t.Table, table.Admission{Seat: new(game.Spectator)}) {
			return "No seat is free, so you are watching " + t.Table + "."
		}
	}
	return ""
}

// admit reports whether a table took a world in.
func (a *sending) admit(s *session.Session, name string, ask table.Admission) bool {
	return a.teacher.tables.WithTable(name, func(at *table.Table) error { return s.Enter(at, ask) }) == nil
}

// Left implements [Activity].
func (a *sending) Left(player int64, _ string) {
	if !slices.Contains(a.current().Left, player) {
		a.change(func() { a.state.Left = append(slices.Clip(a.state.Left), player) })
	}
}

// TableOver implements [Activity]. There may be a rematch, so the activity goes on.
func (a *sending) TableOver(store.Table) {}

// Stop implements [Activity].
func (a *sending) Stop() { a.change(func() { a.stopped = true }) }
