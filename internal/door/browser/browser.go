// Package browser lets people play in a web page. The page shows the widgets that the
// guest's world describes, and the game's canvas. The world runs here, so every game works with
// no more code.
//
//	browser.go   serves the page and accepts its socket
//	cookie.go    remembers a player for Safari
//	conn.go      serves one page's socket
//	screen.go    is the display that the world draws on
//	frame.go     works out what has changed, with cells.go and pictures.go
//	page/        is the page, with no build step
package browser

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"path"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

//go:embed page
var files embed.FS

var index = template.Must(template.ParseFS(files, "page/index.html"))

// entrance is what the index shows.
type entrance struct {
	protocol.Identity
	KeptPlayer string
}

// policy lets the page load and reach nothing but its own origin, and be framed by nobody.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// contentTypes are spelt out because Windows takes them from its registry, where
// JavaScript is often plain text, which a browser then refuses to run.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

// Route adds the door's pages to a mux. When the context ends, its guests' worlds end,
// and their pages wait for the universe to come back.
//
// The page's links are all relative, so that it works under a reverse proxy's prefix.
func Route(ctx context.Context, mux *http.ServeMux, pool *guest.Pool) {
	cookie := cookieOf(pool.Universe.Identity().Universe)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w, "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "private, no-cache")
		_ = index.Execute(w, entrance{pool.Universe.Identity(), cookie.kept(r)}) // a reader that has gone needs no answer
	})
	mux.HandleFunc("PUT /player", cookie.keep)
	mux.HandleFunc("GET /page/{file}", serveFile)
	mux.HandleFunc("GET /screen", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := link.Accept(w, r); err == nil {
			serveGuest(ctx, pool, conn, r.RemoteAddr)
		}
	})
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	contentType, known := contentTypes[path.Ext(name)]
	content, err := files.ReadFile("page/" + name)
	if !known || err != nil {
		http.NotFound(w, r)
		return
	}
	setHeaders(w, contentType)
	_, _ = w.Write(content)
}

func setHeaders(w http.ResponseWriter, contentType string) {
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	// The page must match the binary, which may be another one tomorrow.
	header.Set("Cache-Control", "no-cache")
}
