package ssh

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/engine/plaintext"
)

// session is a connection's one channel, and what the client has asked of it.
type session struct {
	channel ssh.Channel
	tty     *tty
	// variables describe the client's terminal. Only those in terminalVariables are kept.
	variables map[string]string
	hasPty    bool
	// table is the one that the command "join" names, if any.
	table string
}

var terminalVariables = []string{"TERM", "COLORTERM", "COLORFGBG", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"}

const longestVariable = 64

// The payloads of the requests that are understood, from RFC 4254.
type (
	ptyRequest struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}
	windowRequest struct{ Columns, Rows, Width, Height uint32 }
	envRequest    struct{ Name, Value string }
	execRequest   struct{ Command string }
	exitStatus    struct{ Status uint32 }
)

// prepare answers requests until the client asks to start, and returns an error if it
// wants anything but a screen. What SSH calls a shell is here a world.
func (s *session) prepare(requests <-chan *ssh.Request) error {
	for request := range requests {
		switch s.table = tableToJoin(request); {
		case request.Type == "shell", s.table != "":
			_ = request.Reply(true, nil)
			if !s.hasPty {
				return errNoTerminal
			}
			return nil
		case request.Type == "exec", request.Type == "subsystem":
			// A client shows our explanation only if the request seems to succeed.
			_ = request.Reply(true, nil)
			return errOnlyGames
		default:
			_ = request.Reply(s.apply(request.Type, request.Payload), nil)
		}
	}
	return context.Canceled
}

// tableToJoin reads the one command that there is: "join" and a table's name or code.
func tableToJoin(request *ssh.Request) string {
	var exec execRequest
	if request.Type == "exec" && ssh.Unmarshal(request.Payload, &exec) == nil {
		if verb, table, _ := strings.Cut(plaintext.Tidy(exec.Command), " "); strings.EqualFold(verb, "join") {
			return table
		}
	}
	return ""
}

// resizesPerSecond keeps up with a window that is being dragged. Each one redraws the
// whole screen.
const resizesPerSecond = 30

// follow passes on changes of size once the world has started, and refuses the rest.
func (s *session) follow(ctx context.Context, requests <-chan *ssh.Request) {
	limit := rate.NewLimiter(resizesPerSecond, 2*resizesPerSecond)
	for request := range requests {
		_ = limit.Wait(ctx) // once the context has ended, what is left is drained at once
		_ = request.Reply(request.Type == "window-change" && s.apply(request.Type, request.Payload), nil)
	}
}

// apply carries out a request about the terminal, and reports whether it was one.
func (s *session) apply(kind string, payload []byte) bool {
	var pty ptyRequest
	var window windowRequest
	var variable envRequest
	switch {
	case kind == "pty-req" && ssh.Unmarshal(payload, &pty) == nil:
		s.hasPty = true
		s.tty.resize(pty.Columns, pty.Rows)
		s.set("TERM", pty.Term)
	case kind == "window-change" && ssh.Unmarshal(payload, &window) == nil:
		s.tty.resize(window.Columns, window.Rows)
	case kind == "env" && ssh.Unmarshal(payload, &variable) == nil:
		return s.set(variable.Name, variable.Value)
	default:
		return false
	}
	return true
}

func (s *session) set(name, value string) bool {
	if !slices.Contains(terminalVariables, name) || len(value) > longestVariable {
		return false
	}
	s.variables[name] = value
	return true
}

func (s *session) variable(name string) string { return s.variables[name] }

// end prints a last message and gives the client its exit status.
func (s *session) end(farewell string, err error) {
	var status exitStatus
	if farewell != "" {
		fmt.Fprint(s.channel, strings.ReplaceAll(plaintext.Lines(farewell)+"\n", "\n", "\r\n"))
	}
	if err != nil {
		status.Status = 1
		fmt.Fprintf(s.channel.Stderr(), "universe: %s\r\n", plaintext.Printable(err.Error()))
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(status))
	_ = s.channel.Close()
}
