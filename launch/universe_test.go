package launch

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// universeSays runs the real binary to its end, and returns its output, errors and status.
func universeSays(t *testing.T, input string, words ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.Command(testenv.Build(t, "./cmd/universe"), words...)
	command.Env, command.Stdin, command.Stdout, command.Stderr = testenv.Environment(t), strings.NewReader(input), &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

func connect(t *testing.T, server *testenv.Universe, m protocol.Register) *universetest.World {
	t.Helper()
	address, err := link.ParseAddress(server.Address)
	if err != nil {
		t.Fatal(err)
	}
	return universetest.Dial(t, address.Dial).Register(m)
}

func TestTheUniverseSaysHowToJoinAndStopsCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		server := testenv.StartUniverse(t, "--ssh-listen", "127.0.0.1:0", "--racket", "War", "--set", "rules=sample", "--racket-listen", "127.0.0.1:0")
		ann := connect(t, server, protocol.Register{Name: "Ann"})
		page, err := http.Get("http://" + server.Address + "/")
		if err != nil || page.StatusCode != http.StatusOK {
			t.Fatalf("the page gives %v, %v", page, err)
		}
		page.Body.Close()
		if status, farewell := server.Stop(signal), ann.Closed(); status != 0 || farewell != link.ErrShuttingDown { //nolint:errorlint // it must be this very error
			t.Errorf("after %v the status is %d, and the world hears %v", signal, status, farewell)
		}
		for _, want := range []string{"world " + server.Address, "ssh -p", "no password", "msg=registered player=Ann"} {
			if !strings.Contains(server.Output(), want) {
				t.Errorf("%q is not in:\n%s", want, server.Output())
			}
		}
	}
}

func TestInATerminalItShowsTheConsole(t *testing.T) {
	command := exec.Command(testenv.Build(t, "./cmd/universe"), "--listen", "127.0.0.1:0")
	command.Env = append(append(testenv.Environment(t), termtest.Colour...), "UNIVERSE_NAME=Room 5")
	terminal := termtest.Start(t, command)
	terminal.Expect("Room 5")
	terminal.Signal(syscall.SIGTERM)
	if status := terminal.Exit(); status != 0 || !terminal.Restored() {
		t.Errorf("the status is %d, and the terminal restored: %v", status, terminal.Restored())
	}
}

func TestAMistakeGetsOneSentenceWithTheWayOut(t *testing.T) {
	running := testenv.StartUniverse(t)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	const free = "--listen=127.0.0.1:0"
	for want, words := range map[string][]string{
		"is in use, perhaps by another universe; stop that, or choose another port with --listen 127.0.0.1:": {"--listen", running.Address},
		"another universe is using the folder": {free, "--data", running.Data},
		"choose another with --data":           {free, "--data", filepath.Join(file, "data")},
		"give --listen a port":                 {"--listen", "127.0.0.1:99999"},
		"needs both --tls-cert and --tls-key":  {free, "--tls-cert", file},
		"matching pair":                        {free, "--tls-cert", file, "--tls-key", file},
		`no game "chess"`:                      {free, "--racket", "chess"},
		"players must be":                      {free, "--racket", "war", "--set", "players=9"},
		"needs --racket":                       {free, "--set", "players=2"},
		"see universe --help":                  {"--colour"},
		"name the right folder":                {"export", "t"},
		`no table "t"`:                         {"export", "t", "--data", running.Data},
		"the file is empty":                    {"import", file},
		"exists already":                       {"backup", file, "--data", running.Data},
		"name the tables to delete":            {"delete"},
	} {
		stdout, stderr, status := universeSays(t, "", words...)
		if status == 0 || stdout != "" || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%v gives status %d, %q and %q; want %q", words, status, stdout, stderr, want)
		}
	}
}

func TestAGameIsExportedImportedBackedUpAndDeleted(t *testing.T) {
	server := testenv.StartUniverse(t)
	ann := connect(t, server, protocol.Register{Name: "Ann"})
	ann.Join(protocol.Join{Game: "relay", Table: "Our Game"})
	ann.Play(`"hello"`, 1)
	succeed := func(input string, words ...string) (stdout, stderr string) {
		t.Helper()
		stdout, stderr, status := universeSays(t, input, words...)
		if status != 0 {
			t.Fatalf("%v gives status %d: %s", words, status, stderr)
		}
		return stdout, stderr
	}
	record, _ := succeed("", "export", "our game", "--data", server.Data)
	elsewhere := t.TempDir()
	succeed("", "backup", filepath.Join(elsewhere, "universe.db"), "--data", server.Data)

	name, warning := succeed("\ufeff"+strings.ReplaceAll(record, "\n", "\r\n")+`{"event":"mo`, "import", "-", "--data", elsewhere)
	if again, _ := succeed("", "export", strings.TrimSpace(name), "--data", elsewhere); again != record || !strings.Contains(warning, "line 4 is cut off") {
		t.Errorf("with the warning %q, the record came back as\n%s", warning, again)
	}
	if diagram, _ := succeed(record, "trace", "-", "--text"); !strings.Contains(diagram, "hello") {
		t.Errorf("the diagram is\n%s", diagram)
	}
	succeed("", "delete", "--older-than", "1", "--data", elsewhere)
	succeed("", "delete", "Our Game", "--dry-run", "--data", elsewhere)
	succeed("", "delete", strings.TrimSpace(name), "--data", elsewhere)
	if list, _ := succeed("", "tables", "--data", elsewhere); !strings.Contains(list, "Our Game") || strings.Contains(list, strings.TrimSpace(name)) {
		t.Errorf("the tables left are\n%s", list)
	}
}

func TestNamesInAnImportedRecordStayText(t *testing.T) {
	data := t.TempDir()
	record := `{"format":1,"game":"relay","rules":1,"seed":"` + strings.Repeat("9f", 32) + `"}` + "\n" +
		`{"event":"join","time":0,"seat":0,"name":"Ann\nforged\trow` + "\u009b2J\u202e" + `"}` + "\n" +
		`{"event":"move","time":1,"seat":0,"n":1,"move":"` + "\u009b2J\u202e" + `"}` + "\n"
	if _, errs, status := universeSays(t, record, "import", "-", "--data", data); status != 0 {
		t.Fatal(errs)
	}
	tables, _, _ := universeSays(t, "", "tables", "--data", data)
	exported, _, _ := universeSays(t, "", "export", "relay-1", "--data", data)
	traced, _, _ := universeSays(t, record, "trace", "-")
	if strings.Count(tables, "\n") != 2 || strings.ContainsAny(tables+exported+traced, "\u009b\u202e") ||
		!strings.Contains(exported, `\u009b2J\u202e`) || !strings.Contains(traced, "Ann") {
		t.Errorf("the commands printed:\n%+q\n%+q\n%+q", tables, exported, traced)
	}
}

func TestTheListOfTablesHasNoFormerName(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "schema-2"))); err != nil {
		t.Fatal(err)
	}
	u := universetest.Start(t, universe.Config{Store: universetest.Store(t, data)})
	if _, err := u.Rename("Ada", "Grace"); err != nil { // she played only at tables that are over
		t.Fatal(err)
	}
	if tables, errs, _ := universeSays(t, "", "tables", "--data", data); strings.Contains(tables, "Ada") || !strings.Contains(tables, "Grace") {
		t.Errorf("the command printed:\n%s%s", tables, errs)
	}
}
