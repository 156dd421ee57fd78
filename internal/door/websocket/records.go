package websocket

import (
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

const (
	mostDownloads = 64
	// mostCompressed bounds the compressors, which take about 1 MiB each. Further
	// downloads are sent as they are.
	mostCompressed = 16
	// longestStall is how long a download may be left unread.
	longestStall = time.Minute
)

// records serves /records/TABLE.
type records struct {
	universe              *universe.Universe
	downloads, compressed atomic.Int32
}

func (h *records) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer h.downloads.Add(-1)
	if h.downloads.Add(1) > mostDownloads {
		http.Error(w, "too many records are being sent; try again in a moment", http.StatusTooManyRequests)
		return
	}
	name := r.PathValue("table")
	err := checkPassword(h.universe, r)
	var record *io.SectionReader
	if err == nil {
		record, err = h.universe.Record(name)
	}
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".jsonl"}))
	w.Header().Set("Vary", "Accept-Encoding")
	if h.send(w, record, strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")) != nil {
		panic(http.ErrAbortHandler) // or half a record would look like a shorter game
	}
}

func (h *records) send(w http.ResponseWriter, record io.Reader, mayCompress bool) error {
	defer h.compressed.Add(-1)
	if h.compressed.Add(1) > mostCompressed || !mayCompress {
		return copyAsText(patientWriter{w}, record)
	}
	w.Header().Set("Content-Encoding", "gzip")
	compressor := gzip.NewWriter(patientWriter{w})
	if err := copyAsText(compressor, record); err != nil {
		return err
	}
	return compressor.Close()
}

// copyAsText escapes what a terminal would obey, as curl prints the record there.
func copyAsText(w io.Writer, record io.Reader) error {
	escaper := plaintext.JSONWriter(w)
	if _, err := io.Copy(escaper, record); err != nil {
		return err
	}
	return escaper.Close()
}

// patientWriter moves the deadline with each write, so a download may take as long as it keeps moving.
type patientWriter struct{ w http.ResponseWriter }

func (p patientWriter) Write(data []byte) (int, error) {
	_ = http.NewResponseController(p.w).SetWriteDeadline(time.Now().Add(longestStall)) // a write fails if this did
	return p.w.Write(data)
}

// checkPassword takes the password as a browser or curl -u sends it, or in the query.
func checkPassword(u *universe.Universe, r *http.Request) error {
	_, password, _ := r.BasicAuth()
	return u.CheckPassword(peerOf(r), cmp.Or(password, r.URL.Query().Get("password")))
}

func refuse(w http.ResponseWriter, err error) {
	status := statusFor(err)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Basic realm="universe", charset="UTF-8"`)
	}
	http.Error(w, err.Error(), status)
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
	case protocol.BadMessage, protocol.NoGame:
		return http.StatusBadRequest
	case protocol.NotOver, protocol.OverLimit:
		return http.StatusForbidden
	default:
		return http.StatusInternalServerError
	}
}
