package runner

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime/debug"
	"strings"
	"time"
)

// Fault is a mistake in a game's code.
type Fault struct {
	Kind FaultKind
	// Message is the panic's value, the limit that was passed, or the rules' refusal.
	Message string
	// Place is the author's file and line, like "rules.go:42", if it is known.
	Place string
	Stack string
	// Output is the end of what a packed game printed during the call.
	Output string
	// Repeated is true if the code was not called, because of this fault in an earlier call.
	// It has been reported already.
	Repeated bool
}

// How long one call of a compiled game's code may take.
const (
	RulesDeadline  = 10 * time.Second
	ScreenDeadline = 5 * time.Second
)

// FaultKind is what went wrong.
type FaultKind string

// The kinds of fault.
const (
	Panicked FaultKind = "panic"
	TooSlow  FaultKind = "too slow"
	Exited   FaultKind = "exit"
	// TooLarge is a packed game that passed a limit on memory, output, or the size of a reply.
	TooLarge FaultKind = "too large"
	// BadReply is a packed game whose answer could not have come from its rules or screen.
	BadReply FaultKind = "bad reply"
	// Busy is no mistake of this call: packed games together have taken all that they may.
	Busy FaultKind = "busy"
	// ChangedAndRefused is a handler that changed the state and then returned an error.
	ChangedAndRefused FaultKind = "changed and refused"
)

// AsFault returns the fault in an error, or nil.
func AsFault(err error) *Fault {
	fault, _ := errors.AsType[*Fault](err)
	return fault
}

func newFault(kind FaultKind, message, stack string) *Fault {
	return &Fault{Kind: kind, Message: message, Place: PlaceIn(stack), Stack: stack}
}

func (f *Fault) Error() string {
	at := ""
	if f.Place != "" {
		at = " at " + f.Place
	}
	switch f.Kind {
	case Panicked:
		return fmt.Sprintf("the game's code panicked%s: %s", at, f.Message)
	case TooSlow:
		return fmt.Sprintf("the game's code did not answer within %s%s", f.Message, at)
	case TooLarge:
		return fmt.Sprintf("the game's code passed a limit%s: %s", at, f.Message)
	case BadReply:
		return "the game's code gave an impossible answer: " + f.Message
	case Busy:
		return "the game's code cannot run just now: " + f.Message
	case ChangedAndRefused:
		return f.Message + " (a note for the game's author: the rules changed the state before they refused this; the change was undone)"
	default:
		return fmt.Sprintf("the game's code stopped%s: %s", at, f.Message)
	}
}

var (
	// stackFrame is two lines of a Go stack trace: a function, then its file and line.
	stackFrame = regexp.MustCompile(`(?m)^(\S.*)\n\t(.+\.go:\d+)`)
	// frameworkFunction is our own code that calls a game, or that a game calls.
	frameworkFunction = regexp.MustCompile(`^created by |/universe/(internal/engine/[a-z/]+|game)\.`)
)

// PlaceIn returns the innermost file and line of a stack trace that the game's author
// wrote, or "" if there is none.
func PlaceIn(stack string) string {
	for _, frame := range stackFrame.FindAllStringSubmatch(stack, -1) {
		if function := frame[1]; !frameworkFunction.MatchString(function) && !isStandard(function) {
			return strings.TrimSuffix(path.Base(frame[2]), ":1") // Go gives line 1 for an empty loop
		}
	}
	return ""
}

// isStandard reports whether a function is in Go's own library. Other modules start with a
// host's name, except for the program's own, which a student may call anything.
func isStandard(function string) bool {
	if info, ok := debug.ReadBuildInfo(); ok {
		if rest, own := strings.CutPrefix(function, info.Main.Path); own && strings.IndexAny(rest, "./") == 0 {
			return false
		}
	}
	first, _, nested := strings.Cut(function, "/")
	return !strings.HasPrefix(function, "main.") && (!nested || !strings.Contains(first, "."))
}
