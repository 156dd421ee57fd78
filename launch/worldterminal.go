package launch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/screen/display"
)

// stuckAfter is how long a world may take to end when it is told to.
const stuckAfter = 5 * time.Second

// inTerminal runs a world in this process's terminal, and restores that however it ends.
func (p program) inTerminal(runWorld func(context.Context, display.Display) (farewell string, err error)) error {
	// Libraries write to the standard logger, which would scribble on the screen.
	slog.SetDefault(slog.New(slog.DiscardHandler))
	terminal, err := display.Open()
	if errors.Is(err, display.ErrNoTerminal) {
		return fmt.Errorf("%w; `world bots` and `world replay --json` work without one", err)
	} else if err != nil {
		return err
	}
	defer terminal.Close()

	var farewell string
	ended := make(chan error, 1)
	go func() {
		var err error
		farewell, err = runWorld(p.ctx, terminal)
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
	if farewell != "" {
		fmt.Fprintln(os.Stdout, plaintext.Lines(farewell))
	}
	return err
}
