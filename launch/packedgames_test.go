package launch

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/testing/testgame"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestAGameFromTheFolderIsPlayedAndItsRecordReplaysElsewhere(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "team.wasm"), testgame.File(t), 0o644); err != nil {
		t.Fatal(err)
	}
	server := testenv.StartUniverse(t, "--games", folder)
	ann := connect(t, server, protocol.Register{Name: "Ann"})
	ann.Send(protocol.List{})
	universetest.Await(ann, func(m protocol.Tables) bool { return len(m.Packed) == 1 })
	table := ann.Join(protocol.Join{Game: "faulty", Settings: protocol.Settings{"goal": "1", "computers": "1"}}).Table
	universetest.Await(ann, func(v protocol.View) bool { return v.Result != nil })
	record, _, _ := universeSays(t, "", "export", table, "--data", server.Data)

	elsewhere := testenv.Environment(t)
	for want, words := range map[string][]string{
		`"count":1`: {"world", "replay", "--json", "-"}, "view": {"universe", "trace", "--views", "-"}, "faulty-1": {"universe", "import", "-"},
	} {
		command := exec.Command(testenv.Build(t, "./cmd/"+words[0]), words[1:]...)
		command.Env, command.Stdin = elsewhere, strings.NewReader(record)
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), want) || strings.Contains(string(output), "warning") {
			t.Errorf("%v gave %v:\n%.1000s", words, err, output)
		}
	}
}
