package relay

import "testing"

func TestAnUpdateHas150Bytes(t *testing.T) {
	updates := make(chan []byte, 1)
	table := relayTable{seats: []chan []byte{updates}, moves: 123456}
	if table.move(); len(<-updates) != 150 {
		t.Error("it has not")
	}
}
