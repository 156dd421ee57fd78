package ssh

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
)

// sitDown takes a newcomer from the first question to a seat at the first game.
func sitDown(term *termtest.Terminal) *termtest.Terminal {
	term.Answer("Yes, I am", termtest.Enter)
	return sitFromLobby(term)
}

// sitAsNamesake does so for a newcomer whose name is taken, and who keeps it anyway.
func sitAsNamesake(term *termtest.Terminal) *termtest.Terminal {
	term.Answer("has played here before", "n")
	term.Answer("What is your name?", termtest.Enter)
	return sitFromLobby(term)
}

func sitFromLobby(term *termtest.Terminal) *termtest.Terminal {
	term.Answer("Lobby", termtest.Enter)
	term.Answer("Sit down", termtest.Enter)
	return term
}

// sitAgain takes a player from the lobby to the seat that they hold.
func sitAgain(term *termtest.Terminal) *termtest.Terminal {
	term.Answer("your seat", termtest.Enter)
	term.Answer("Return to my seat", termtest.Enter)
	return term
}

func TestAKeyOrAReturnCodeBringsBackTheSeatButANameDoesNot(t *testing.T) {
	t.Parallel()
	s, key := serve(t, universe.Config{}, guest.UsualLimits), newKey(t)
	ann := sitDown(s.ssh("Zoë", key))
	ann.Answer("Zoë@0:", termtest.Left+"é")
	ann.Expect("Zoë@0: left é")
	sitAsNamesake(s.ssh("Zoë", noKey)).Expect("Zoë 2@1:")
	sitAsNamesake(s.ssh("Zoë", newKey(t))).Expect("Zoë 3@2:")
	ann.Resize(100, 30)
	ann.Expect("has 100 columns")
	ann.Type(termtest.Escape)
	ann.Answer("My return code", "m")
	code := regexp.MustCompile(`\b([A-Z0-9]{6})\.`).FindStringSubmatch(ann.Expect("Keep it to yourself"))
	ann.Type(termtest.Interrupt)
	if left := ann.Expect("closed"); ann.Exit() != 0 || !ann.Restored() || code == nil || strings.Contains(left, code[1]) {
		t.Fatalf("leaving gave the status %d and the screen:\n%s", ann.Exit(), ann)
	}

	sitAgain(s.ssh("Zoë", key)).Expect("seat 0 has")

	// Enter, the obvious answer, leads to the code and not to one more namesake.
	keyless := s.ssh("zoë", noKey)
	keyless.Answer("has played here before", termtest.Enter)
	keyless.Answer("Your return code", code[1]+termtest.Enter)
	keyless.Expect("seat 0 has") // where the connection that it replaces was

	elsewhere := s.ssh("lab", noKey)
	elsewhere.Answer("Return with a code", "r")
	elsewhere.Answer("Your name", "\x15Zoë"+termtest.Enter)
	elsewhere.Answer("Your return code", code[1]+termtest.Enter)
	elsewhere.Expect("seat 0 has")
}

func TestTheCommandJoinAsksForATable(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.UsualLimits)
	ann := s.ssh("ann", noKey, "-t", "join", "K7QM2X")
	ann.Answer("Yes, I am", termtest.Enter)
	ann.Expect(`no table "K7QM2X"`)
}

func TestAClassThatSharesAKeyKeepsItsSeats(t *testing.T) {
	t.Parallel()
	s, key := serve(t, universe.Config{}, guest.UsualLimits), newKey(t)
	first := sitDown(s.ssh("student", key))
	first.Expect("student@0:")
	sitDown(s.ssh("bob", key)).Expect("bob@1:")

	second := s.ssh("student", key)
	second.Answer("student is playing now", "n"+termtest.Enter)
	sitAsNamesake(second).Expect("student 2@2:")
	first.Type("x")
	second.Expect("student@0: x")

	moved := s.ssh("student", key)
	moved.Answer("student is playing now", termtest.Enter)
	moved.Expect("seat 0 has")
	first.Expect("somewhere else")
}

func TestASharedKeyForgetsAPlayerWhoAsks(t *testing.T) {
	t.Parallel()
	s, key := serve(t, universe.Config{}, guest.UsualLimits), newKey(t)
	ann := s.ssh("ann", key)
	ann.Answer("Continue as ann?", termtest.Enter)
	ann.Answer("Lobby", termtest.Escape)
	ann.Answer("Forget me here", "f")
	ann.Answer("Write it down", termtest.Enter)
	ann.Expect("has forgotten ann")
	s.ssh("ann", key).Expect("Is that you?")
}

func TestOnlyAProvedKeyMakesAToken(t *testing.T) {
	t.Parallel()
	s, other := serve(t, universe.Config{}, guest.UsualLimits), serve(t, universe.Config{}, guest.UsualLimits)
	key, l := other.hostKey.PublicKey(), login{door: s.Door}
	// A client may offer anybody's public key, and then come in without signing.
	config := l.config()
	_, offered := config.PublicKeyCallback(nil, key)
	if _, err := config.PasswordCallback(nil, nil); offered != nil || err != nil || l.token("ann") != "" {
		t.Errorf("a key that was only offered made the token %q (%v, %v)", l.token("ann"), offered, err)
	}
	if _, err := config.VerifiedPublicKeyCallback(nil, key, nil, ""); err != nil || l.token("ann") == "" || l.token("ann") != l.token("Ann") {
		t.Errorf("a proved key made the tokens %q and %q (%v)", l.token("ann"), l.token("Ann"), err)
	}
	if elsewhere := (login{door: other.Door, key: key}); elsewhere.token("ann") == l.token("ann") {
		t.Error("the token can be worked out from the public key alone")
	}
}

func TestThePasswordIsAskedForWithOrWithoutAKey(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{Password: "sesame"}, guest.UsualLimits)
	for name, key := range map[string]string{"ann": noKey, "bob": newKey(t)} {
		term := s.ssh(name, key)
		term.Answer("Class password:", "barley"+termtest.Enter)
		term.Await("a second question", func(screen string) bool {
			return strings.Contains(screen, "not the password") && strings.Count(screen, "Class password:") == 2
		})
		term.Type("sesame" + termtest.Enter)
		sitDown(term).Expect("columns")
	}
}

func TestTheTerminalIsTheClientsNotTheServers(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	s := serve(t, universe.Config{}, guest.UsualLimits)
	sitDown(s.ssh("ann", noKey)).Expect("──▀▀██教")
	plain := client(t, s.address, "bob", noKey)
	plain.Env = append(plain.Env, "LC_ALL=C", "TERM=unheard-of")
	sitDown(termtest.Start(t, plain)).Expect(`--""##????e`)
}

func TestStoppingRestoresEveryTerminal(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.UsualLimits)
	playing, asked := sitDown(s.ssh("ann", noKey)), s.ssh("bob", noKey, "-N")
	playing.Expect("ann@0:")
	guesttest.AwaitGuests(t, s.pool, 2)
	s.stop()
	playing.Expect("the universe has stopped")
	if playing.Exit() != 1 || !playing.Restored() || asked.Exit() == 0 {
		t.Errorf("the status is %d and the screen:\n%s", playing.Exit(), playing)
	}
}

func TestAScreenThatNeverReturnsDoesNotHoldUpStopping(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.UsualLimits)
	ann := sitDown(s.ssh("ann", noKey))
	ann.Expect("ann@0:")
	bob := sitDown(s.ssh("bob", noKey))
	bob.Answer("bob@1:", "x")
	ann.Expect("bob@1: x")
	bob.Type(guesttest.Endless)
	<-guesttest.Hanging
	s.stop()
	if ann.Exit(); bob.Exit() == 0 || !ann.Restored() || !bob.Restored() {
		t.Errorf("the screens are:\n%s\n%s", ann, bob)
	}
}

func TestAFloodAndAVanishedClientTouchNobodyElse(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.UsualLimits)
	ann := sitDown(s.ssh("ann", noKey))
	ann.Expect("ann@0:")
	flooder := client(t, s.address, "eve", noKey, "-tt")
	flooder.Stdin, flooder.Stdout = strings.NewReader(strings.Repeat(termtest.Down, 2<<20)), io.Discard
	if err := flooder.Start(); err != nil {
		t.Fatal(err)
	}
	guesttest.AwaitGuests(t, s.pool, 2)
	ann.Type("x")
	ann.Expect("ann@0: x")
	_ = flooder.Process.Kill()
	_ = flooder.Wait()
	guesttest.AwaitGuests(t, s.pool, 1)
}

func TestTheRealProgramsPlayTogether(t *testing.T) {
	t.Parallel()
	u := testenv.StartUniverse(t, "--ssh-listen", "127.0.0.1:0")
	address := regexp.MustCompile(`listen=(\S+) fingerprint`).FindStringSubmatch(u.Output())[1]
	ann := termtest.World(t, u.Address, "--name", "Ann", "--game", "dungeon")
	ann.Expect("Health")
	bob := sitDown(termtest.Start(t, client(t, address, "Bob", noKey)))
	bob.Answer("Ann", "wasde\tgood luck"+termtest.Enter)
	ann.Expect("Bob: good luck")
}
