package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
)

// MostPlayers is the number of colours.
const MostPlayers = len(board.Colours)

var onOff = []string{"on", "off"}

// Settings are Ludo's, in the order that a form shows them.
var Settings = slices.Concat([]game.Setting{
	{
		Name: "players", Default: "4", Min: 2, Max: MostPlayers,
		Help: "The game starts by itself when this many are seated.",
	},
	{
		Name: "computers", Default: "0", Max: MostPlayers,
		Help: "Computers who sit down at once. If they fill the table, you watch.",
	},
	{
		Name: "strategy", Default: strategy.Default, Choices: strategy.Names(),
		Help: "How the computers play. The strongest is expert.",
	},
	{
		Name: "rules", Default: "standard", Choices: variantNames(),
		Help: "Standard, a short game of about ten minutes, or the console Ludo's.",
	},
	{
		Name: "autoroll", Default: "on", Choices: onOff,
		Help: "Roll for a player who has no pawn on the board.",
	},
	{
		Name: "turn-seconds", Default: "30", Max: 3600,
		Help: "Time for a move when several worlds play, or 0 for no clock.",
	},
	{
		Name: "pace", Default: "800", Max: 5000,
		Help: "Milliseconds that a computer takes over a roll.",
	},
}, houseRuleSettings(), []game.Setting{
	{Name: "strategies", Help: "A strategy for each computer in turn, like: expert, random"},
	{Name: "keyboard", Help: "People who share the opener's keyboard, like: Bob, Cy"},
	{Name: "colours", Help: "The colours that players get as they join, like: blue, red"},
	{
		Name: "console-quirks", Default: "off", Choices: onOff,
		Help: "Repeat the console Ludo's accidents, as its saved games need.",
	},
})

// houseRule ties a switch to one of the engine's rules.
type houseRule struct {
	name, help string
	rule       func(*engine.Rules) *bool
	// inverted is for a rule that holds when its switch is off.
	inverted bool
}

var houseRules = []houseRule{
	{
		name: "safe-squares", help: "Nobody is captured on a start or a star.",
		rule: func(r *engine.Rules) *bool { return &r.NothingSafe }, inverted: true,
	},
	{
		name: "blockades", help: "Two pawns of a colour can be neither passed nor captured.",
		rule: func(r *engine.Rules) *bool { return &r.Blockades },
	},
	{
		name: "capture-bonus", help: "A capture earns another roll.",
		rule: func(r *engine.Rules) *bool { return &r.CaptureBonus },
	},
	{
		name: "home-bonus", help: "Bringing a pawn home earns another roll.",
		rule: func(r *engine.Rules) *bool { return &r.HomeBonus },
	},
	{
		name: "unlimited-sixes", help: "A third 6 in a row is played like any other.",
		rule: func(r *engine.Rules) *bool { return &r.UnlimitedSixes },
	},
	{
		name: "teams", help: "Opposite colours are partners. Computers take any free colours.",
		rule: func(r *engine.Rules) *bool { return &r.Teams },
	},
}

// houseRuleSettings have defaults that follow the setting "rules".
func houseRuleSettings() []game.Setting {
	var settings []game.Setting
	for _, house := range houseRules {
		settings = append(settings, game.Setting{
			Name: house.name, Help: house.help, Choices: onOff,
			DefaultFrom: func(earlier game.Settings) string {
				if *house.rule(variant(earlier)) != house.inverted {
					return "on"
				}
				return "off"
			},
		})
	}
	return append(settings, game.Setting{
		Name: "quick", Max: engine.PawnsEach,
		Help:        "End the game when anybody has this many pawns home, or 0 to play on.",
		DefaultFrom: func(earlier game.Settings) string { return strconv.Itoa(variant(earlier).Quick) },
	}, game.Setting{
		Name: "head-start", Max: engine.PawnsEach,
		Help:        "Pawns of each player that begin on the board.",
		DefaultFrom: func(earlier game.Settings) string { return strconv.Itoa(variant(earlier).HeadStart) },
	})
}

func variantNames() []string {
	var names []string
	for _, v := range engine.Variants {
		names = append(names, v.Name)
	}
	return names
}

func variant(settings game.Settings) *engine.Rules {
	rules, _ := engine.Named(settings["rules"]) // the universe has checked the name
	return &rules
}

// options are the settings, read once.
type options struct {
	rules       engine.Rules
	size        int
	autoroll    bool
	clock, pace game.Time
	strategy    string
	strategies  []string
	colours     []board.Colour
	// guests share the keyboard of the person named guestsOf, or else the opener's.
	guests   []string
	guestsOf string
}

func readOptions(settings game.Settings) (options, error) {
	o := options{
		rules: *variant(settings), size: settings.Int("players"), autoroll: settings.On("autoroll"),
		clock: game.Time(settings.Int("turn-seconds")) * game.Second, pace: game.Time(settings.Int("pace")),
		strategy: settings["strategy"],
	}
	for _, house := range houseRules {
		*house.rule(&o.rules) = settings.On(house.name) != house.inverted
	}
	o.rules.Quick, o.rules.HeadStart = settings.Int("quick"), settings.Int("head-start")
	o.rules.Quirks = settings.On("console-quirks")

	for _, typed := range words(settings["strategies"]) {
		found, err := strategy.Find(typed)
		if err != nil {
			return options{}, fmt.Errorf("strategies: %w", err)
		}
		o.strategies = append(o.strategies, found.Name)
	}
	for _, typed := range words(settings["colours"]) {
		c, err := board.ParseColour(typed)
		if err != nil {
			return options{}, fmt.Errorf("colours: %w", err)
		}
		o.colours = append(o.colours, c)
	}
	if err := o.readKeyboard(settings["keyboard"]); err != nil {
		return options{}, fmt.Errorf("keyboard: %w", err)
	}

	computers := settings.Int("computers")
	if computers > o.size {
		return options{}, fmt.Errorf("%d computers do not fit a table of %d players", computers, o.size)
	}
	if people := 1 + len(o.guests); people > 1 && people+computers > o.size {
		return options{}, fmt.Errorf("%d people at one keyboard and %d computers do not fit a table of %d players",
			people, computers, o.size)
	}
	return o, nil
}

// readKeyboard reads "Bob, Cy", or "Ann: Bob, Cy" for guests who come with Ann.
func (o *options) readKeyboard(text string) error {
	if colon := strings.LastIndex(text, ":"); colon >= 0 {
		o.guestsOf, text = strings.TrimSpace(text[:colon]), text[colon+1:]
	}
	for typed := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(typed) == "" {
			continue
		}
		name, err := guestName(typed)
		if err != nil {
			return err
		}
		o.guests = append(o.guests, name)
	}
	return nil
}

func words(list string) []string {
	return strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(list))
}
