package lantest

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

// player is somebody at a terminal or in a browser.
type player interface {
	Type(keys string)
	Expect(text string) string
}

// tab is a page in Chromium, which runs on the switch itself.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func (c classroom) openTab(name string) tab {
	allocator, free := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Need(c.t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.NoSandbox, chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-proxy-server", true))...)
	c.t.Cleanup(free)
	ctx, quit := chromedp.NewContext(allocator)
	c.t.Cleanup(quit)
	must(c.t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720), chromedp.Navigate("http://10.77.0.1:4560/"), chromedp.SendKeys("#name", name+"\r")))
	return tab{c.t, ctx}
}

func (b tab) Type(keys string) { must(b.t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys))) }

func (b tab) Expect(text string) string {
	b.t.Helper()
	for timeout := time.After(time.Minute); ; {
		shown, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		if must(b.t, err); strings.Contains(shown, text) {
			return shown
		}
		select {
		case <-timeout:
			b.t.Fatalf("waited in vain for %q; the page shows:\n%s", text, shown)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// relabelled writes the tap game with another label of the same length, in a folder of its own.
func relabelled(t *testing.T, file []byte, label string) (path string) {
	const magic = 8
	size, sizeLength := binary.Uvarint(file[magic+1:]) // of the first section, which Seal adds
	module := slices.Concat(file[:magic], file[magic+1+sizeLength+int(size):])
	module = bytes.Replace(module, []byte("tap00 team00 flawless"), []byte(label), 1)
	file, err := packed.Seal(module, "github.com/universe/universe/internal/testing/lantest/testdata/tap", []byte("The note of "+label))
	must(t, err)
	path = filepath.Join(t.TempDir(), "tap.wasm")
	must(t, os.WriteFile(path, file, 0o644))
	return path
}

// unwrapped joins the lines of a screen, without the sides of its boxes.
func unwrapped(screen string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(screen, "│", "")), " ")
}

func TestPresentationDay(t *testing.T) {
	c := newClassroom(t, 4)
	c.ip("address add 10.77.0.254/24 dev switch")
	file, err := pack.Build(t.Context(), "testdata/tap")
	must(t, err)
	// Each machine fetches each file, but they share what is compiled from it, to save minutes.
	machineCode := t.TempDir()
	start := func(host int, program ...string) *termtest.Terminal {
		cache := t.TempDir()
		must(t, os.Mkdir(filepath.Join(cache, "universe"), 0o700))
		must(t, os.Symlink(machineCode, filepath.Join(cache, "universe", "machine-code")))
		return c.run(host, append([]string{"env", "XDG_CACHE_HOME=" + cache}, program...)...)
	}
	data := t.TempDir()
	serve := func() *termtest.Terminal {
		console := start(1, c.universe, "--data", data, "--ssh-listen", ":2222")
		console.Answer("10.77.0.1", "7")
		return console
	}
	console := serve()
	ann, bo := start(2, c.world, "10.77.0.1", "--name", "Ann"), start(3, c.world, "10.77.0.1", "--name", "Bo")
	class := []player{ann, bo, c.openTab("Cy"), c.sshLobby(4, "Di")}

	mistakes := map[int]struct{ label, shown string }{
		3: {"exit____", "exited with status 3"}, 5: {"loop____", "did not answer within 3s at tap.go:"}, 9: {"draw____", "panicked at tap.go:"},
	}
	console.Expect("4 players")
	for team := 1; team <= 12; team++ {
		// The last two teams have chosen the same name.
		label, mistake := fmt.Sprintf("tap%02d team%02d flawless", min(team, 11), team), mistakes[team]
		if mistake.label != "" {
			label = strings.Replace(label, "flawless", mistake.label, 1)
		}
		student := start(2+team%3, c.universe, "submit", "10.77.0.1", relabelled(t, file, label), "--team", fmt.Sprint("Team ", team))
		student.Expect("self-check")
		if failed := student.Exit() != 0; failed != (mistake.label != "") {
			t.Fatalf("handing in %q:\n%s", label, student)
		}
		console.Answer("Games (1)", "\x1b[F") // End
		console.Answer("The note of "+label, "a")
		if mistake.label != "" {
			console.Answer("failed the self-check", "y")
		}
		console.Await("the game to be accepted", func(screen string) bool { return !strings.Contains(screen, "Games (") })
		ann.Expect(label[:5])
	}

	for team := 1; team <= 12; team++ {
		if team == 7 {
			// Worlds and browsers come back by themselves. An SSH connection cannot.
			console.Kill()
			console = serve()
			class[3] = c.sshLobby(4, "Di2")
			console.Expect("4 players")
		}
		console.Type("7\x1b[H" + strings.Repeat("\x1b[B", team-1)) // Home, and Down
		console.Answer(fmt.Sprintf("From Team %d at", team), "p")
		console.Answer("split evenly", termtest.Enter)
		console.Expect("Everyone is at")
		for _, p := range class {
			p.Expect(fmt.Sprintf("team%02d has 0 taps", team))
		}
		if mistake, faulty := mistakes[team]; faulty {
			ann.Type("t")
			ann.Await("the fault", func(screen string) bool { return strings.Contains(unwrapped(screen), mistake.shown) })
			console.Type("7")
			console.Await("the fault", func(screen string) bool {
				_, fault, _ := strings.Cut(unwrapped(screen), " time")
				fault, _, _ = strings.Cut(fault, "Self-check:")
				return strings.Contains(fault, mistake.shown)
			})
			continue
		}
		for _, p := range class {
			p.Type("t")
		}
		for _, p := range class {
			p.Expect("Everybody has tapped")
		}
	}
}
