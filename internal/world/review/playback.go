package review

import (
	"bufio"
	"encoding/json"
	"fmt"
	"sort"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// playback gives the view of any seat at any point of a record. A position counts the
// events that have happened, from 0 to their number.
//
// Rules only run forwards, so going back means reading and replaying from the start. That
// is done a little at a time. The moments just before the wanted position are kept, so that
// further steps back need no replay. Its memory does not depend on the record's length.
type playback struct {
	outline

	// match is nil until the first view. text is what follows its events, and next is the
	// first event of that, once it has been read.
	match *runner.Match
	text  *bufio.Reader
	next  *match.Event
	// restarted is true from starting again until the position is reached.
	restarted bool

	// seat is the one that the views and the mail's data are for.
	seat game.Seat
	// moments are the latest positions, ending with the match's. mail is the latest, in order.
	moments []moment
	mail    []sentMail
	// viewBytes and mailBytes are the sizes of those two.
	viewBytes, mailBytes int
	// skippedData is true if some mail's data was left out, being for another seat.
	skippedData bool
}

// moment is the game at one position.
type moment struct {
	time   game.Time
	result *game.Result
	// seats is how many had been given out.
	seats int
	// view is nil unless it was asked for.
	view json.RawMessage
}

type sentMail struct {
	match.Mail
	position int
}

func (m sentMail) size() int {
	const overhead = 128
	return overhead + len(m.Text) + len(m.Data)
}

const (
	// keptMoments is how many steps back need no replay, if their views fit in keptBytes.
	keptMoments = 200
	// keptBytes bounds the views, and also the mail.
	keptBytes = 512 << 10
	// longestReplay is how long the replaying may go on before keys are read again.
	longestReplay = 40 * time.Millisecond
)

// at returns the game at a position, with what a seat saw. Before it sat down, that is what
// spectators saw. If the position is far off, the view is nil: some of the events before it
// have been replayed, and the caller must ask again.
func (r *playback) at(position int, seat game.Seat) (moment, error) {
	lacksMail := seat != r.seat && r.skippedData
	if seat != r.seat {
		r.seat = seat
		r.dropViews(0)
	}
	if kept := r.kept(position); kept != nil && kept.view != nil {
		return *kept, nil
	}
	if r.match == nil || r.position() > position || lacksMail {
		if err := r.restart(); err != nil {
			return moment{}, err
		}
	}
	for began := time.Now(); time.Since(began) < longestReplay; {
		if r.position() == position || r.restarted && r.position() > position-keptMoments {
			if err := r.keepView(); err != nil {
				return moment{}, err
			}
		}
		if r.position() == position {
			r.restarted = false
			return *r.kept(position), nil
		}
		if err := r.advance(); err != nil {
			return moment{}, err
		}
	}
	return moment{}, nil
}

// gapAfter returns the game time from a position to the next, which must not be the end. The
// position is one that was just shown, or the one after that of the last call.
func (r *playback) gapAfter(position int) (game.Time, error) {
	if position > r.position() {
		if err := r.advance(); err != nil {
			return 0, err
		}
	}
	if later := r.kept(position + 1); later != nil {
		return later.time - r.kept(position).time, nil
	}
	next, err := r.peek()
	return next.Time - r.kept(position).time, err
}

// mailUpTo returns the latest mail that had been sent by a position.
func (r *playback) mailUpTo(position int) []sentMail {
	return r.mail[:sort.Search(len(r.mail), func(i int) bool { return r.mail[i].position > position })]
}

func (r *playback) close() {
	if r.match != nil {
		r.match.Close()
	}
}

func (r *playback) position() int { return int(r.match.Events) }

// kept returns the moment at a position, or nil if it is not among the latest.
func (r *playback) kept(position int) *moment {
	if r.match == nil || position > r.position() || r.position()-position >= len(r.moments) {
		return nil
	}
	return &r.moments[len(r.moments)-1-(r.position()-position)]
}

func (r *playback) restart() error {
	r.close()
	*r = playback{outline: r.outline, seat: r.seat, restarted: true, text: bufio.NewReader(r.Open())}
	_, err := readLine(r.text) // the header
	if err == nil {
		r.match, err = r.game.Reopen(r.header)
	}
	if err == nil {
		r.addMoment(match.Event{})
	}
	return err
}

func (r *playback) peek() (match.Event, error) {
	if r.next == nil {
		line, err := readLine(r.text)
		var event match.Event
		if err == nil {
			event, err = match.ParseEvent(line)
		}
		if err != nil {
			return event, fmt.Errorf("event %d: %w", r.position()+1, err)
		}
		r.next = &event
	}
	return *r.next, nil
}

// advance replays one event.
func (r *playback) advance() error {
	event, err := r.peek()
	if err != nil {
		return err
	}
	outcomes, err := r.match.Replay(event)
	if err != nil {
		return fmt.Errorf("event %d: %w", r.position()+1, err)
	}
	r.next = nil
	r.addMoment(event)
	for _, mail := range outcomes[0].Mail {
		r.addMail(sentMail{mail, r.position()})
	}
	return nil
}

func (r *playback) addMoment(event match.Event) {
	r.moments = append(r.moments, moment{time: event.Time, result: event.Result, seats: len(r.match.Seats)})
	if len(r.moments) > keptMoments {
		r.viewBytes -= len(r.moments[0].view)
		r.moments[0], r.moments = moment{}, r.moments[1:]
	}
	for seat, info := range r.match.Seats {
		if seat >= len(r.names) || r.names[seat] == "" {
			r.name(game.Seat(seat), info.Name)
		}
	}
}

func (r *playback) addMail(mail sentMail) {
	if mail.Data != nil && !mail.IsFor(r.seat) {
		r.skippedData = true
		return
	}
	for len(r.mail) > 0 && r.mailBytes+mail.size() > keptBytes {
		r.mailBytes -= r.mail[0].size()
		r.mail[0], r.mail = sentMail{}, r.mail[1:]
	}
	r.mail, r.mailBytes = append(r.mail, mail), r.mailBytes+mail.size()
}

// keepView gives the latest moment its view.
func (r *playback) keepView() (err error) {
	now, viewer := r.kept(r.position()), game.Spectator
	if now.view != nil {
		return nil
	}
	if r.match.Holds(r.seat) {
		viewer = r.seat
	}
	r.dropViews(keptBytes)
	now.view, err = r.match.View(viewer)
	r.viewBytes += len(now.view)
	return err
}

// dropViews forgets the oldest views, until the rest fit in so many bytes.
func (r *playback) dropViews(room int) {
	for i := 0; r.viewBytes > room; i++ {
		r.viewBytes -= len(r.moments[i].view)
		r.moments[i].view = nil
	}
}
