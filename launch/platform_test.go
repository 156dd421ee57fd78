package launch

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/testing/testenv"
)

// This test needs no terminal and no signals, so CI also runs it on the Windows build.
func TestBotsAndTheDoctorUseARealUniverse(t *testing.T) {
	world := testenv.Build(t, "./cmd/world")
	expect := func(want, input string, words ...string) {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		command := exec.CommandContext(ctx, world, words...)
		command.Env, command.Stdin = testenv.Environment(t), strings.NewReader(input)
		if output, err := command.CombinedOutput(); !strings.Contains(string(output), want) {
			t.Fatalf("%v gives %v, and does not say %q:\n%s", words, err, want, output)
		}
	}
	server := testenv.StartUniverse(t, "--max-rate", "0", "--name", "Zoë's room")
	expect("Zoë's room answered", "", "doctor", server.Address)
	expect("Bot", "", "bots", server.Address, "--game", "war", "--table", "nul", "--count", "2", "--pause", "0s")
	server.Kill()
	expect("refused the connection", "", "doctor", server.Address)

	record, _, _ := universeSays(t, "", "export", "nul", "--data", server.Data)
	if !strings.Contains(record, `"result"`) {
		t.Fatalf("the game's end was not kept:\n%s", record)
	}
	expect(`"name":"Bot 2"`, record, "replay", "-", "--json")
}
