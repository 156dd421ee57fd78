package launch

import (
	"bufio"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// longestPrinted is in bytes. A longer line is logged in parts.
const longestPrinted = 4096

// logPrinting keeps a game's fmt.Println from wrecking the screen: what the program writes
// to its terminal becomes lines in a log. Call it after the display is open. Its result undoes
// it, and reports whether anything was printed. That may be called more than once.
func logPrinting(log *slog.Logger) (stop func() bool) {
	reader, writer, err := os.Pipe()
	if err != nil {
		log.Warn("printed text may spoil the screen", "error", err)
		return func() bool { return false }
	}
	var undo []func()
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if term.IsTerminal(int((*stream).Fd())) { // One that was sent to a file stays there.
			undo = append(undo, redirect(stream, writer))
		}
	}
	var printed atomic.Bool
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		defer func() { _ = reader.Close() }()
		for lines := bufio.NewReaderSize(reader, longestPrinted); ; {
			line, _, err := lines.ReadLine()
			if err != nil {
				return
			}
			printed.Store(true)
			log.Warn("a game printed", "text", string(line))
		}
	}()
	return sync.OnceValue(func() bool {
		for _, restore := range undo {
			restore()
		}
		_ = writer.Close()
		select {
		case <-drained:
		case <-time.After(time.Second): // a process that the game started still has the pipe
		}
		return printed.Load()
	})
}
