package launch

import (
	"errors"
	"os/user"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/internal/world/home/profile"
)

// World runs the player's command line, offering some games. It returns when the command
// is done, or exits with an error.
func World(games ...Game) {
	run("world", "Plays games alone or with others. `world` opens the menu, and `world ADDRESS` joins a universe.", new(worldCommands), games)
}

type worldCommands struct {
	Version kong.VersionFlag `help:"Show the version." env:"-"`

	Play   playCommand   `cmd:"" default:"withargs" help:"Open the menu, or join the universe at an address. This is what happens with no command."`
	Try    tryCommand    `cmd:"" help:"Play a game that you are writing. It is reloaded when you save a file."`
	Replay replayCommand `cmd:"" help:"Review a saved game."`
	Bots   botsCommand   `cmd:"" help:"Join computer players to a universe."`
	Doctor doctorCommand `cmd:"" help:"Find out why a universe cannot be joined."`
}

type playCommand struct {
	Address  string   `arg:"" optional:"" help:"A universe's address, like lab-3 or 10.0.0.7:4560."`
	Name     string   `placeholder:"NAME" help:"Your name."`
	Code     string   `placeholder:"CODE" help:"Your return code, to be the same player as on another machine."`
	Password string   `placeholder:"WORD" help:"The universe's password. Host asks your friends for it too."`
	Game     string   `placeholder:"GAME" help:"Go straight to a table of this game."`
	Table    string   `placeholder:"NAME" help:"Go straight to this table. With --game, it is opened if need be."`
	Set      []string `placeholder:"KEY=VALUE" sep:"none" help:"A setting of the game. May be repeated."`
	Watch    bool     `help:"Watch the table instead of sitting down."`
	Private  bool     `help:"Open a table that the lobby does not list. Friends give its code as their --table."`
	Listen   string   `placeholder:"ADDR" help:"Where Host lets friends in (default: port 4560, or the next that is free)."`
}

// Run plays until the person quits.
func (c *playCommand) Run(p program) error {
	config, err := c.config(p)
	if err != nil {
		return err
	}
	if config.Profile, err = profile.Open(filepath.Join(p.dataFolder(), "profiles"), config.Start.Name); err != nil {
		return err
	}
	defer config.Profile.Close()
	return p.inTerminal(config, home.Run)
}

// config checks the command line, before the terminal is taken over.
func (c *playCommand) config(p program) (home.Config, error) {
	config := home.Config{
		UsualName: usualName(), Locals: c.locals(p), Search: discovery.Search,
		Dial: func(address link.Address) link.Dialer { return address.Dial },
		Start: world.Start{
			Name: strings.TrimSpace(c.Name), Code: strings.TrimSpace(c.Code), Password: c.Password,
			Game: strings.ToLower(strings.TrimSpace(c.Game)), Table: strings.TrimSpace(c.Table), Watch: c.Watch, Private: c.Private,
		},
	}
	start := &config.Start
	if c.Address != "" {
		address, err := link.ParseAddress(c.Address)
		if err != nil {
			return config, err
		}
		config.Address = &address
	}
	switch {
	case start.Code != "" && (start.Name == "" || config.Address == nil):
		return config, errors.New("--code needs --name and an address, like: world lab-3 --name Ann --code " + start.Code)
	case len(c.Set) > 0 && start.Game == "":
		return config, errors.New("--set needs --game")
	case start.Private && (start.Game == "" || config.Address == nil):
		return config, errors.New("--private needs --game and an address")
	case start.Watch && start.Game == "" && start.Table == "":
		return config, errors.New("--watch needs --game or --table")
	case start.Game == "":
		return config, nil
	}
	var err error
	if start.Settings, err = settings.Parse(c.Set); err != nil {
		return config, err
	}
	switch g, err := p.games.Find(start.Game); {
	case err == nil:
		_, err = settings.Resolve(g.Settings, start.Settings)
		return config, err
	case config.Address == nil:
		return config, err
	}
	// That universe may have the game, and the world will then say how else to join.
	return config, nil
}

// usualName is the account's, for somebody who plays alone and has given no other.
func usualName() string {
	account, err := user.Current()
	if err != nil {
		return "Player"
	}
	// Windows puts the machine's name first.
	name := []rune(account.Username[strings.LastIndex(account.Username, `\`)+1:])
	if len(name) == 0 || len(name) > 20 || string(name) == "root" {
		return "Player"
	}
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}
