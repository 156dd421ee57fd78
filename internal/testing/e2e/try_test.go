//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
)

func TestWorldTryBuildsReloadsAndShowsMistakesInPlace(t *testing.T) {
	m := newMachine(t)
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	m.env = append(m.env, "PATH="+os.Getenv("PATH"), "GOCACHE="+strings.TrimSpace(string(cache)), "GOPROXY=off")
	if _, problem, status := m.run(m.universe, "new", "sticks"); status != 0 {
		t.Fatal(problem)
	}
	rules := filepath.Join(m.dir, "sticks", "rules.go")
	original, err := os.ReadFile(rules)
	if err != nil {
		t.Fatal(err)
	}
	beforeTaking := func(code string) {
		edited := strings.Replace(string(original), "s.sticks -= take", code+"\n\ts.sticks -= take", 1)
		if err := os.WriteFile(rules, []byte(edited), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	beforeTaking("misspelt()")
	term := m.play("try", "sticks")
	term.Expect("undefined: misspelt")
	term.Expect("│   misspelt()")

	beforeTaking(`fmt.Println("taking", take, 1/(take-3))`)
	term.Answer("Your turn", "2")
	term.Expect("taking 2")
	term.Type("\t3")
	term.Expect("panicked at rules.go:")
	term.Answer("play on", "f")
	term.Expect("saved sticks-1.jsonl")
	term.Type("q")
	expectEnd(t, term, 0)
	if diagram, problem, _ := m.run(m.universe, "trace", "sticks/sticks-1.jsonl"); !strings.Contains(diagram, "Ann takes 2.") {
		t.Errorf("the saved game does not replay: %s%s", diagram, problem)
	}
}

func TestPrintingDoesNotReachTheScreenOfACompiledInGame(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "XDG_DATA_HOME="+m.dir)
	term := m.playWithBug("print")
	term.Answer("Your turn", "5")
	if screen := term.Expect("X"); strings.Contains(screen, "debugging") {
		t.Errorf("the screen is wrecked:\n%s", screen)
	}
	term.Type(termtest.Interrupt)
	expectEnd(t, term, 0)
	term.Expect("What the game printed is in")
	log, err := os.ReadFile(filepath.Join(m.dir, "universe-tictactoe", "world.log"))
	if err != nil || !strings.Contains(string(log), "debugging with fmt") || !strings.Contains(string(log), "debugging with println") {
		t.Errorf("the log lacks the text (%v):\n%s", err, log)
	}
}
