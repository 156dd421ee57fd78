package lantest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/testing/testenv"
)

// object is a JSON object for a browser's driver.
type object = map[string]any

// command is one of WebDriver's, with its path over HTTP and its name in Firefox's Marionette.
type command struct{ path, marionette string }

var (
	navigate = command{"/url", "Navigate"}
	refresh  = command{"/refresh", "Refresh"}
	execute  = command{"/execute/sync", "ExecuteScript"}
	perform  = command{"/actions", "PerformActions"}
)

// driver gives a real browser a command, and returns the value of its answer.
type driver func(c command, parameters object) (json.RawMessage, error)

// eventually tries something until it works.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	for timeout := time.After(2 * time.Minute); ; {
		err := try()
		if err == nil {
			return
		}
		select {
		case <-timeout:
			t.Fatal(err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// startProgram runs a program with a fresh home. The namespace ends whatever it leaves running.
func startProgram(t *testing.T, home string, program ...string) {
	process := exec.Command(program[0], program[1:]...)
	// WebKit's own sandbox cannot start inside the test's namespace.
	process.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home, "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	must(t, process.Start())
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
}

// browserHome is not [testing.T.TempDir], since a browser that is ending may still write there.
func browserHome(t *testing.T) string {
	home, err := os.MkdirTemp("", "browser")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return home
}

// startChromium leaves Chromium's own rules for downloads as they are.
func startChromium(t *testing.T, downloads string) driver {
	startProgram(t, browserHome(t), testenv.Need(t, "chromedriver"), "--port=9515")
	return startSession(t, "http://127.0.0.1:9515", object{"goog:chromeOptions": object{
		"args":  []string{"--headless=new", "--no-sandbox", "--disable-gpu", "--no-proxy-server", "--window-size=1280,800"},
		"prefs": object{"download.default_directory": downloads},
	}})
}

func startWebKit(t *testing.T) driver {
	startProgram(t, browserHome(t), testenv.Need(t, "xvfb-run"), "--auto-servernum", testenv.Need(t, "WebKitWebDriver"), "--port=9516")
	return startSession(t, "http://127.0.0.1:9516", object{})
}

// startSession has a WebDriver server start its browser.
func startSession(t *testing.T, server string, capabilities object) driver {
	call := func(method, url string, parameters object) (json.RawMessage, error) {
		body, _ := json.Marshal(parameters)
		request, _ := http.NewRequest(method, url, bytes.NewReader(body))
		response, err := (&http.Client{Transport: new(http.Transport), Timeout: 2 * time.Minute}).Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		var answer struct{ Value json.RawMessage }
		if err = json.NewDecoder(response.Body).Decode(&answer); response.StatusCode != http.StatusOK {
			err = fmt.Errorf("%s: %s", url, answer.Value)
		}
		return answer.Value, err
	}
	var session struct{ SessionID string }
	eventually(t, func() error {
		value, err := call(http.MethodPost, server+"/session", object{"capabilities": object{"alwaysMatch": capabilities}})
		if err != nil {
			return err
		}
		return json.Unmarshal(value, &session)
	})
	url := server + "/session/" + session.SessionID
	t.Cleanup(func() { _, _ = call(http.MethodDelete, url, object{}) })
	return func(c command, parameters object) (json.RawMessage, error) {
		return call(http.MethodPost, url+c.path, parameters)
	}
}

// startFirefox speaks Marionette, in which each message is its length, a colon and some JSON.
// Debian has no WebDriver server for Firefox.
func startFirefox(t *testing.T) driver {
	home := browserHome(t)
	must(t, os.Mkdir(filepath.Join(home, "profile"), 0o700))
	startProgram(t, home, testenv.Need(t, "firefox-esr", "firefox"), "--headless", "--marionette", "--profile", filepath.Join(home, "profile"))
	var conn net.Conn
	eventually(t, func() (err error) { conn, err = net.Dial("tcp", "127.0.0.1:2828"); return err })
	t.Cleanup(func() { _ = conn.Close() })
	reader := bufio.NewReader(conn)
	read := func() []byte {
		must(t, conn.SetDeadline(time.Now().Add(2*time.Minute)))
		prefix, err := reader.ReadString(':')
		must(t, err)
		length, _ := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
		message := make([]byte, length)
		_, err = io.ReadFull(reader, message)
		must(t, err)
		return message
	}
	read() // its greeting
	call := func(c command, parameters object) (json.RawMessage, error) {
		message, _ := json.Marshal([]any{0, 1, "WebDriver:" + c.marionette, parameters})
		fmt.Fprintf(conn, "%d:%s", len(message), message)
		var failure object
		var answer struct{ Value json.RawMessage }
		if err := json.Unmarshal(read(), &[]any{new(int), new(int), &failure, &answer}); err != nil || failure != nil {
			return nil, fmt.Errorf("%s: %v (%w)", c.marionette, failure["message"], err)
		}
		return answer.Value, nil
	}
	_, err := call(command{marionette: "NewSession"}, object{})
	must(t, err)
	return call
}
