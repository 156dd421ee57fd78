package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/protocol"
)

func TestAPlayerIsReportedAndThenForgotten(t *testing.T) {
	server := testenv.StartUniverse(t, "--class", "7b")
	for _, name := range []string{"Ann Lee", "Bo"} {
		w := connect(t, server, protocol.Register{Name: name})
		w.Join(protocol.Join{Game: "relay", Table: "ours"})
		w.Play(`"hello"`, 1)
	}
	says := func(input, want string, words ...string) string {
		t.Helper()
		stdout, stderr, _ := universeSays(t, input, append(words, "--data", server.Data, "--class", "7b")...)
		if !strings.Contains(stdout+stderr, want) {
			t.Errorf("%v does not say %q:\n%s%s", words, want, stdout, stderr)
		}
		return stdout
	}
	says("", "relay: unfinished; 1 own move", "report", "yesterday", "to", "today")
	says("y\n", "a universe is running", "forget", "Ann Lee")
	says("y\n", "a universe is running", "forget")
	server.Kill()

	sheet := filepath.Join(t.TempDir(), "class.csv")
	says("", "Wrote", "report", "all", "--out", sheet)
	says("", "exists already", "report", "--out", sheet)
	if text, _ := os.ReadFile(sheet); !strings.Contains(string(text), ",Ann Lee,person,yes,") {
		t.Errorf("the file has\n%s", text)
	}
	says("", "nobody was forgotten", "forget", "ann", "lee")
	says("", "give --everybody", "forget", "--yes")
	says("Y\n", "Ann Lee is forgotten", "forget", "ann", "lee")
	says("", `"event":"leave","time"`, "export", "ours")
	if text := says("", "People who came: 1", "report", "all"); strings.Contains(text, "Forgotten") {
		t.Errorf("the report is\n%s", text)
	}
	says("yes\n", "The class is forgotten", "forget")
	if left, _ := filepath.Glob(filepath.Join(server.Data, classesFolder, "7b", "universe*")); left != nil {
		t.Errorf("%v is left", left)
	}
}
