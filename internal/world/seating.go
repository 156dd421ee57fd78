package world

import (
	"fmt"
	"maps"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// These rows follow a game's own settings in the lobby's form. No setting has a space
// in its name, so they cannot clash.
var (
	tableNameRow = game.Setting{
		Name: "table name",
		Help: "Name the table to keep it for those who ask for it. With no name, you join others who chose the same settings.",
	}
	watchRow = game.Setting{
		Name: "only watch", Default: "off", Choices: []string{"off", "on"},
		Help: "Watch without a seat: a table of computers, say.",
	}
)

// offerGame opens the form for sitting down to a game. It starts from the defaults and
// not from the remembered settings, so that a class which just presses Enter is together.
func (l *lobby) offerGame(name string) {
	w := l.s.w
	g, err := w.games.Find(name)
	if err != nil {
		w.tell("Not in this world", l.s.lacks(name))
		return
	}
	p := &form{w: w, game: g, title: g.Title, detail: g.Summary}
	p.Form = ui.NewForm("Sit down", append(slices.Clone(g.Settings), tableNameRow, watchRow), nil)
	p.About = "Press Enter to sit with whoever chose the same settings. The last two rows name the table, or let you only watch."
	own := func(values map[string]string) map[string]string {
		maps.DeleteFunc(values, func(name, _ string) bool { return name == tableNameRow.Name || name == watchRow.Name })
		return values
	}
	p.Check = func(game.Settings) error { return g.CheckSettings(own(p.Changed())) }
	p.accepted = func() {
		values := p.Values()
		l.s.client.Join(protocol.Join{Game: g.Name, Settings: own(p.Changed()), Table: values[tableNameRow.Name], Watch: values.On(watchRow.Name)})
	}
	w.open(p)
}

func (l *lobby) offerTable(t protocol.Table) {
	s := l.s
	if _, err := s.w.games.Find(t.Game); err != nil {
		s.w.tell("Not in this world", s.lacks(t.Game))
		return
	}
	choices := seatChoices(t, s.client.Join)
	if t.Status == protocol.Over {
		choices = []choice{
			{labelReview, func() { s.review(t.Table, seatOrSpectator(t)) }},
			{"See how it ended", func() { s.client.Join(protocol.Join{Table: t.Table, Seat: t.Seat, Watch: t.Seat == nil}) }},
			{labelSave, func() { s.save(t.Table) }},
		}
	}
	s.w.choose(s.w.titleOf(t.Game)+" at "+t.Table, game.Fit(playersOf(t), 160)+"\n"+game.Fit(describe(t), 160), choices...)
}

func seatOrSpectator(t protocol.Table) game.Seat {
	if t.Seat == nil {
		return game.Spectator
	}
	return *t.Seat
}

// seatChoices returns the ways to be at an unfinished table, the likeliest first.
func seatChoices(t protocol.Table, join func(protocol.Join)) []choice {
	if t.Seat != nil {
		return []choice{{"Return to my seat", func() { join(protocol.Join{Table: t.Table, Seat: t.Seat}) }}}
	}
	var choices []choice
	for _, free := range t.Unclaimed {
		choices = append(choices, choice{fmt.Sprintf("Take the seat of %s", free.Name), func() { join(protocol.Join{Table: t.Table, Seat: &free.Seat}) }})
	}
	if t.Room {
		choices = append(choices, choice{"Sit down", func() { join(protocol.Join{Table: t.Table}) }})
	}
	return append(choices, choice{"Watch", func() { join(protocol.Join{Table: t.Table, Watch: true}) }})
}
