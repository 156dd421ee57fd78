package gametest

import (
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
)

const changedBeforeRefusal = `the rules changed the state and then refused (%s %s: %v).
A refused event is not recorded, so that change would be lost when the game is loaded.
Make every check first, and change the state only after the last "return err".`

const notDeterministic = `the same events gave a different game: %v.
The universe loads a game by playing its events again, so the rules must always do the same. Look for:
  - global randomness: use step.Rand() or step.Roll(), never the functions of math/rand;
  - map order: "for ... range" over a map goes in a new order each time; sort the keys, or use a slice;
  - the real clock (use step.Now()), or a package variable that a handler changes.`

const changedByView = `Rules.View changed the state.
Views are made whenever somebody looks and are not recorded, so View must only read.`

const viewVaries = `Rules.View gave two different views of one state.
Look for global randomness, or for map order: "for ... range" over a map goes in a new order each time.`

const neverBegins = `play never begins, so the table would be listed as waiting for ever, and Rules.Begin would not run.
Give the game a Seating, like game.Seating{Least: 2, Most: 2}, or call step.Begin() when the players have come.
If a move begins it, list that move in the Trial's Moves.`

const alarmWithoutWake = `the rules called step.SetAlarm, but the game has no Rules.Wake, so nothing happens when the alarm rings.
Write that handler, and name it in the game's Rules: Wake: wake.`

const controlsWithoutKey = `the instructions list keys, but the game has no Screen.Key, so pressing them does nothing.
Write that handler, and name it in the game's Screen: Key: key. Or read w.Held in Screen.Tick.`

const computerRefused = `the computer's move %s was refused: %v.
A Computer is asked after every event, and must report false when it has nothing to do.`

func (t *Table[S, M, V]) mustSuitComputer(refusal error, seat game.Seat, move json.RawMessage) {
	t.t.Helper()
	if refusal != nil {
		checkMoveFields[M](t.t)
		t.checkHidden(seat)
		t.t.Fatalf(computerRefused, move, refusal)
	}
}

func spectatorHint(seat game.Seat) string {
	if seat != game.Spectator {
		return ""
	}
	return "\nThis was for a spectator, whose seat is game.Spectator, or -1: check for it before using a seat as an index."
}

// replays is how often a record is played again. A loop over a small map often has the
// same order by chance, so one replay would not find that mistake.
const replays = 12

// checkReplay fails the test unless the record leads to the table's state.
func (t *Table[S, M, V]) checkReplay() {
	t.t.Helper()
	if t.t.Failed() {
		return
	}
	want := anygame.Fingerprint(t.state)
	// A long record has many chances to go wrong in one replay.
	for range max(1, replays/(1+len(t.record.Events)/50)) {
		if t.t.Failed() {
			return
		}
		if _, err := match.Replay(t.game, t.record); err != nil {
			t.t.Errorf(notDeterministic, err)
		} else if anygame.Fingerprint(*t.started) != want {
			t.t.Errorf(notDeterministic, "the state at the end differs")
		}
	}
}
