// Package attendance knows who was there: it records visits, and reads them back for a
// [Report], with each person's games, hand-ins and tournament places.
//
// Only visits are recorded here. Moves and results are counted from the tables' records when a
// report is made, so they cost nothing during a game, and are exact after a crash.
package attendance

import (
	"sync"
	"time"

	"github.com/universe/universe/internal/universe/store"
)

// A visit's end is always stored, and is moved on while the player stays. So after a crash it
// is at most one heartbeat early.
const (
	heartbeat = time.Minute
	// LongestBreak is how long a player may be away within one visit. So a player adds at most
	// one row in that time, however often they connect.
	LongestBreak = 5 * time.Minute
	// gathering is how long arrivals and departures wait to share a commit.
	gathering = time.Second
)

// Recorder stores visits. Its methods may be called from any goroutine.
type Recorder struct {
	save   func(store.Change) error
	online func() []int64

	wake, stop, stopped chan struct{}

	mu      sync.Mutex
	unsaved map[int64]sighting
}

// sighting is a time during which a player was connected, in Unix seconds.
type sighting struct {
	first, last int64
	// certain is false if the connection may have been dead, as it is when the teacher's laptop
	// wakes after a week. Such a sighting can make a visit longer, but cannot begin one.
	certain bool
}

// Start starts a recorder, given a way to commit and a way to list the players who are connected.
func Start(save func(store.Change) error, online func() []int64) *Recorder {
	r := &Recorder{
		save: save, online: online, unsaved: map[int64]sighting{},
		wake: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	go r.run()
	return r
}

// Arrived notes that a player has connected. It never waits for the disk.
func (r *Recorder) Arrived(player int64) { r.note(true, player) }

// Departed notes that a player's connection has ended. It never waits for the disk.
func (r *Recorder) Departed(player int64) { r.note(false, player) }

// Close ends the visits of those who are still connected.
func (r *Recorder) Close() {
	close(r.stop)
	<-r.stopped
}

func (r *Recorder) note(certain bool, players ...int64) {
	now := time.Now().Unix()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, player := range players {
		switch s, ok := r.unsaved[player]; {
		case ok && now-s.last <= int64(LongestBreak.Seconds()):
			r.unsaved[player] = sighting{min(s.first, now), max(s.last, now), s.certain || certain}
		case !ok || certain:
			r.unsaved[player] = sighting{now, now, certain}
		}
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Recorder) run() {
	defer close(r.stopped)
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	var gathered <-chan time.Time
	for lastBeat := time.Now().Unix(); ; {
		select {
		case <-beats.C:
			now := time.Now().Unix() // unlike a timer, this goes on while the machine sleeps
			r.note(now-lastBeat <= 2*int64(heartbeat.Seconds()), r.online()...)
			lastBeat = now
		case <-r.wake:
			if gathered == nil {
				gathered = time.After(gathering)
			}
		case <-gathered:
			gathered = nil
			r.flush()
		case <-r.stop:
			r.note(false, r.online()...)
			r.flush()
			return
		}
	}
}

// flush commits the sightings. If the disk is full they are kept for the next time.
func (r *Recorder) flush() {
	r.mu.Lock()
	sightings := r.unsaved
	r.unsaved = map[int64]sighting{}
	r.mu.Unlock()

	var change store.Change
	for player, s := range sightings {
		change.Statements = append(change.Statements, s.statements(player)...)
	}
	if r.save(change) == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for player, s := range sightings {
		s.last = max(s.last, r.unsaved[player].last)
		s.certain = s.certain || r.unsaved[player].certain
		r.unsaved[player] = s
	}
}

// statements add a sighting to the visit that it is near, or else to a new one.
func (s sighting) statements(player int64) []store.Statement {
	const near = ` WHERE player = ?1 AND departed >= ?2 - ?4 AND arrived <= ?3 + ?4`
	args := []any{player, s.first, s.last, int64(LongestBreak.Seconds())}
	all := []store.Statement{store.SQL(`UPDATE visits SET arrived = min(arrived, ?2), departed = max(departed, ?3)`+near, args...)}
	if s.certain {
		// The player may have been merged into another since.
		all = append(all, store.SQL(`INSERT INTO visits SELECT id, ?2, ?3 FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM visits`+near+`)`, args...))
	}
	return all
}
