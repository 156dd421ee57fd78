package guest

import (
	"log/slog"
	"strings"
	"testing"
)

func TestGuestsAreLimitedInAllAndByAddress(t *testing.T) {
	hall := NewHall(nil, Limits{InAll: 3, PerAddress: 2}, slog.Default())
	// Each guest stays while the later ones knock.
	var knock func(addresses ...string) (refusals []string)
	knock = func(addresses ...string) (refusals []string) {
		if len(addresses) == 0 {
			return nil
		}
		if err := hall.Admit(addresses[0], func() { refusals = knock(addresses[1:]...) }); err != nil {
			return append([]string{err.Error()}, knock(addresses[1:]...)...)
		}
		return refusals
	}
	got := knock("10.0.0.1:1", "10.0.0.1:2", "10.0.0.1:3", "10.0.0.2:1", "10.0.0.3:1")
	if len(got) != 2 || !strings.Contains(got[0], "your address has its limit of 2") || !strings.Contains(got[1], "limit of 3 guests") {
		t.Errorf("the refusals are %q", got)
	}
	if hall.Guests() != 0 || len(hall.byHost) != 0 {
		t.Errorf("after all have left, the hall still counts %d at %v", hall.Guests(), hall.byHost)
	}
}

func TestAPanicIsLoggedAndFreesThePlace(t *testing.T) {
	var log strings.Builder
	hall := NewHall(nil, UsualLimits, slog.New(slog.NewTextHandler(&log, nil)))
	if err := hall.Admit("10.0.0.1:1", func() { panic("oops") }); err != nil || hall.Guests() != 0 || !strings.Contains(log.String(), "oops") {
		t.Errorf("Admit returned %v, left %d guests and logged %q", err, hall.Guests(), &log)
	}
}
