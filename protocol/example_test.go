package protocol_test

import (
	"encoding/json"
	"fmt"

	"github.com/universe/universe/protocol"
)

func ExampleEncode() {
	frame, _ := protocol.Encode(protocol.Move{Move: json.RawMessage(`"left"`), N: new(int64(1))})
	fmt.Println(string(frame))
	// Output: {"type":"move","move":"left","n":1}
}

func ExampleDecode() {
	message, _ := protocol.Decode([]byte(`{"type":"refused","code":"bad-move","reason":"it is Bob's turn","n":4}`))
	switch m := message.(type) {
	case protocol.View:
		fmt.Println("draw", string(m.View))
	case protocol.Refused:
		fmt.Printf("move %d was refused: %s\n", *m.N, m.Reason)
	}
	// Output: move 4 was refused: it is Bob's turn
}

func ExamplePatch_Apply() {
	previous := []byte(`{"level":1,"you":{"x":4,"y":7,"health":5}}`)
	message, _ := protocol.Decode([]byte(`{"type":"view","event":8,"n":3,"patch":[[0,22],"5",[23,19]]}`))
	view, _ := message.(protocol.View).Patch.Apply(previous)
	fmt.Println(string(view))
	// Output: {"level":1,"you":{"x":5,"y":7,"health":5}}
}
