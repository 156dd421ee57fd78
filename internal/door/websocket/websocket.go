// Package websocket is the main way into a universe: the protocol at /ws, with /healthz
// and /records/TABLE beside it. It does not know what the messages say.
package websocket

import (
	"fmt"
	"net/http"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
)

// Route adds the door's pages to a mux.
func Route(mux *http.ServeMux, u *universe.Universe) {
	mux.HandleFunc("GET /ws", func(w http.ResponseWriter, r *http.Request) {
		conn, err := link.Accept(w, r)
		if err != nil {
			return
		}
		// Returning lets go of the HTTP server's buffers and its grown stack, which would
		// otherwise be most of what an idle connection costs.
		go u.Serve(conn, peerOf(r))
	})
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.Handle("POST /games", handIn(u))
	mux.Handle("GET /records/{table}", &records{universe: u})
}

func peerOf(r *http.Request) universe.Peer {
	return universe.Peer{Door: "websocket", Address: r.RemoteAddr}
}
