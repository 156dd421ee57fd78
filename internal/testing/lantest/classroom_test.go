package lantest

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

const insideVariable = "LANTEST_INSIDE"

// TestMain runs the tests again in namespaces of their own. Whatever they make there,
// hosts and processes too, ends with them, however they end.
func TestMain(m *testing.M) {
	if !testenv.All() || os.Getenv(insideVariable) != "" {
		m.Run()
		return
	}
	const prepare = `mkdir -p /run/netns && mount -t tmpfs none /run/netns && ip link set lo up && exec "$@"`
	inside := exec.Command("unshare", append([]string{
		"--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", prepare, "sh",
	}, os.Args...)...)
	inside.Env = append(os.Environ(), insideVariable+"=1")
	inside.Stdout, inside.Stderr = os.Stdout, os.Stderr
	if err := inside.Run(); err != nil {
		fmt.Println("the tests on network namespaces, which need Linux, root and iproute2, failed:", err)
		os.Exit(1)
	}
}

// classroom is hosts on one switch, with no gateway. Host 3 is at 10.77.0.3.
type classroom struct {
	t               *testing.T
	universe, world string // the binaries
}

func newClassroom(t *testing.T, hosts int) classroom {
	if os.Getenv(insideVariable) == "" {
		t.Skip("this test makes network namespaces, as root; set UNIVERSE_TEST_ALL=1 to run it")
	}
	c := classroom{t, testenv.Build(t, "./cmd/universe"), testenv.Build(t, "./cmd/world")}
	c.ip("link add switch type bridge mcast_snooping 0")
	// Browsers run on the switch, and Chromium drops its requests when an address appears there.
	// IPv6 would give each link one, a second or two later.
	c.ip("link set switch addrgenmode none")
	c.ip("link set switch up")
	t.Cleanup(func() { c.ip("link delete switch") })
	for host := 1; host <= hosts; host++ {
		c.ip("netns add h%d", host)
		c.ip("link add cable%d master switch type veth peer name eth0 netns h%[1]d", host)
		c.ip("link set cable%d addrgenmode none", host)
		c.ip("link set cable%d up", host)
		c.ip("-n h%d address add 10.77.0.%[1]d/24 dev eth0", host)
		c.ip("-n h%d link set eth0 up", host)
		c.ip("-n h%d link set lo up", host)
		t.Cleanup(func() {
			c.ip("link delete cable%d", host)
			c.ip("netns delete h%d", host)
		})
	}
	return c
}

func (c classroom) ip(format string, args ...any) {
	c.t.Helper()
	command := exec.Command("ip", strings.Fields(fmt.Sprintf(format, args...))...)
	if output, err := command.CombinedOutput(); err != nil {
		c.t.Fatalf("%v: %v\n%s", command, err, output)
	}
}

// run starts a program in a terminal on a host, with a fresh home and discovery on.
func (c classroom) run(host int, program ...string) *termtest.Terminal {
	c.t.Helper()
	command := exec.Command("ip", append([]string{"netns", "exec", fmt.Sprint("h", host)}, program...)...)
	command.Env = slices.Concat(testenv.Environment(c.t), termtest.Colour, []string{"UNIVERSE_DISCOVERY="})
	return termtest.Start(c.t, command)
}

// serve starts a universe on a host, and waits until it shows its address.
func (c classroom) serve(host int, flags ...string) *termtest.Terminal {
	c.t.Helper()
	universe := c.run(host, append([]string{c.universe, "--plain"}, flags...)...)
	universe.Expect(fmt.Sprint("world 10.77.0.", host))
	return universe
}
