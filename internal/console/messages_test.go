package console

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// These are as docs/console.md says.
const (
	keptMessages = 4000
	holdTime     = 2 * time.Second
)

// everyMessage returns the flow, and each of its messages opened in full.
func (b *bench) everyMessage() string {
	b.keys(game.KeyEscape, game.KeySpace, game.KeyHome)
	screens := b.String()
	b.Press(game.KeyEnter)
	for range 40 {
		synctest.Wait()
		screens += b.String()
		b.Press(game.KeyRight)
	}
	b.keys(game.KeyEscape)
	return screens
}

func TestSecretsStayOffTheProjector(t *testing.T) {
	onBench(t, setUp{config: universe.Config{Password: "sesame"}}, func(t *testing.T, b *bench) {
		b.Resize(140, 45)
		ann, _ := b.pair()
		ann.Play("7654321", 1)
		stranger := universetest.Connect(t, b.u)
		stranger.Send(protocol.Register{Protocol: 1, Name: "Ann", Code: ann.Welcome.Code, Token: ann.Welcome.Token, Password: "sesam"})
		if err := stranger.Conn.Write([]byte(`{"type":"register","password":"sesame"`)); err != nil {
			t.Fatal(err)
		}
		b.keys("5")
		hidden := b.everyMessage()
		b.keys("h", "y")
		revealed := b.everyMessage()

		for _, never := range []string{"sesam", ann.Welcome.Token, ann.Welcome.Code} {
			if strings.Contains(hidden+revealed, never) {
				t.Errorf("%q was shown", never)
			}
		}
		for _, own := range []string{`"data": "SECRET1"`, `"secret":"SECRET0"`, "Well done, SECRET0", `"move": 7654321`} {
			if !strings.Contains(strings.ReplaceAll(revealed, `"secret": `, `"secret":`), own) {
				t.Errorf("%q was not shown when the teacher asked", own)
			}
		}
		if strings.Contains(hidden, "SECRET") || strings.Contains(hidden, `"move": 7`) || !strings.Contains(hidden, "Ann runs.") {
			t.Errorf("not just what is private was hidden:\n%s", hidden)
		}
	})
}

func TestARefusalsReasonIsPrivate(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		ann, _ := b.pair()
		ann.Move("0", 1)
		b.keys("5")
		b.shows("refused (private)")
		b.keys("h", "y")
		b.shows("go forwards, SECRET0", "showing what is private")
		b.keys("h")
		b.hides("SECRET")
	})
}

func TestPauseFilterAndOpen(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		ann, _ := b.pair()
		cy := b.register("Cy")
		b.keys("5", game.KeySpace)
		ann.Play("1", 1)
		b.hides("move")
		b.keys("p", game.KeyEnter) // the choice starts at the message under the cursor
		b.shows("only Cy", "welcome Cy")
		b.hides("Ann", "Bo")
		b.keys(game.KeyEscape, "t", "r", "v")
		b.shows("only race-1", "move", "mail Ann runs.")
		b.hides("Cy", "view of")

		// A flood elsewhere does not push out what is being followed.
		for range keptMessages {
			cy.Send(protocol.Identify{})
			universetest.Expect[protocol.Identity](cy)
		}
		b.keys(game.KeyEnter, game.KeyLeft)
		testenv.Golden(t, "opened", b.String())
	})
}

func TestACrowdIsFoldedAndShownAsStills(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		class := b.class(30)
		b.keys("5")
		class[0].Send(protocol.Say{Text: "hello"})
		time.Sleep(2 * holdTime)
		b.shows("Kim 1 +29", "● live")

		screens := map[string]bool{}
		for i := range 500 {
			class[i%30].Send(protocol.Identify{})
			time.Sleep(10 * time.Millisecond)
			screens[b.String()] = true
		}
		if b.shows("too fast to read", "100/s ▶"); len(screens) > 5 {
			t.Errorf("the screen changed %d times in five seconds", len(screens))
		}
		time.Sleep(2 * holdTime)
		b.shows("● live")
	})
}
