package lantest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
)

// openJoin starts a world on a host, and opens its list of universes.
func (c classroom) openJoin(host int, name string) *termtest.Terminal {
	c.t.Helper()
	world := c.run(host, c.world, "--name", name)
	world.Answer("Instructions", "j")
	return world
}

// sit starts a world on a host, and waits until it has a seat in a dungeon on host 1.
// It returns the return code too.
func (c classroom) sit(host int, name string) (*termtest.Terminal, string) {
	c.t.Helper()
	world := c.run(host, c.world, "10.77.0.1", "--name", name, "--game", "dungeon", "--table", "cave")
	world.Answer("Health", termtest.Escape)
	world.Answer("My return code", "m")
	code := regexp.MustCompile(`\b([A-Z0-9]{6})\.`).FindStringSubmatch(world.Expect("Keep it to yourself"))[1]
	world.Type(termtest.Enter)
	return world, code
}

func TestAWorldFindsAndJoinsAUniverseOnAnotherHost(t *testing.T) {
	c := newClassroom(t, 3)
	// These come first among the interfaces, and reach nobody.
	c.ip("-n h1 link add docker0 up type veth peer name veth0")
	c.ip("-n h1 link set veth0 up")
	c.ip("-n h1 address add 172.17.0.1/16 dev docker0")
	c.ip("-n h1 address add 127.0.1.1/8 dev lo")
	// Some machines have no IPv6 at all.
	if c.run(2, "sh", "-c", "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6").Exit() != 0 {
		t.Log("IPv6 could not be turned off")
	}
	if shown := c.serve(1, "--name", `Zoë's "教室"`).String(); strings.Contains(shown, "172.17") || strings.Contains(shown, "127.0") {
		t.Errorf("the universe shows addresses that do not reach it:\n%s", shown)
	}
	c.run(3, c.universe, "--plain", "--name", "Private", "--listen", "127.0.0.1:4560").Expect("is open")
	c.run(3, "env", "UNIVERSE_DISCOVERY=off", c.universe, "--plain", "--name", "Private", "--listen", ":4561").Expect("is open")

	doctor := c.run(2, c.world, "doctor")
	if report := doctor.Expect("round trip"); doctor.Exit() != 0 || strings.Count(report, "heard") != 1 || strings.Contains(report, "Private") {
		t.Errorf("the doctor said:\n%s", doctor)
	}

	world := c.openJoin(2, "Ann")
	if listed := world.Expect("nearby: dungeon"); !strings.Contains(listed, `Zoë's "教室"`) || !strings.Contains(listed, "10.77.0.1") {
		t.Errorf("the list is:\n%s", listed)
	}
	world.Type(termtest.Enter)
	world.Answer("Yes, I am Ann", termtest.Enter)
	world.Answer("Lobby", termtest.Enter)
	world.Answer("Sit down", termtest.Enter)
	world.Expect("Health")
}

func TestAHostIsFoundLikeAnyUniverse(t *testing.T) {
	c := newClassroom(t, 2)
	host := c.run(1, c.world, "--name", "Ann")
	host.Answer("Instructions", "h")
	host.Expect("10.77.0.1")
	friend := c.openJoin(2, "Bob")
	friend.Answer("nearby: dungeon", termtest.Enter)
	friend.Answer("Yes, I am Bob", termtest.Enter)
	friend.Answer("Lobby", "\thello"+termtest.Enter)
	host.Expect("Bob: hello")
}

func TestAWorldFollowsItsUniverseToANewAddress(t *testing.T) {
	c := newClassroom(t, 2)
	universe := c.serve(1)
	world, _ := c.sit(2, "Ann")
	c.ip("-n h1 address delete 10.77.0.1/24 dev eth0")
	c.ip("-n h1 address add 10.77.0.101/24 dev eth0")
	universe.Expect("world 10.77.0.101")
	world.Answer("Has it moved?", "y")
	awaitConnection(world)
	world.Type("\tstill here" + termtest.Enter)
	world.Expect("Ann: still here")
}

func TestTheDoctorNamesWhatIsInTheWay(t *testing.T) {
	c := newClassroom(t, 2)
	c.serve(1)
	// This is what an access point does when it isolates its clients.
	c.ip("link set cable1 type bridge_slave isolated on")
	c.ip("link set cable2 type bridge_slave isolated on")
	for want, arguments := range map[string][]string{
		"no universe announced": {c.world, "doctor"},
		"isolates":              {c.world, "doctor", "10.77.0.1"},
		"Join the same Wi-Fi":   {c.world, "doctor", "10.78.0.1"},
	} {
		doctor := c.run(2, arguments...)
		if doctor.Expect(want); doctor.Exit() != 1 {
			t.Errorf("the doctor's status is %d after:\n%s", doctor.Exit(), doctor)
		}
	}
}
