package session

import (
	"testing"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

func TestThereAreOnlySoManyConnections(t *testing.T) {
	r := NewRegistry(&Config{})
	for range MostConnections {
		if err := r.add(new(Session)); err != nil {
			t.Fatal(err)
		}
	}
	near, far := link.Pipe()
	r.Serve(far, Peer{})
	frame, _ := near.Read()
	if message, _ := protocol.Decode(frame); message.(protocol.Refused).Code != protocol.OverLimit {
		t.Errorf("one more was sent %s", frame)
	}
}
