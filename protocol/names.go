package protocol

// Type returns "identify".
func (Identify) Type() string { return "identify" }

// Type returns "register".
func (Register) Type() string { return "register" }

// Type returns "list".
func (List) Type() string { return "list" }

// Type returns "join".
func (Join) Type() string { return "join" }

// Type returns "move".
func (Move) Type() string { return "move" }

// Type returns "say".
func (Say) Type() string { return "say" }

// Type returns "leave".
func (Leave) Type() string { return "leave" }

// Type returns "fetch".
func (Fetch) Type() string { return "fetch" }

// Type returns "identity".
func (Identity) Type() string { return "identity" }

// Type returns "welcome".
func (Welcome) Type() string { return "welcome" }

// Type returns "tables".
func (Tables) Type() string { return "tables" }

// Type returns "joined".
func (Joined) Type() string { return "joined" }

// Type returns "loading".
func (Loading) Type() string { return "loading" }

// Type returns "view".
func (View) Type() string { return "view" }

// Type returns "mail".
func (Mail) Type() string { return "mail" }

// Type returns "said".
func (Said) Type() string { return "said" }

// Type returns "history".
func (History) Type() string { return "history" }

// Type returns "left".
func (Left) Type() string { return "left" }

// Type returns "renamed".
func (Renamed) Type() string { return "renamed" }

// Type returns "record".
func (Record) Type() string { return "record" }

// Type returns "refused".
func (Refused) Type() string { return "refused" }

// Type returns "done".
func (Done) Type() string { return "done" }

// decoders has a decoder for each type of message.
var decoders = map[string]func([]byte) (Message, error){
	"identify": decodeAs[Identify],
	"register": decodeAs[Register],
	"list":     decodeAs[List],
	"join":     decodeAs[Join],
	"move":     decodeAs[Move],
	"say":      decodeAs[Say],
	"leave":    decodeAs[Leave],
	"fetch":    decodeAs[Fetch],
	"download": decodeAs[Download],
	"piece":    decodeAs[Piece],
	"identity": decodeAs[Identity],
	"welcome":  decodeAs[Welcome],
	"tables":   decodeAs[Tables],
	"joined":   decodeAs[Joined],
	"loading":  decodeAs[Loading],
	"view":     decodeAs[View],
	"mail":     decodeAs[Mail],
	"said":     decodeAs[Said],
	"history":  decodeAs[History],
	"left":     decodeAs[Left],
	"renamed":  decodeAs[Renamed],
	"record":   decodeAs[Record],
	"refused":  decodeAs[Refused],
	"done":     decodeAs[Done],

	"standings": decodeAs[Standings],
	"lag":       decodeAs[Lag],
}
