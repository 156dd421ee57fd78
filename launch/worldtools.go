package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/doctor"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/bots"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/internal/world/review"
)

// This file has the world's commands other than playing.

type replayCommand struct {
	File string `arg:"" help:"A record, or a console Ludo save. With --json, - is standard input."`
	JSON bool   `name:"json" help:"Print the last spectator view instead."`
}

func (c *replayCommand) Run(p program) error {
	if c.JSON {
		return c.printLastView(p)
	}
	var record review.Record
	err := withFile(c.File, func(content io.Reader) (_ string, err error) {
		record, err = review.Read(p.allGames(), content)
		return record.Warning, err
	})
	if err != nil {
		return err
	}
	return p.inTerminal(home.Config{}, func(ctx context.Context, config home.Config) (string, error) {
		return home.Replay(ctx, config, record)
	})
}

func (c *replayCommand) printLastView(p program) error {
	var file runner.File
	err := withFile(c.File, func(content io.Reader) (_ string, err error) {
		file, err = runner.Copy(io.Discard, p.allGames(), content)
		return file.Warning, err
	})
	if err != nil {
		return err
	}
	out := plaintext.JSONWriter(os.Stdout)
	_, err = fmt.Fprintf(out, "%s\n", file.LastView)
	return errors.Join(err, out.Close())
}

type botsCommand struct {
	Address    string        `arg:"" help:"The universe's address."`
	Game       string        `placeholder:"GAME" help:"The game to play."`
	Table      string        `placeholder:"NAME" help:"The table, which is opened if need be (default: the public ones)."`
	Count      int           `default:"1" placeholder:"N" help:"How many bots (default: ${default})."`
	Set        []string      `placeholder:"KEY=VALUE" sep:"none" help:"A setting of the game. May be repeated."`
	Name       string        `default:"Bot" env:"WORLD_BOT_NAME" help:"What the bots are called."`
	Password   string        `placeholder:"WORD" help:"The universe's password."`
	Pause      time.Duration `default:"125ms" help:"How long a bot takes over each move."`
	Again      bool          `help:"Play again after each game, until stopped."`
	Tournament bool          `help:"Ask for no table, but wait for a tournament and play it, as the same players each time."`
}

const mostBots = 10_000

func (c *botsCommand) Run(p program) error {
	if c.Count < 1 || c.Count > mostBots {
		return fmt.Errorf("--count must be from 1 to %d", mostBots)
	}
	address, err := link.ParseAddress(c.Address)
	if err != nil {
		return err
	}
	given, err := settings.Parse(c.Set)
	if err != nil {
		return err
	}
	return bots.Run(p.ctx, bots.Config{
		Dial: address.Dial, Name: c.Name, Password: c.Password, Games: p.allGames(), Game: c.Game, Table: c.Table,
		Settings: given, Count: c.Count, Pause: c.Pause, Again: c.Again, Out: os.Stdout,
		Tournament: c.Tournament, TokenFolder: filepath.Join(p.dataFolder(), "bots"),
	})
}

type doctorCommand struct {
	Address string `arg:"" optional:"" help:"The universe's address (default: those nearby)."`
}

func (c *doctorCommand) Run(p program) error {
	return doctor.Run(p.ctx, os.Stdout, c.Address, doctor.World{Release: releaseName(), Games: p.games.Names()})
}
