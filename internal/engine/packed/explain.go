package packed

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/packed/sandbox"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
)

// How much of each a fault keeps, in bytes.
const (
	longestStack  = 16 << 10
	longestOutput = 2 << 10
)

func impossible(format string, args ...any) error {
	return &runner.Fault{Kind: runner.BadReply, Message: cleanLine(fmt.Sprintf(format, args...))}
}

func tooLarge(format string, args ...any) error {
	return &runner.Fault{Kind: runner.TooLarge, Message: fmt.Sprintf(format, args...)}
}

var (
	// crashStart is how Go's runtime begins the report of a crash, and crashCause the line that says why.
	crashStart = regexp.MustCompile(`(?m)(runtime: (goroutine stack exceeds|out of memory)|^fatal error: |^panic: )`)
	crashCause = regexp.MustCompile(`(?m)^(fatal error|panic): (.*)$`)
	// sourceLine is the second line of a frame in a stack trace.
	sourceLine = regexp.MustCompile(`(?m)^\t(\S+\.go:\d+)`)
)

// explain turns the error that ended a process into a fault, with the help of what it printed
// and where it was.
func (p *program) explain(err error, printed []byte, sites []sandbox.Site) *runner.Fault {
	fault, report := &runner.Fault{Kind: runner.Exited}, ""
	timeout, timedOut := errors.AsType[sandbox.Timeout](err)
	if at := crashStart.FindIndex(printed); at != nil && runner.AsFault(err) == nil {
		printed, report = printed[:at[0]], string(printed[at[0]:])
	}
	cause := crashCause.FindStringSubmatch(report)
	switch {
	case runner.AsFault(err) != nil:
		fault = runner.AsFault(err)
	case timedOut:
		fault.Kind, fault.Message = runner.TooSlow, timeout.Limit.String()
	case errors.Is(err, sandbox.ErrNoRoom):
		fault.Kind, fault.Message = runner.Busy, err.Error()
	case errors.Is(err, sandbox.ErrOutput), errors.Is(err, sandbox.ErrReply):
		fault.Kind, fault.Message = runner.TooLarge, err.Error()
	case cause == nil: // an exit, or a trap, whose later lines are wazero's own stack trace
		fault.Message, _, _ = strings.Cut(err.Error(), "\n")
	case cause[1] == "panic":
		fault.Kind, fault.Message = runner.Panicked, cause[2]
	case strings.Contains(cause[2], "out of memory"):
		fault.Kind, fault.Message = runner.TooLarge, fmt.Sprintf("it needs more than %d MiB of memory", sandbox.InstanceMemory>>20)
	case cause[2] == "stack overflow":
		fault.Kind, fault.Message = runner.TooLarge, "stack overflow; does a function call itself without end?"
	default:
		fault.Message = cause[2]
	}
	if report == "" && (timedOut || errors.Is(err, sandbox.ErrOutput) || errors.As(err, new(sandbox.Exit))) {
		report = p.locate(sites)
	}
	fault.Message, fault.Place = cleanLine(fault.Message), p.placeIn(report)
	fault.Stack, fault.Output = plaintext.Lines(cut(report, longestStack)), lastOutput(printed)
	return fault
}

// locate asks a fresh instance for the lines of some sites, as a stack trace.
func (p *program) locate(sites []sandbox.Site) string {
	// Only a game that has described itself is asked, so a loop at the start is not run again and again.
	if p.info.Name == "" {
		return ""
	}
	var request abi.Request
	for _, site := range sites {
		request.Locate = append(request.Locate, abi.Site(site))
	}
	fresh := &instance{program: &program{newProcess: p.newProcess, limits: usualLimits}}
	defer fresh.Close()
	reply, _, _ := fresh.exchange(&request) // With no answer, the fault has no place.
	return reply.Text
}

// placeIn returns the innermost file and line of a stack trace that the game's author wrote.
func (p *program) placeIn(stack string) string {
	own := ""
	for _, line := range sourceLine.FindAllStringSubmatch(stack, -1) {
		if strings.HasPrefix(line[1], p.importPath+"/") {
			own = strings.TrimSuffix(path.Base(line[1]), ":1") // Go gives line 1 for an empty loop
			break
		}
	}
	return cleanLine(cmp.Or(own, runner.PlaceIn(stack)))
}

func lastOutput(printed []byte) string {
	return plaintext.Lines(string(printed[max(len(printed)-longestOutput, 0):]))
}
