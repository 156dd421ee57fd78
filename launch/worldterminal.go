package launch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/universe/universe/internal/engine/logfile"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/internal/world/home/profile"
)

// stuckAfter is how long a world may take to end when it is told to.
const stuckAfter = 5 * time.Second

// inTerminal runs a world in this process's terminal, and restores that however it ends.
func (p program) inTerminal(config home.Config, runWorld func(context.Context, home.Config) (farewell string, err error)) error {
	config.Games, config.Preferences = p.games, profile.LoadPreferences(filepath.Join(p.configFolder(), "preferences.toml"))
	config.Packed = p.allGames().Packed
	config.LogFile = filepath.Join(p.dataFolder(), "world.log")
	config.Log = slog.New(slog.NewTextHandler(logfile.File(config.LogFile), &slog.HandlerOptions{Level: slog.LevelWarn}))
	// Libraries write to the default logger, which must not reach the screen.
	slog.SetDefault(config.Log)
	terminal, err := display.Open()
	switch {
	case errors.Is(err, display.ErrNoTerminal) && os.Getenv("MSYSTEM") != "": // Git Bash's window may give only pipes
		return fmt.Errorf("%w; in Git Bash, put `winpty` before the command, or use Windows Terminal or PowerShell", err)
	case errors.Is(err, display.ErrNoTerminal):
		return fmt.Errorf("%w; `world bots` and `world replay --json` work without one", err)
	case err != nil:
		return err
	}
	defer terminal.Close()
	config.Display = terminal
	stopLogging := logPrinting(config.Log)
	defer stopLogging()

	var farewell string
	ended := make(chan error, 1)
	go func() {
		var err error
		farewell, err = runWorld(p.ctx, config)
		ended <- err
	}()
	select {
	case err = <-ended:
		ended <- err
	case <-p.ctx.Done():
	case <-terminal.Interrupted():
	}
	select {
	case err = <-ended:
	case <-time.After(stuckAfter):
		return errors.New("the world was stuck, most likely in a loop in the game's screen; every move is saved")
	}
	terminal.Close()
	if stopLogging() {
		fmt.Printf("What the game printed is in %s.\n", config.LogFile)
	}
	if farewell != "" {
		fmt.Fprintln(os.Stdout, plaintext.Lines(farewell))
	}
	return err
}
