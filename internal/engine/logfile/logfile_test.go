package logfile

import (
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
)

func TestTheWorldsLogIsReadableAndBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "world.log")
	log := slog.New(slog.NewTextHandler(File(path), nil))
	for _, size := range []int{1, 3, 1, 1, 1, 1} {
		log.Error(strings.Repeat("x", size*largestLog/2))
	}
	log.Error("failed", "stack", "main.move()\n\t"+`C:\new\rules.go:42`)

	files, _ := filepath.Glob(path + "*")
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Size() > largestLog || len(files) != 2 {
			t.Errorf("%s, one of %d files, is too large (%v)", file, len(files), err)
		}
	}
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), "main.move()\n\t\t"+`C:\new\rules.go:42`) {
		t.Errorf("the log ends with %q", text[max(len(text)-200, 0):])
	}
}

func TestALogThatIsNotReadHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		queue := NewQueue(writer)
		for range 5000 {
			_, _ = queue.Write([]byte("line\n")) // if this waited, the bubble would deadlock
		}
		go func() {
			queue.Close()
			_ = writer.Close()
		}()
		if text, _ := io.ReadAll(reader); !strings.Contains(string(text), "log lines were dropped") {
			t.Errorf("nothing says that lines were lost in %d bytes", len(text))
		}
	})
}
