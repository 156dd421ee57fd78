package dungeon

import (
	"bytes"
	"os"
	"testing"

	"github.com/universe/universe/internal/engine/runner"
)

// These records were played by scripted heroes under the version of the rules in their names. Never make
// them again: if one fails, the change needs a new rules version.
func TestOldRecordsReplay(t *testing.T) {
	g := runner.Compiled(Game)
	for _, name := range []string{"testdata/rooms-v1.jsonl", "testdata/grid-v1.jsonl", "testdata/rooms-v2.jsonl", "testdata/grid-v2.jsonl"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := runner.Read(runner.List{g}, bytes.NewReader(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if file.End.Result == nil {
			t.Errorf("%s does not replay to its end", name)
		}
	}
}
