package tictactoe

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/kit/scaffold"
)

var snippet = regexp.MustCompile("(?s)```(?:go|markdown)(.*?)\n(.*?)```")

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// tutorialFiles returns the files that a student has after typing in every snippet.
func tutorialFiles(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, found := range snippet.FindAllStringSubmatch(read(t, "../../docs/tutorial.md"), -1) {
		files[strings.TrimSpace(found[1])] += found[2] + "\n"
	}
	return files
}

func TestTheTutorialBuildsExactlyThisGame(t *testing.T) {
	files, source := tutorialFiles(t), read(t, "tictactoe.go")
	if lines := strings.Count(source, "\n"); lines >= 100 {
		t.Errorf("the game has grown to %d lines", lines)
	}
	declarations := func(file string) []string {
		_, body, _ := strings.Cut(file, "\n)\n\n") // after the imports
		return strings.Split(strings.TrimSpace(body), "\n\n")
	}
	taught := append(declarations(files["rules.go"]), declarations(files["screen.go"])...)
	for _, declaration := range taught {
		if !strings.Contains(source, declaration) {
			t.Errorf("the tutorial has this, and the game does not:\n%s", declaration)
		}
	}
	if len(taught) != len(declarations(source)) || files["rules_test.go"] != read(t, "tictactoe_test.go")+"\n" {
		t.Error("the tutorial leaves out part of the game, or has other tests")
	}
}

func TestFollowingTheTutorialGivesAGameThatPassesItsTests(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "tictactoe")
	if err := scaffold.New(io.Discard, folder, ""); err != nil {
		t.Fatal(err)
	}
	for name, content := range tutorialFiles(t) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
			t.Fatalf("each snippet must name its file: %v", err)
		}
	}
	test := exec.Command("go", "test", "-trimpath", "-v", ".")
	test.Dir, test.Env = folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if output, err := test.CombinedOutput(); err != nil || !strings.Contains(string(output), "PASS: TestThreeInALineWin") {
		t.Errorf("%v\n%s", err, output)
	}
}
