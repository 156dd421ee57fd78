package tournaments

import (
	"maps"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/universe/tournament"
)

// These rows come before the game's own settings, whose names have no spaces and so cannot clash.
var (
	format = game.Setting{
		Name: "play as", Default: "league", Choices: []string{"league", "knock-out"},
		Help: "In a league everybody plays every round. In a knock-out only the winner of each table goes on.",
	}
	length = game.Setting{Name: "league rounds", Default: "3", Min: 1, Max: tournament.MostRounds, Help: "How many rounds a league has."}
	runOn  = game.Setting{Name: "run on", Default: "off", Choices: []string{"off", "on"}, Help: "Each round starts by itself, instead of waiting for you."}
	entry  = game.Setting{
		Name: "open to", Default: string(tournament.Everyone),
		Choices: []string{string(tournament.Everyone), string(tournament.People), string(tournament.Programs)},
		Help:    "Who takes part, of those who are connected. A program is a world that has said that it is a bot.",
	}
	patience = game.Setting{
		Name: "seconds to stall", Default: "60", Min: 5, Max: 3600, Advanced: true,
		Help: "A game in which nobody moves for this long is ended, and whoever held it up forfeits.",
	}
	timeLimit = game.Setting{
		Name: "minutes a round", Default: "any", Choices: []string{"any"}, Min: 1, Max: 600, Advanced: true,
		Help: "A game that is still going after this long is a draw.",
	}
	rows = []game.Setting{format, length, runOn, entry, patience, timeLimit}
)

func (p *Page) start() { p.ChooseGame("New tournament", p.askOptions) }

// askOptions remembers the form, so that after a refusal the teacher need not fill it in again.
func (p *Page) askOptions(g *runner.Game) {
	given, asked := p.given[g.Name]
	if !asked {
		given = settings.ForClass(g.Settings)
	}
	declared := slices.DeleteFunc(slices.Concat(rows, g.Settings), func(s game.Setting) bool { return s.Name == settings.Seed })
	form := forms.New("Start round 1", declared, given)
	forms.Open(p.Loop, "New tournament: "+g.Title, form, func() {
		if p.given == nil {
			p.given = map[string]map[string]string{}
		}
		p.given[g.Name] = form.Changed()
		chosen := options(g, form.Values(), form.Changed())
		p.Order(func() (string, error) { return "", p.Director.Start(chosen) })
	})
}

func options(g *runner.Game, values game.Settings, changed map[string]string) tournament.Options {
	maps.DeleteFunc(changed, func(name, _ string) bool {
		_, isOurs := settings.Find(rows, name)
		return isOurs
	})
	o := tournament.Options{
		Game: g.Name, Settings: changed, Entry: tournament.Entry(values[entry.Name]), RunOn: values.On(runOn.Name),
		Patience: time.Duration(values.Int(patience.Name)) * time.Second, TimeLimit: time.Duration(values.Int(timeLimit.Name)) * time.Minute,
	}
	if values[format.Name] == format.Default {
		o.Rounds = values.Int(length.Name)
	}
	return o
}
