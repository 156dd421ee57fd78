package racket

import (
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/session"
)

func TestLagHoldsAConversationAndChangesNoByte(t *testing.T) {
	s := openProxy(t)
	ann, annsServer := s.pair("ann")
	bo, bosServer := s.pair("bo")
	s.universe.Tap(func(traffic universe.Traffic) {
		if traffic.Held < time.Millisecond {
			t.Errorf("this was not held: %+v", traffic)
		}
	})
	s.universe.Lags.Set(session.Everybody, lag.Conditions{Delay: time.Millisecond, Jitter: time.Millisecond, CutUntil: time.Now().Add(50 * time.Millisecond), Drift: 50})
	text := strings.Repeat("tick\ntock\n", lag.MostHeld)
	passes(ann, annsServer, text)
	passes(bosServer, bo, text)
	s.universe.Tap(nil)
}
