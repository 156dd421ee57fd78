package launch

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
)

// This test needs no terminal and no signals, so CI also runs it on the Windows build.
func TestBotsAndTheDoctorUseARealUniverse(t *testing.T) {
	expect := func(want, input string, words ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), testenv.Build(t, "./cmd/world"), words...)
		command.Env, command.Stdin = testenv.Environment(t), strings.NewReader(input)
		if output, err := command.CombinedOutput(); !strings.Contains(string(output), want) {
			t.Fatalf("%v gives %v, and does not say %q:\n%s", words, err, want, output)
		}
	}
	server := testenv.StartUniverse(t, "--max-rate", "0", "--name", "Zoë's room")
	expect("Zoë's room answered", "", "doctor", server.Address)
	expect("Bot", "", "bots", server.Address, "--game", "war", "--set", "rules=sample", "--table", "nul", "--count", "2", "--pause", "0s")
	server.Kill()
	expect("refused the connection", "", "doctor", server.Address)

	record, _, _ := universeSays(t, "", "export", "nul", "--data", server.Data)
	if !strings.Contains(record, `"result"`) {
		t.Fatalf("the game's end was not kept:\n%s", record)
	}
	expect(`"result"`, record, "replay", "-", "--json")
}
