//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
)

// ending is a dungeon's last banner. "play again" comes only once the keys have stopped.
var ending = regexp.MustCompile(`V I C T O R Y|D E F E A T`)

// wander has each world in turn press a dungeon's keys at random, until the game is over.
func wander(t *testing.T, terms ...*termtest.Terminal) {
	dice := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		term := terms[round%len(terms)]
		for range 10 {
			term.Type(string("wasdWASDe"[dice.IntN(9)]))
		}
		// Chat comes back after the moves before it, which a bumped wall would not.
		mark := fmt.Sprintf("round %d.", round)
		term.Type("\t" + mark + "\r")
		screen := term.Await(mark, func(screen string) bool {
			return strings.Contains(screen, mark) && !strings.Contains(screen, "Say: ") || ending.MatchString(screen)
		})
		if ending.MatchString(screen) {
			return
		}
	}
	t.Fatalf("the game never ended:\n%s", terms[0])
}

func TestTwoWorldsFinishADungeonAcrossAKilledUniverse(t *testing.T) {
	m := newMachine(t)
	address, kill := m.serve("127.0.0.1:0")
	join := func(name string) *termtest.Terminal {
		term := m.play(address, "--name", name, "--game", "dungeon", "--table", "demo",
			"--set", "map=grid", "--set", "width=6", "--set", "height=6", "--set", "monsters=2", "--set", "pace=0", "--set", "seed=1")
		term.Expect("You are " + name)
		return term
	}
	ann, bob := join("Ann"), join("Bob")
	ann.Type("\tbefore\r")
	bob.Expect("Ann: before")
	before, _, _ := m.run(m.universe, "export", "demo")

	kill()
	ann.Expect("Reconnecting")
	bob.Expect("Reconnecting")
	m.serve(address)
	awaitGone(ann, "Reconnecting")
	awaitGone(bob, "Reconnecting")

	wander(t, ann, bob)
	bob.Expect("r play again")
	after, _, _ := m.run(m.universe, "export", "demo")
	if before == "" || !strings.HasPrefix(after, before) || strings.Count(after, `"event":"join"`) != 2 {
		t.Errorf("the record was\n%s\nand became\n%s", before, after)
	}

	bob.Answer("r play again", "f")
	bob.Expect("demo.jsonl")
	bob.Type(termtest.Enter)
	bob.Expect("Saved as")
	if view, problem, _ := m.run(m.world, "replay", "demo.jsonl", "--json"); !json.Valid([]byte(view)) || !strings.Contains(view, `"heroes"`) {
		t.Errorf("the last view is %q %s", view, problem)
	}
	review := m.play("replay", "demo.jsonl")
	review.Expect("as spectators saw it")
	review.Type("s")
	review.Expect("as Ann saw it")
	review.Type(termtest.Escape)
	expectEnd(t, review, 0)

	ann.Type(termtest.Interrupt)
	expectEnd(t, ann, 0)
	ann.Expect("return code")
}

func TestLudoIsThreeKeysAwayAndSurvivesAKilledWorld(t *testing.T) {
	m := newMachine(t)
	first := m.play()
	first.Expect("Continue")
	first.Type("pl\r")
	first.Expect("The game begins")

	// A second world has a profile of its own, and finds the first's game all the same.
	second := m.play()
	second.Expect("Continue")
	first.Kill()
	second.Type("c")
	second.Expect("Computer 3")
	second.Type(termtest.Enter)
	second.Expect("Esc leave")
	second.Type(termtest.Escape + "l")
	second.Expect("Your game is saved")
	second.Type("c\x1b[3~d")
	second.Expect("No unfinished games")
	second.Type(termtest.Escape + "q")
	expectEnd(t, second, 0)
}

func TestBotsPlayAtAHostsTableWhileItWatches(t *testing.T) {
	m := newMachine(t)
	host := m.play("--listen", "127.0.0.1:0", "--password", "sesame")
	host.Expect("Host")
	host.Type("h")
	address := loopback.FindStringSubmatch(host.Expect("in any browser"))[1]

	said, problem, status := m.run(m.world, "bots", address, "--game", "war", "--count", "2", "--pause", "0s", "--password", "sesame")
	if status != 0 || strings.Count(said, "has finished") != 2 {
		t.Fatalf("the bots said %q %q", said, problem)
	}
	host.Expect(" over ")
	host.Type(termtest.Right + termtest.Enter + "v")
	host.Expect("as spectators saw it")
}
