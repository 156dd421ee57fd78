package lantest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

// sshLobby takes a guest to the lobby by the real ssh client.
func (c classroom) sshLobby(host int, name string) *termtest.Terminal {
	ssh := c.run(host, testenv.Need(c.t, "ssh"), "-F", "none", "-p", "2222", "-o", "PubkeyAuthentication=no",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile="+filepath.Join(c.t.TempDir(), "hosts"), name+"@10.77.0.1")
	ssh.Answer("Yes, I am", termtest.Enter)
	ssh.Expect("Lobby")
	return ssh
}

// sshGuest seats such a guest in the dungeon, and returns their keyboard.
func (c classroom) sshGuest(host int) (press func(key string)) {
	ssh := c.sshLobby(host, fmt.Sprint("guest", host))
	for _, step := range []string{"Lobby", "Sit down"} {
		ssh.Answer(step, termtest.Enter)
	}
	ssh.Expect("Health")
	return ssh.Type
}

// pageGuest does the same by what the browser's page sends, from the switch itself.
func (c classroom) pageGuest(name string) (press func(key string)) {
	socket, response, err := new(websocket.Dialer).Dial("ws://10.77.0.1:4560/screen", nil)
	if err != nil {
		c.t.Fatal(err)
	}
	response.Body.Close()
	c.t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for _, _, err := socket.ReadMessage(); err == nil; _, _, err = socket.ReadMessage() {
			continue
		}
	}()
	send := func(message string) {
		if err := socket.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
			c.t.Fatal(err)
		}
	}
	send(fmt.Sprintf(`{"type":"hello","name":%q,"game":"dungeon","wide":[106,30],"narrow":[106,30]}`, name))
	return func(key string) { send(fmt.Sprintf(`{"type":"key","key":%q}`, key)) }
}

func TestTheConsoleAnswersWhileTenGuestsPlay(t *testing.T) {
	c := newClassroom(t, 6)
	c.ip("address add 10.77.0.254/24 dev switch")
	console := c.run(1, c.universe, "--ssh-listen", ":2222")
	console.Expect("10.77.0.1")
	var guests []func(string)
	for host := 2; host <= 6; host++ {
		guests = append(guests, c.pageGuest(fmt.Sprint("page", host)), c.sshGuest(host))
	}
	console.Type("2")
	console.Await("ten guests", func(screen string) bool { return strings.Count(screen, "dungeon-1") >= 10 })

	var waits []time.Duration
	keyRepeat := time.NewTicker(time.Second / 8)
	defer keyRepeat.Stop()
	for i := range 40 {
		<-keyRepeat.C
		for g, press := range guests {
			press(string("wdesa"[(i/2+g)%5]))
		}
		pressed := time.Now()
		if i%2 == 0 {
			console.Type("5")
			console.Expect("/s ▶")
		} else {
			console.Type("2")
			console.Expect("guest6")
			console.Expect("browser")
		}
		waits = append(waits, time.Since(pressed))
	}
	slices.Sort(waits)
	t.Logf("the console changed page in %v, and at worst in %v", waits[len(waits)/2], waits[len(waits)-1])
}
