package lobby

import (
	"net/url"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/protocol"
)

// byCodeRow follows the games in their list. No game has a space in its name.
const byCodeRow = "by code"

var privateRow = game.Setting{
	Name: "private table", Default: "off", Choices: []string{"off", "on"},
	Help: "Keep the table out of the lobby. You get a code and a link for your friends. The teacher still sees it.",
}

func (l *Lobby) askCode() {
	d := l.Loop.Ask("Join with a code", "The code of a private table, or its link, or any table's name:", "", func(typed string) {
		l.Client.Join(protocol.Join{Table: tableIn(typed)})
	})
	d.Check = ui.Required("type the code")
}

// tableIn returns the table that a link leads to, or else the text itself.
func tableIn(typed string) string {
	if address, err := url.Parse(strings.TrimSpace(typed)); err == nil && address.Query().Has("table") {
		return address.Query().Get("table")
	}
	return typed
}

// Privacy returns what to tell somebody who has come to a table, or "". That is the link to a
// private table, if this world knows its universe's address: in a browser, the address bar shows it.
// It is a warning if they asked for a private table and did not get one, as from an older universe.
func Privacy(place *panel.Place, joined protocol.Joined, asked bool) string {
	address, err := link.ParseAddress(place.Address)
	switch {
	case asked && !joined.Private:
		return "This table is not private: anybody can see it in the lobby."
	case !joined.Private:
		return ""
	case place.Hosting():
		address = place.HostAddresses()[0]
	case err != nil:
		return ""
	}
	return "The link to this table is " + address.Page("/") + "?table=" + url.QueryEscape(joined.Table)
}
