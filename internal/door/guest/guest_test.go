package guest

import (
	"log/slog"
	"strings"
	"testing"
)

func TestGuestsAreLimitedInAllAndByAddress(t *testing.T) {
	pool := NewPool(nil, Limits{InAll: 3, PerAddress: 2}, slog.Default())
	// Each guest stays while the later ones knock.
	var knock func(addresses ...string) (refusals []string)
	knock = func(addresses ...string) (refusals []string) {
		if len(addresses) == 0 {
			return nil
		}
		if err := pool.Admit(addresses[0], func() { refusals = knock(addresses[1:]...) }); err != nil {
			return append([]string{err.Error()}, knock(addresses[1:]...)...)
		}
		return refusals
	}
	got := knock("10.0.0.1:1", "10.0.0.1:2", "10.0.0.1:3", "10.0.0.2:1", "10.0.0.3:1")
	if len(got) != 2 || !strings.Contains(got[0], "your address has its limit of 2") || !strings.Contains(got[1], "limit of 3 guests") {
		t.Errorf("the refusals are %q", got)
	}
	if pool.Guests() != 0 || len(pool.byHost) != 0 {
		t.Errorf("after all have left, the pool still counts %d at %v", pool.Guests(), pool.byHost)
	}
}

func TestAPanicIsLoggedAndFreesThePlace(t *testing.T) {
	var log strings.Builder
	pool := NewPool(nil, UsualLimits, slog.New(slog.NewTextHandler(&log, nil)))
	if err := pool.Admit("10.0.0.1:1", func() { panic("oops") }); err != nil || pool.Guests() != 0 || !strings.Contains(log.String(), "oops") {
		t.Errorf("Admit returned %v, left %d guests and logged %q", err, pool.Guests(), &log)
	}
}
