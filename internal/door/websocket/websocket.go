// Package websocket is the main way into a universe: the protocol at /ws, with /healthz
// and /records/TABLE beside it. It does not know what the messages say.
package websocket

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"sync/atomic"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// mostDownloads bounds the records that are held in memory for readers at once.
const mostDownloads = 64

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
	var downloads atomic.Int32
	mux.HandleFunc("GET /records/{table}", func(w http.ResponseWriter, r *http.Request) {
		defer downloads.Add(-1)
		if downloads.Add(1) > mostDownloads {
			http.Error(w, "too many records are being sent; try again in a moment", http.StatusTooManyRequests)
			return
		}
		serveRecord(w, r, u)
	})
}

func peerOf(r *http.Request) universe.Peer {
	return universe.Peer{Door: "websocket", Address: r.RemoteAddr}
}

// serveRecord takes the password as a browser or curl -u sends it, or in the query.
func serveRecord(w http.ResponseWriter, r *http.Request, u *universe.Universe) {
	_, password, _ := r.BasicAuth()
	name := r.PathValue("table")
	err := u.CheckPassword(peerOf(r), cmp.Or(password, r.URL.Query().Get("password")))
	var record []byte
	if err == nil {
		record, err = u.Record(name)
	}
	if err != nil {
		status := statusFor(err)
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", `Basic realm="universe", charset="UTF-8"`)
		}
		http.Error(w, err.Error(), status)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".jsonl"}))
	_, _ = w.Write(record) // a reader that has gone needs no answer
}

func statusFor(err error) int {
	refused, _ := errors.AsType[protocol.Refused](err)
	switch refused.Code {
	case protocol.BadPassword:
		return http.StatusUnauthorized
	case protocol.TooFast:
		return http.StatusTooManyRequests
	case protocol.NoTable:
		return http.StatusNotFound
	case protocol.NotOver:
		return http.StatusForbidden
	default:
		return http.StatusInternalServerError
	}
}
