package websocket

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/protocol"
)

// A file may be on a slow network, and may then wait for others to be checked.
const (
	uploadTimeout  = 2 * time.Minute
	receiptTimeout = 15 * time.Minute
)

// handIn takes a packed game from a student. It is not in the protocol's messages, because
// whoever hands a game in is not a player, and may be playing from the same machine.
func handIn(u *universe.Universe) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var receipt protocol.Receipt
		err := checkPassword(u, r)
		if err == nil {
			deadlines := http.NewResponseController(w)
			_ = deadlines.SetReadDeadline(time.Now().Add(uploadTimeout)) // if these fail, the server's shorter ones hold
			_ = deadlines.SetWriteDeadline(time.Now().Add(receiptTimeout))
			from := catalogue.Sender{Key: r.Header.Get("Team-Key"), Name: r.URL.Query().Get("sender"), Host: peerOf(r).Host()}
			receipt, err = u.Catalogue.HandIn(from, r.Body)
		}
		if err != nil {
			refuse(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(receipt) // a sender that has gone needs no answer
	}
}
