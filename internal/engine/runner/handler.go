package runner

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
)

// Handler is the game's side of an [Instance]: it answers requests by calling the game's
// own functions. It turns a panic into a fault, but it has no deadline.
type Handler struct {
	Game *anygame.Game

	match  *match.Match
	status match.Status
	screen anygame.Screen
	canvas *game.Canvas
}

// Handle answers a request.
func (h *Handler) Handle(request *Request, reply *Reply) {
	defer func() {
		if value := recover(); value != nil {
			*reply = Reply{Fault: newFault(Panicked, fmt.Sprint(value), string(debug.Stack()))}
		}
	}()
	err := h.dispatch(request, reply)
	if h.match != nil && request.Views == nil {
		h.status = h.match.Status()
		reply.Status = &h.status
	}
	if panicked, ok := errors.AsType[*match.Panic](err); ok {
		reply.Fault = newFault(Panicked, panicked.Value, panicked.Stack)
	} else if fault, ok := errors.AsType[*Fault](err); ok {
		reply.Fault = fault
	} else if err != nil {
		reply.Refusal = match.Refusal(cmp.Or(err.Error(), "the rules refuse that"))
	}
}

func (h *Handler) dispatch(r *Request, reply *Reply) (err error) {
	switch g := h.Game; {
	case r.Open != nil:
		return h.open(match.New, *r.Open, reply)
	case r.Reopen != nil:
		return h.open(match.Restart, *r.Reopen, reply)
	case r.Apply != nil:
		if err := h.apply(*r.Apply, reply); err != nil {
			return err
		}
		return h.views(r.ThenViews, reply)
	case r.Replay != nil:
		return h.replay(r.Replay, reply)
	case r.Advance != nil:
		event, err := h.match.Next(*r.Advance, rand.New(rand.NewPCG(r.Seed, 0)))
		if event == nil {
			return err
		}
		return h.apply(*event, reply)
	case r.Views != nil:
		return h.views(r.Views, reply)
	case r.State:
		reply.Text = string(h.match.Describe())
	case r.Screen != nil:
		return h.callScreen(r.Screen, reply)
	case r.Computer != nil && g.HasComputer:
		reply.Move, err = g.Computer(r.Computer.View, r.Computer.Seat, rand.New(rand.NewPCG(r.Seed, 0)))
	case r.Progress != nil && g.Progress != nil:
		reply.Gauges = g.Progress(r.Progress)
	case r.Import != nil && g.HasImporter && g.Importer.Recognises(r.Import):
		saved, err := g.Importer.Read(r.Import)
		reply.Saved = &saved
		return err
	case r.Default != nil:
		reply.Text = h.setting(r.Default.Setting).DefaultFrom(maps.Clone(r.Default.Earlier))
	case r.CheckFile != nil:
		return h.setting(r.CheckFile.Setting).File(r.CheckFile.Content)
	}
	return err
}

func (h *Handler) setting(name string) game.Setting {
	setting, _ := settings.Find(slices.Concat(h.Game.Settings, h.Game.Preferences), name)
	return setting
}

func (h *Handler) open(start func(*anygame.Game, match.Header) (*match.Match, error), header match.Header, reply *Reply) error {
	header.Settings = maps.Clone(header.Settings)
	m, err := start(h.Game, header)
	if err == nil {
		h.match, reply.Header = m, new(m.Header())
	}
	return err
}

// apply plays an event. A refused event is not recorded, so a handler that changes the state
// and then refuses would leave a state that no replay leads to. That is a fault.
func (h *Handler) apply(event match.Event, reply *Reply) (err error) {
	reply.Outcomes = []Outcome{{Event: event}}
	outcome := &reply.Outcomes[0]
	var before uint64
	checked := h.Game.CheckRefusals && event.Kind != match.Wake // which the rules cannot refuse
	if checked {
		before = h.match.Fingerprint()
	}
	if outcome.Effects, err = h.match.Apply(&outcome.Event); err == nil || !checked {
		return err
	}
	if _, panicked := errors.AsType[*match.Panic](err); !panicked && h.match.Fingerprint() != before {
		return &Fault{Kind: ChangedAndRefused, Message: err.Error()}
	}
	return err
}

func (h *Handler) replay(events []match.Event, reply *Reply) error {
	reply.Outcomes = make([]Outcome, 0, len(events))
	for _, event := range events {
		effects, err := h.match.Replay(event)
		if err != nil {
			return err
		}
		reply.Outcomes = append(reply.Outcomes, Outcome{event, effects})
	}
	return nil
}

func (h *Handler) views(seats []game.Seat, reply *Reply) error {
	for _, seat := range seats {
		view, err := h.match.View(seat)
		if err != nil {
			return err
		}
		reply.Views = append(reply.Views, view)
	}
	return nil
}

func (h *Handler) callScreen(r *ScreenRequest, reply *Reply) (err error) {
	if h.screen == nil {
		h.screen = h.Game.NewScreen()
	}
	context := h.screen.Context()
	*context = r.Context
	context.Preferences = maps.Clone(context.Preferences)
	switch {
	case r.Update != nil:
		err = h.screen.Update(r.Update)
	case r.Key != nil:
		reply.Move = h.screen.Key(*r.Key)
	case r.Click != nil:
		reply.Move = h.screen.Click(r.Click.X, r.Click.Y)
	case r.Tick:
		reply.Move = h.screen.Tick()
	case r.Mail != nil:
		reply.Move = h.screen.Mail(r.Mail)
	case r.Controls:
		reply.Controls = h.screen.Controls()
	case r.MyTurn:
		reply.MyTurn = h.screen.MyTurn()
	case r.Draw != nil:
		reply.Canvas = h.blankCanvas(*r.Draw)
		h.screen.Draw(reply.Canvas)
		if r.Describe {
			reply.Text = h.screen.Describe()
		}
		if r.ThenControls {
			reply.Controls = h.screen.Controls()
		}
	}
	reply.CopyContext(context)
	return err
}

func (h *Handler) blankCanvas(size Point) *game.Canvas {
	if h.canvas != nil {
		if width, height := h.canvas.Size(); size == (Point{width, height}) {
			h.canvas.Fill(game.Style{})
			return h.canvas
		}
	}
	h.canvas = game.NewCanvas(size.X, size.Y)
	return h.canvas
}
