package home

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
)

const (
	// searchPause is the time between two searches of the network.
	searchPause = time.Second
	// forgetAfter is how long a universe stays listed when it is no longer heard.
	forgetAfter = 8 * time.Second
	mostNearby  = 100
)

// joinPage lists the universes that are nearby or were visited, and takes an address.
type joinPage struct {
	loop   *ui.Loop
	games  *games.Library
	me     *account
	remote *remoteUniverses

	nearby  []nearbyUniverse
	list    ui.List
	address ui.Field
	// news says how the search is going, and problem what is wrong with the address.
	news, problem string
	// stop ends the search, and is nil while there is none.
	stop context.CancelFunc
	// cursorMoved is true once the person has moved the cursor themselves.
	cursorMoved bool
}

type nearbyUniverse struct {
	discovery.Nearby
	when time.Time
}

// joinRow is a row of the list.
type joinRow struct {
	address link.Address
	// expected is the id of a universe that was visited there.
	expected string
	cells    ui.Line
}

func showJoin(loop *ui.Loop, library *games.Library, me *account, remote *remoteUniverses) {
	p := &joinPage{loop: loop, games: library, me: me, remote: remote, news: "Looking for universes nearby…"}
	p.address.Placeholder = "lab-3, 10.0.0.7 or 10.0.0.7:4560"
	p.list = ui.List{Header: []string{"Universe", "Address", "Found"}, Empty: "None yet. Type the address that the universe shows."}
	loop.Open(p)
	p.search()
}

// Tick searches only while the page is on top, so that a class at play sends no searches.
func (p *joinPage) Tick() (animated bool) {
	if p.loop.Top() != ui.Page(p) {
		p.Close()
	} else if p.stop == nil {
		p.search()
	}
	return false
}

func (p *joinPage) Close() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

func (p *joinPage) search() {
	var ctx context.Context
	ctx, p.stop = context.WithCancel(p.loop.Context())
	p.loop.Go(func() {
		for ctx.Err() == nil {
			err := p.remote.search(ctx, func(found discovery.Nearby) { p.loop.Post(ctx, func() { p.see(found) }) })
			if errors.Is(err, discovery.ErrNoNetwork) {
				if found, ok := p.remote.askThisMachine(ctx); ok {
					p.loop.Post(ctx, func() { p.see(found) })
					pause(ctx, forgetAfter/2)
					continue
				}
			}
			p.loop.Post(ctx, func() { p.searched(err) })
			pause(ctx, searchPause)
		}
	})
}

// askThisMachine finds a universe that has no network on which to announce itself.
func (r *remoteUniverses) askThisMachine(ctx context.Context) (found discovery.Nearby, ok bool) {
	address := link.Address{Host: "localhost", Port: link.DefaultPort}
	who, err := client.Identify(ctx, r.dial(address))
	notice := discovery.Notice{ID: who.Universe, Title: who.Title, Games: who.Games, Password: who.Password}
	return discovery.Nearby{Notice: notice, Address: address}, err == nil
}

func (p *joinPage) see(found discovery.Nearby) {
	if i := slices.IndexFunc(p.nearby, func(s nearbyUniverse) bool { return s.Address == found.Address }); i >= 0 {
		p.nearby[i] = nearbyUniverse{found, time.Now()}
	} else if len(p.nearby) < mostNearby {
		p.nearby = append(p.nearby, nearbyUniverse{found, time.Now()})
	}
	p.news = ""
}

func (p *joinPage) searched(err error) {
	p.nearby = slices.DeleteFunc(p.nearby, func(s nearbyUniverse) bool { return time.Since(s.when) > forgetAfter })
	if err != nil {
		p.news = ui.Sentence(err)
	} else if len(p.nearby) == 0 {
		p.news = "Nothing is heard nearby. Some networks block the search; an address still works."
	}
}

func (p *joinPage) refresh() []joinRow {
	var rows []joinRow
	for _, s := range p.nearby {
		about := "nearby: " + strings.Join(s.Games, ", ")
		if s.Password {
			about = "nearby, with a password: " + strings.Join(s.Games, ", ")
		}
		rows = append(rows, joinRow{s.Address, "", ui.Styled(s.Title, ui.Strong).Add(s.Address.String(), ui.Plain).Add(about, ui.Good)})
	}
	for _, visit := range p.me.profile.Recent() {
		address, err := link.ParseAddress(visit.Address)
		if err == nil && !slices.ContainsFunc(p.nearby, func(s nearbyUniverse) bool { return s.ID == visit.Universe }) {
			about := "visited " + ui.Age(time.Since(visit.When))
			rows = append(rows, joinRow{address, visit.Universe, ui.Styled(visit.Title, ui.Plain).Add(visit.Address, ui.Plain).Add(about, ui.Faint)})
		}
	}
	items := make([]ui.Item, len(rows))
	for i, row := range rows {
		items[i] = ui.Item{ID: row.address.String() + row.expected, Cells: row.cells}
	}
	p.list.Set(items)
	if p.list.Idle = p.address.Text() != ""; !p.cursorMoved {
		p.list.At = 0
	}
	return rows
}

func (p *joinPage) Handle(event display.Event) {
	rows := p.refresh()
	if ui.AsksForHelp(event, p.address.Text() != "") {
		p.games.ShowHelp("")
		return
	}
	outcome := p.address.Handle(event)
	switch {
	case outcome == ui.Cancelled:
		p.loop.Close(p)
	case outcome == ui.Handled:
		p.problem = ""
	case outcome == ui.Chosen && (p.address.Text() != "" || len(rows) == 0):
		if address, err := link.ParseAddress(p.address.Text()); err != nil {
			p.problem = ui.Sentence(err)
		} else {
			p.remote.join(address, "", p.me.chosenName(), "")
		}
	default:
		if outcome = p.list.Handle(event); outcome != ui.Ignored {
			p.cursorMoved = true
			p.address.Set("")
		}
		if outcome == ui.Chosen {
			p.remote.join(rows[p.list.At].address, rows[p.list.At].expected, p.me.chosenName(), "")
		}
	}
}

func (p *joinPage) Draw(f *ui.Frame) {
	p.refresh()
	f.Title("Join", "a universe on another machine", p.me.name())
	body := f.Body().Inset(1, 1).Centre(100, 24)
	list, below := body.CutBottom(5)
	p.list.Draw(f, f.ListPanel(list, "Universes", p.list.Idle))
	field, news := below.CutTop(3)
	p.address.Draw(f, f.ListPanel(field, "Or type an address", !p.list.Idle).Inset(1, 0))
	if p.problem != "" {
		f.Paragraph(news.Inset(1, 0), p.problem, ui.Warning)
	} else {
		f.Paragraph(news.Inset(1, 0), p.news, ui.Faint)
	}
	f.Hints([]game.Control{ui.HintMove, ui.Hint(game.KeyEnter, "join")}, ui.HintHelp, ui.HintBack)
}
