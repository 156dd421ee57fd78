package trace

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// longestLabel is in columns. A whole deck or dungeon would drown the diagram.
const longestLabel = 100

// diagram is what both kinds of drawing show. Its texts are not escaped yet.
type diagram struct {
	names map[game.Seat]string // of the seats that appear
	rows  []row
}

type row struct {
	shape shape
	seat  game.Seat // for an arrow
	label string
	// event is the number of the event that the row belongs to.
	event int
}

type shape int

const (
	toUniverse shape = iota
	toWorld
	// note lies across all the lifelines: something for everybody, or for nobody.
	note
)

// builder follows a record from event to event.
type builder struct {
	diagram
	match *runner.Match        // nil without the rules
	known map[game.Seat]string // every name so far, in the range or before it
	views bool
	// isConversation is true for the record of Racket worlds and their own server.
	isConversation bool
	event          int // the number of the one being drawn
}

func newDiagram(file runner.File, options Options) (*diagram, error) {
	b := builder{diagram: diagram{names: map[game.Seat]string{}}, known: map[game.Seat]string{}, views: options.Views}
	if b.isConversation = file.Game == runner.Conversation(); b.isConversation {
		b.views = false // only spectators get them
	}
	var err error
	if file.Game != nil {
		if b.match, err = file.Game.Reopen(file.Header); err != nil {
			return nil, err
		}
		defer b.match.Close()
	}
	for i, event := range file.Events {
		if options.To != 0 && i >= options.To {
			break
		}
		var effects match.Effects
		if b.match != nil {
			outcomes, err := b.match.Replay(event)
			if err != nil {
				return nil, fmt.Errorf("event %d: %w", i+1, err)
			}
			effects = outcomes[0].Effects
		}
		if event.Name != "" {
			b.known[event.Seat] = event.Name
		}
		if i+1 < options.From {
			continue
		}
		b.addEvent(i+1, event)
		if err := b.addAnswers(event, effects); err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
	}
	return &b.diagram, nil
}

func (b *builder) addEvent(number int, e match.Event) {
	b.event = number
	if b.isConversation && e.Kind != match.Move {
		return // the server hears of no other event
	}
	label := fmt.Sprintf("%d. %s", number, e.Kind)
	switch e.Kind {
	case match.Wake:
		b.add(note, e.Seat, fmt.Sprintf("%s at %d.%03d s", label, e.Time/game.Second, e.Time%game.Second))
	case match.Timeout:
		b.add(toWorld, e.Seat, label)
	case match.Rename:
		if e.TakesOver {
			label = "seat goes to"
		}
		b.add(toWorld, e.Seat, label+" "+e.Name)
	case match.Move:
		if b.isConversation {
			b.addDatum(number, e)
			return
		}
		if e.Computer {
			label += " by the computer"
		}
		b.add(toUniverse, e.Seat, label+" "+string(e.Move))
	default:
		b.add(toUniverse, e.Seat, label)
	}
}

// addDatum draws a move of a conversation, in which the Racket server takes the universe's place.
func (b *builder) addDatum(number int, e match.Event) {
	var d conversation.Datum
	_ = json.Unmarshal(e.Move, &d) // the rules have just read it
	way := toUniverse
	if d.From == conversation.Server {
		way = toWorld
	}
	b.add(way, e.Seat, fmt.Sprintf("%d. %s", number, d.Excerpt()))
}

func (b *builder) addAnswers(e match.Event, effects match.Effects) error {
	for _, mail := range effects.Mail {
		switch {
		case mail.To == game.Spectator:
			b.add(note, mail.To, "mail to all - "+mail.Text)
		case mail.Data == nil:
			b.add(toWorld, mail.To, "mail - "+mail.Text)
		default:
			b.add(toWorld, mail.To, "mail "+string(mail.Data))
		}
	}
	if b.views && b.match != nil {
		for seat := range game.Seat(len(b.match.Seats)) {
			dismissed := slices.ContainsFunc(effects.Dismissed, func(d match.Dismissal) bool { return d.Seat == seat })
			if b.match.Seat(seat).Present || dismissed {
				view, err := b.match.View(seat)
				if err != nil {
					return err
				}
				b.add(toWorld, seat, "view "+string(view))
			}
		}
	}
	if e.Result != nil {
		b.add(note, e.Seat, "result - "+e.Result.Text)
	}
	for _, dismissal := range effects.Dismissed {
		b.add(toWorld, dismissal.Seat, "done - "+dismissal.Reason)
	}
	return nil
}

func (b *builder) add(shape shape, seat game.Seat, label string) {
	b.rows = append(b.rows, row{shape, seat, game.Fit(label, longestLabel), b.event})
	if _, named := b.names[seat]; shape == note || named {
		return
	}
	name := b.known[seat]
	if b.match != nil {
		name = b.match.Seat(seat).Name // the rules can add a computer, with no event of its own
	}
	b.names[seat] = strings.TrimSpace(fmt.Sprintf("%s (seat %d)", game.Fit(name, longestLabel), seat))
}

// seats returns the seats that appear, from left to right.
func (d *diagram) seats() []game.Seat { return slices.Sorted(maps.Keys(d.names)) }
