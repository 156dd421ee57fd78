package launch

import (
	"context"
	"fmt"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/kit/try"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/home"
)

type tryCommand struct {
	Path    string   `arg:"" optional:"" default:"." help:"The game's folder, or its packed file (default: this folder)."`
	Players *int     `placeholder:"N" help:"How many people sit down (default: as many as the game needs)."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"A setting of the game. May be repeated."`
}

func (c *tryCommand) Run(p program) error {
	source, err := try.Find(c.Path)
	if err != nil {
		return err
	}
	var options try.Options
	if c.Players != nil {
		if options.Players = *c.Players; options.Players < 1 || options.Players > try.MostPlayers {
			return fmt.Errorf("--players must be from 1 to %d", try.MostPlayers)
		}
	}
	if options.Settings, err = settings.Parse(c.Set); err != nil {
		return err
	}
	return p.inTerminal(home.Config{}, func(ctx context.Context, config home.Config) (string, error) {
		loop := ui.NewLoop(config.Display)
		home.UseStoredTheme(loop, config.Preferences)
		return "", loop.Run(ctx, func() { try.Follow(loop, source, options) })
	})
}
