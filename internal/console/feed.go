package console

import (
	"slices"
	"sync"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// feeds watch the tables that are on the screen. Drawing a table opens its feed, and a
// frame that does not draw it closes it, so that an unseen table costs nothing.
type feeds struct {
	universe *universe.Universe
	open     map[string]*feed
	overdue  overdue
}

// feed is a spectator at one table, who is sent just what any other is.
type feed struct {
	conn link.Conn
	used bool

	mu    sync.Mutex
	heard heard

	// seen is what was heard when this frame began.
	seen heard
	// showing is what the game's own code has made of that.
	showing *showing
	overdue overdue
}

// heard is what a spectator knows.
type heard struct {
	game *runner.Game
	view protocol.View
	// views counts them.
	views int
	log   []ui.Line
	// problem says why there is nothing to see, or nothing more.
	problem string
}

// logLines is how much of a table's news and chat is kept.
const logLines = 20

func (all feeds) get(table string) *feed {
	d := all.open[table]
	if d == nil {
		d = &feed{conn: all.universe.Observe(), showing: new(showing), overdue: all.overdue}
		all.open[table] = d
		go d.listen(table, all.universe.Games())
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.used, d.seen = true, d.heard
	return d
}

func (all feeds) closeUnused() {
	for table, d := range all.open {
		if !d.used {
			d.conn.Close(link.Goodbye)
			delete(all.open, table)
		}
		d.used = false
	}
}

func (all feeds) close() {
	for _, d := range all.open {
		d.conn.Close(link.Goodbye)
	}
}

func (d *feed) listen(table string, games runner.List) {
	frame, err := protocol.Encode(protocol.Join{Table: table, Watch: true})
	if err == nil {
		err = d.conn.Write(frame)
	}
	for err == nil {
		if frame, err = d.conn.Read(); err == nil {
			message, _ := protocol.Decode(frame)
			d.mu.Lock()
			d.heard.add(message, games)
			d.mu.Unlock()
		}
	}
}

func (h *heard) add(message protocol.Message, games runner.List) {
	var line ui.Line
	switch m := message.(type) {
	case protocol.Joined:
		h.game, _ = games.Find(m.Game)
	case protocol.View:
		h.view, h.views = m, h.views+1
	case protocol.Mail:
		line = ui.Styled(m.Text, ui.Plain)
	case protocol.Said:
		line = ui.Styled(m.Name+": ", nameStyle(m.Name)).Add(m.Text, ui.Plain)
	case protocol.Refused:
		h.problem = m.Reason
	case protocol.Left:
		h.problem = m.Reason
	}
	if line.String() != "" {
		// A fresh slice leaves alone the one that is being drawn.
		h.log = slices.Concat(h.log[max(len(h.log)-logLines+1, 0):], []ui.Line{line})
	}
}
