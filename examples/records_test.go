package examples

import (
	"bytes"
	"os"
	"testing"

	"github.com/universe/universe/examples/cycles"
	"github.com/universe/universe/examples/stopwatch"
	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/engine/runner"
)

// A release wrote these records, those of the race and tic-tac-toe before they declared their
// seating. In the race, riders steer and leave before it has begun.
func TestReleasedRecordsReplay(t *testing.T) {
	games := runner.List{runner.Compiled(cycles.Game), runner.Compiled(tictactoe.Game), runner.Compiled(stopwatch.Game)}
	for _, path := range []string{"cycles/testdata/v1.jsonl", "stopwatch/testdata/v1.jsonl", "tictactoe/testdata/v1-given-up.jsonl", "tictactoe/testdata/v1-won.jsonl"} {
		record, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if file, err := runner.Read(games, bytes.NewReader(record)); err != nil || file.End.Result == nil {
			t.Errorf("%s does not replay to its recorded result: %v", path, err)
		}
	}
}
