package guesttest

import (
	"testing"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestEchoShowsEachMove(t *testing.T) {
	ann := universetest.Register(t, Start(t, universe.Config{}, guest.UsualLimits).Universe, "Ann")
	ann.Join(protocol.Join{Game: "echo"})
	ann.Play(`"left"`, 1)
	if last := ann.Play(`"`+Final+`"`, 2); string(last.View) != `["Ann@0: left ."]` || last.Result == nil {
		t.Errorf("the view is %s, and the result %v", last.View, last.Result)
	}
}
