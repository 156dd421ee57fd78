package main

import (
	"context"
	"testing"
	"time"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/testing/testenv"
)

// The guests find their way to a review by what the page's messages hold, which may change.
func TestAGuestFindsTheReview(t *testing.T) {
	crowd, err := crowdedRelay()
	if err != nil {
		t.Fatal(err)
	}
	data := t.TempDir()
	record := longRecord{header: crowd.Header, event: func(i int) match.Event { return crowd.Events[i] }, events: len(crowd.Events)}
	if _, err := record.store(data); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s := &server{address: testenv.StartUniverse(t, "--data", data).Address}
	if err := new(bench).reviewAsGuest(ctx, s, "Ann"); err != nil {
		t.Error(err)
	}
}
