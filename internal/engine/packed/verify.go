package packed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
)

// The limits on what a game sends out. Sizes are in bytes.
const (
	largestView = 256 << 10
	largestMove = 32 << 10
	// These are for the mail of one event.
	mostMail    = 1000
	largestMail = 256 << 10
	// largestResult is for the text of a result, with its names.
	largestResult = 32 << 10
	mostSeats     = 500
	mostValues    = 200_000
	// latest is about thirty years, which is far from overflowing a [time.Duration].
	latest = 1_000_000_000 * game.Second
)

// verify builds a reply that the host can rely on from one that it cannot. It copies only what
// was asked for, so the game's code cannot change a header, or who made a move. The error is a
// [*runner.Fault].
func verify(info *anygame.Info, before match.Status, request *runner.Request, got *runner.Reply) (reply runner.Reply, err error) {
	refused, text := got.Refusal != "", got.Text
	if f := got.Fault; f != nil {
		reply.Fault = &runner.Fault{Kind: runner.Panicked, Message: cleanLine(f.Message), Stack: plaintext.Lines(cut(f.Stack, longestStack))}
		if f.Kind == runner.ChangedAndRefused {
			reply.Fault.Kind = f.Kind
		}
	}
	clean(got)
	reply.Refusal = got.Refusal
	if refused && reply.Refusal == "" {
		reply.Refusal = "the rules refuse that"
	}
	failed := reply.Fault != nil || reply.Refusal != ""
	switch {
	case request.Replay != nil:
		err = verifyReplay(before, request.Replay, got, &reply)
	case reply.Fault != nil:
	case request.Apply != nil, request.Advance != nil:
		if err = verifyStep(before, request, got, &reply); err == nil && !failed && got.Views != nil {
			reply.Views, err = got.Views, verifyViews(got.Views, len(request.ThenViews), false)
		}
	case request.Views != nil:
		reply.Views, err = got.Views, verifyViews(got.Views, len(request.Views), failed)
	case failed:
	case request.Open != nil, request.Reopen != nil:
		err = verifyOpening(request, got, &reply)
	case request.Screen != nil:
		reply.Move, reply.Controls, reply.Typing = got.Move, got.Controls, got.Typing
		reply.MyTurn, reply.TakesEscape = got.MyTurn, got.TakesEscape
		reply.Text = plaintext.Printable(text)
		reply.Preferences = verifyPreferences(info.Preferences, request.Screen.Context.Preferences, got.Preferences)
		if tooManyControls(got.Controls) {
			err = tooLarge("it has more than %d controls or keys", longestList)
		}
	case request.State:
		reply.Text = plaintext.Lines(text)
	case request.Computer != nil:
		reply.Move = got.Move
	case request.Progress != nil:
		for _, gauge := range got.Gauges[:min(len(got.Gauges), longestList)] {
			gauge.Of = min(max(gauge.Of, 0), 1<<30)
			gauge.Done = min(max(gauge.Done, 0), gauge.Of)
			reply.Gauges = append(reply.Gauges, gauge)
		}
	case request.Default != nil:
		setting, _ := settings.Find(slices.Concat(info.Settings, info.Preferences), request.Default.Setting)
		if reply.Text, err = settings.Check(setting, got.Text); err != nil {
			err = impossible("a default is wrong: %v", err)
		}
	}
	if err == nil && reply.Move != nil {
		reply.Move, err = verifyMove(reply.Move)
	}
	return reply, err
}

func verifyViews(views []json.RawMessage, asked int, refused bool) error {
	if refused || len(views) != asked {
		return impossible("it made %d views, not %d", len(views), asked)
	}
	for _, view := range views {
		if len(view) > largestView {
			return tooLarge("a view has %d KiB, and can have at most %d", len(view)>>10, largestView>>10)
		}
	}
	return nil
}

func verifyMove(move json.RawMessage) (json.RawMessage, error) {
	if len(move) > largestMove {
		return nil, tooLarge("a move has %d KiB, and can have at most %d", len(move)>>10, largestMove>>10)
	}
	return compact(move)
}

// compact spells a move as the record will.
func compact(move json.RawMessage) (json.RawMessage, error) {
	var short bytes.Buffer
	if json.Compact(&short, move) != nil {
		return nil, impossible("it played a move that is not JSON")
	}
	return short.Bytes(), nil
}

// verifyPreferences keeps the changes that a person could have made, except to the name of a file.
func verifyPreferences(declared []game.Setting, before, after game.Settings) game.Settings {
	if maps.Equal(before, after) {
		return before
	}
	kept := game.Settings{}
	maps.Copy(kept, before)
	for _, setting := range declared {
		if value, err := settings.Check(setting, after[setting.Name]); err == nil && setting.File == nil {
			kept[setting.Name] = value
		}
	}
	return kept
}

func verifyOpening(request *runner.Request, got, reply *runner.Reply) error {
	header := *cmp.Or(request.Open, request.Reopen)
	if got.Header == nil || got.Header.Draws < 0 {
		return impossible("it has no header")
	}
	if request.Open != nil {
		header.Draws = got.Header.Draws
	}
	reply.Header, reply.Status = &header, got.Status
	return verifyStatus(match.Status{}, got.Status, nil)
}

// verifyStatus checks that a status could follow from another by some events.
func verifyStatus(before match.Status, after *match.Status, accepted []runner.Outcome) error {
	if after == nil || after.Events != before.Events+int64(len(accepted)) {
		return impossible("it has lost count of the events")
	}
	if len(after.Seats) > mostSeats {
		return tooLarge("a table can have at most %d seats", mostSeats)
	}
	if len(after.Seats) < len(before.Seats) || len(after.Rematch) > longestList || before.Result != nil && (len(accepted) > 0 || after.Result == nil) {
		return impossible("it has forgotten a seat or its result")
	}
	// The host knows the time and the move numbers itself. A wrong number would lose a player's moves.
	after.Now, after.Due = before.Now, min(max(after.Due, 0), latest)
	for seat := range after.Seats {
		after.Seats[seat].N = before.Seat(game.Seat(seat)).N
		after.Seats[seat].Name = game.Fit(after.Seats[seat].Name, 2*widestTitle)
	}
	for _, outcome := range accepted {
		event, mover := outcome.Event, outcome.Event.Seat
		if event.AddedBy != nil {
			mover = *event.AddedBy
		}
		if after.Now = max(after.Now, event.Time); event.Kind != match.Wake && (!after.Holds(event.Seat) || !after.Holds(mover)) {
			return impossible("it accepted an event for a seat that is not there")
		} else if event.Kind == match.Move || event.AddedBy != nil {
			after.Seats[mover].N = max(after.Seats[mover].N, event.N)
		}
		if err := verifyEffects(after, outcome.Effects); err != nil {
			return err
		}
	}
	after.Room = after.Room && after.Result == nil
	return verifyResult(after)
}

func verifyResult(status *match.Status) error {
	if status.Result == nil {
		return nil
	}
	size := len(status.Result.Text)
	for _, score := range status.Result.Scores {
		if size += 1 + len(score.Name); !status.Holds(score.Seat) {
			return impossible("it gave a score to a seat that is not there")
		}
	}
	if size > largestResult || len(status.Result.Scores) > 2*mostSeats {
		return tooLarge("a result can have at most %d scores and %d KiB", 2*mostSeats, largestResult>>10)
	}
	return nil
}

func verifyEffects(status *match.Status, effects match.Effects) error {
	size := 0
	for _, mail := range effects.Mail {
		if size += len(mail.Text) + len(mail.Data); mail.To != game.Spectator && !status.Holds(mail.To) {
			return impossible("it sent mail to a seat that is not there")
		}
	}
	if size > largestMail || max(len(effects.Mail), len(effects.Dismissed), len(effects.Hurried)) > mostMail {
		return tooLarge("one event can send at most %d pieces of mail, with %d KiB in all", mostMail, largestMail>>10)
	}
	for _, dismissal := range effects.Dismissed {
		if !status.Seat(dismissal.Seat).Dismissed {
			return impossible("it dismissed a seat, and kept it")
		}
	}
	return nil
}

func verifyReplay(before match.Status, events []match.Event, got, reply *runner.Reply) error {
	failed := reply.Fault != nil || reply.Refusal != ""
	if len(got.Outcomes) > len(events) || !failed && len(got.Outcomes) < len(events) {
		return impossible("it replayed %d events of %d", len(got.Outcomes), len(events))
	}
	for i, outcome := range got.Outcomes {
		reply.Outcomes = append(reply.Outcomes, runner.Outcome{Event: events[i], Effects: outcome.Effects})
	}
	if failed {
		// The match is of no more use, but its count of events says which one failed.
		reply.Outcomes, reply.Status = nil, &before
		reply.Status.Events += int64(len(got.Outcomes))
		return nil
	}
	reply.Status = got.Status
	return verifyStatus(before, got.Status, reply.Outcomes)
}

// verifyStep checks the reply to an Apply or an Advance.
func verifyStep(before match.Status, request *runner.Request, got, reply *runner.Reply) error {
	reply.Status = got.Status
	if len(got.Outcomes) == 0 && request.Advance != nil && reply.Refusal == "" {
		if got.Status != nil && got.Status.IsDue && got.Status.Due <= *request.Advance {
			return impossible("it did not play what was due")
		}
		return verifyUnchanged(before, got.Status)
	}
	if len(got.Outcomes) != 1 {
		return impossible("it played %d events at once", len(got.Outcomes))
	}
	outcome := got.Outcomes[0]
	event, err := playedEvent(before, request, outcome.Event)
	if err != nil {
		return err
	}
	if reply.Refusal != "" {
		reply.Outcomes = []runner.Outcome{{Event: event}}
		return verifyUnchanged(before, got.Status)
	}
	if event.Kind == match.Move {
		if event.Move, err = compact(event.Move); err != nil {
			return err
		}
	}
	reply.Outcomes = []runner.Outcome{{Event: event, Effects: outcome.Effects}}
	if err := verifyStatus(before, got.Status, reply.Outcomes); err != nil {
		return err
	}
	reply.Outcomes[0].Event.Draws, reply.Outcomes[0].Event.Result = max(outcome.Event.Draws, 0), got.Status.Result
	return nil
}

// verifyUnchanged checks a status after no event. Only what is due may have changed.
func verifyUnchanged(before match.Status, after *match.Status) error {
	if err := verifyStatus(before, after, nil); err != nil {
		return err
	}
	if len(after.Seats) != len(before.Seats) || (after.Result == nil) != (before.Result == nil) {
		return impossible("its table changed with no event")
	}
	return nil
}

// playedEvent returns the event for the record: the one that was asked for, or one of the few that
// the game's side may choose.
func playedEvent(before match.Status, request *runner.Request, claimed match.Event) (event match.Event, err error) {
	switch {
	case request.Apply != nil:
		event = *request.Apply
		if event.Kind == match.Move && claimed.Kind == match.Join && !before.Begun { // A host has added a computer.
			host := event
			event = before.ComputerJoin(host.Time)
			event.N, event.AddedBy = host.N, &host.Seat
		}
	case claimed.Kind == match.Wake:
		event = match.Event{Kind: match.Wake, Time: *request.Advance}
	case claimed.Kind == match.Timeout && before.Holds(claimed.Seat):
		event = match.Event{Kind: match.Timeout, Time: *request.Advance, Seat: claimed.Seat}
	case claimed.Kind == match.Move && before.Holds(claimed.Seat):
		event = match.Event{Kind: match.Move, Time: *request.Advance, Seat: claimed.Seat, Computer: true}
		event.Move, err = verifyMove(claimed.Move)
	default:
		err = impossible("it made up an event")
	}
	event.Time = max(event.Time, before.Now)
	return event, err
}
