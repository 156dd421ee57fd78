package runner

import (
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

// Compiled returns a game whose code is part of this program. It panics if the game is
// declared wrongly, since that is a mistake in the program.
//
// Each call runs in a goroutine of its own. Go cannot stop one that loops, but nobody need
// wait for it.
func Compiled[S, M, V, L any](g game.Game[S, M, V, L]) *Game {
	code := anygame.Of(g)
	screens := &screenGate{turn: make(chan struct{}, 1), stuck: make(chan struct{})}
	return New(code.Info, func() Instance { return &compiled{handler: Handler{Game: code}, screens: screens} })
}

type compiled struct {
	handler Handler
	screens *screenGate
	// These are kept from call to call, so that a call allocates little.
	request Request
	reply   Reply
	// run is the body of each call's goroutine.
	run func()
	// signals gets true when a call has returned, and false when the timer goes off. That is
	// left running between calls, as setting it for each would cost more than a short call does.
	signals chan bool
	timer   *time.Timer
	timing  bool
	// late is set once a call has missed its deadline. Its goroutine still owns the fields above.
	late *Fault
}

// screenGate lets one of a game's screens run at a time. So a screen that loops costs one
// core, however many people look at it, and is never called again.
type screenGate struct {
	turn chan struct{}
	// stuck is closed, after fault is set, by a call that misses its deadline.
	stuck chan struct{}
	fault Fault
}

func (c *compiled) Call(request Request) (reply Reply) {
	if c.late != nil {
		return Reply{Fault: c.late}
	}
	c.request = request
	if request.Screen == nil && request.Progress == nil {
		c.late = c.callWithin(RulesDeadline)
	} else {
		c.late = c.callScreen()
	}
	if c.late != nil {
		return Reply{Fault: c.late}
	}
	reply, c.request, c.reply = c.reply, Request{}, Reply{}
	return reply
}

// callScreen is callWithin, once no other screen of the game is running.
func (c *compiled) callScreen() *Fault {
	select {
	case c.screens.turn <- struct{}{}:
	case <-c.screens.stuck:
		return &c.screens.fault
	}
	late := c.callWithin(ScreenDeadline)
	if late == nil {
		<-c.screens.turn
		return nil
	}
	c.screens.fault = *late
	c.screens.fault.Repeated = true
	close(c.screens.stuck)
	return late
}

// callWithin answers the request, or returns a fault when the deadline has passed.
func (c *compiled) callWithin(deadline time.Duration) *Fault {
	// The deadline is counted in parts, so that a machine which was asleep or a program
	// stopped in a debugger loses only one of them.
	const parts = 5
	if c.timer == nil {
		signals := make(chan bool, 2)
		c.signals, c.timer = signals, time.AfterFunc(deadline, func() { signals <- false })
		c.run = func() {
			growStack()
			c.handle()
		}
	}
	left := parts
	if c.timing {
		left++ // for the part that began before this call
	}
	go c.run()
	for range left {
		if !c.timing {
			c.timer.Reset(deadline / parts)
		}
		if c.timing = <-c.signals; c.timing {
			return nil
		}
	}
	return newFault(TooSlow, deadline.String(), stackOfLateCall())
}

func (c *compiled) handle() {
	returned := false
	defer func() {
		if !returned {
			c.reply = Reply{Fault: newFault(Exited, "it called runtime.Goexit", string(debug.Stack()))}
		}
		c.signals <- true
	}()
	c.handler.Handle(&c.request, &c.reply)
	returned = true
}

// growStack makes a new goroutine's stack large while it is empty. Go would otherwise copy
// it when it is full, in the middle of the game's code, which costs 8% of a move's CPU time.
//
//go:noinline
func growStack() {
	var room [5 << 10]byte
	runtime.KeepAlive(&room)
}

func (c *compiled) Close() {}

// stackOfLateCall returns the stack of the call that this goroutine started last.
func stackOfLateCall() (stack string) {
	all := make([]byte, 16<<20)
	// Each goroutine's trace starts like "goroutine 7 [running]:", and ours comes first.
	traces := strings.Split(string(all[:runtime.Stack(all, true)]), "\n\n")
	startedHere := "callWithin in goroutine " + strings.Fields(traces[0])[1] + "\n"
	for _, trace := range traces {
		if strings.Contains(trace, startedHere) {
			stack = strings.Clone(trace)
		}
	}
	return stack
}
