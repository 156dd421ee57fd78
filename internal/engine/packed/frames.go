package packed

import (
	"bytes"
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
)

// A world draws twenty times a second, in case the game is animated, and a universe does that for
// each of its guests. Most frames are like the last, and asking a packed game for one is costly.
// So the last frame is used again when only time has passed, unless time has lately mattered.
const (
	// reusedFor is the oldest that a frame can be, and so the latest that an animation can start.
	reusedFor = 150 * game.Millisecond
	// probeEvery is how often to find out whether time matters, and animatedFor how long a yes counts.
	probeEvery  = game.Second
	animatedFor = 2 * game.Second
	// quickViews is the longest time between the views of a game in real time.
	quickViews = 300 * game.Millisecond
)

// frameCache keeps a screen's last picture and controls.
type frameCache struct {
	// drawn and controls are nil if something other than time has changed since they were made.
	drawn, controls *runner.Reply
	// context is the last one without its times, and size the last canvas's.
	context []byte
	size    runner.Point
	// pictures counts the frames that differed from the one before.
	pictures int
	// These are times on the screen's clock.
	drawnAt, probeAt, animatedUntil game.Time
	// viewedAt has the times of the last three views, the oldest first.
	viewedAt [3]game.Time
}

// followsViews is for [runner.Screen.FollowsViews].
func (c *frameCache) followsViews(now game.Time) bool {
	return now >= c.animatedUntil && now-c.viewedAt[0] < game.Time(len(c.viewedAt))*quickViews && now-c.viewedAt[2] < quickViews
}

// answer answers a request to the screen, by making the call if it must.
func (c *frameCache) answer(request *runner.ScreenRequest, call func() runner.Reply) runner.Reply {
	timeless, now := request.Context, request.Context.Clock
	timeless.Clock, timeless.Now, timeless.Files = 0, 0, nil
	context, _ := json.Marshal(timeless) // It is plain data.
	if request.Update != nil {
		c.viewedAt = [3]game.Time{c.viewedAt[1], c.viewedAt[2], now}
	}
	isInput := !request.Tick && !request.Controls && request.Draw == nil
	if isInput || !bytes.Equal(context, c.context) || request.Draw != nil && *request.Draw != c.size {
		c.drawn, c.controls, c.context = nil, nil, context
	}
	switch {
	case request.Controls && c.controls != nil:
		return *c.controls
	case request.Draw != nil && c.drawn != nil && now < min(c.drawnAt+reusedFor, c.probeAt) && now >= max(c.drawnAt, c.animatedUntil):
		return *c.drawn
	}
	// The controls are wanted after each picture, and this saves a call.
	request.ThenControls = request.Draw != nil
	before := c.pictures
	reply := call()
	switch {
	case reply.Fault != nil || reply.Refusal != "" || reply.Move != nil:
		c.drawn, c.controls = nil, nil
	case request.Draw != nil:
		if c.drawn != nil && c.pictures != before {
			c.animatedUntil = now + animatedFor
		} else if c.drawn != nil && now > c.drawnAt {
			c.probeAt = now + probeEvery
		}
		c.drawn, c.controls, c.size, c.drawnAt = &reply, nil, *request.Draw, now
		if reply.Controls != nil { // A file need not answer both at once.
			c.controls = &reply
		}
	case request.Controls:
		c.controls = &reply
	}
	return reply
}
