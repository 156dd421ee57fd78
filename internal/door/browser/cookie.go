package browser

import (
	"io"
	"net/http"
	"net/url"
)

// Safari deletes a page's storage after seven days without a visit, which is the time between
// two classes. It keeps a cookie that a server has set. So in Safari the page leaves a copy of
// its last player in one, which the next visit finds in the page's HTML.

const (
	longestCookie = 1024               // bytes
	cookieAge     = 180 * 24 * 60 * 60 // seconds
)

// playerCookie is the cookie's name. It has the universe's id in it, because a browser keeps one
// set of cookies for a whole host.
type playerCookie string

func cookieOf(universe string) playerCookie { return playerCookie("universe-" + universe) }

// keep sets the cookie to the request's body. An empty body deletes it.
func (name playerCookie) keep(w http.ResponseWriter, r *http.Request) {
	player, err := io.ReadAll(http.MaxBytesReader(w, r.Body, longestCookie))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	// With no Path, the browser sends it back only under the page's own, which may be a proxy's.
	cookie := &http.Cookie{Name: string(name), Value: url.QueryEscape(string(player)), MaxAge: cookieAge, HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if len(player) == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// kept returns what keep was last given by this browser.
func (name playerCookie) kept(r *http.Request) string {
	cookie, err := r.Cookie(string(name))
	if err != nil {
		return ""
	}
	player, _ := url.QueryUnescape(cookie.Value) // a damaged one is as good as none
	return player
}
