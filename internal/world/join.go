package world

import (
	"cmp"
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
)

const (
	// searchPause is the rest between two searches of the network.
	searchPause = time.Second
	// forgetAfter is how long a universe stays listed when it is no longer heard.
	forgetAfter = 8 * time.Second
	mostNearby  = 100
)

// joinPage lists the universes that are nearby or were visited, and takes an address.
type joinPage struct {
	h       *home
	nearby  []sighting
	list    ui.List
	address ui.Field
	// news says how the search is going, and problem what is wrong with the address.
	news, problem string
	// stop ends the search, and is nil while there is none.
	stop context.CancelFunc
	// steered is true once the person has moved the cursor themselves.
	steered bool
}

type sighting struct {
	discovery.Nearby
	when time.Time
}

// place is a row of the list.
type place struct {
	address link.Address
	// expected is the id of a universe that was visited there.
	expected string
	cells    ui.Line
}

func (h *home) showJoin() {
	p := &joinPage{h: h, news: "Looking for universes nearby…", address: ui.Field{Placeholder: "lab-3, 10.0.0.7 or 10.0.0.7:4560"}}
	p.list = ui.List{Header: []string{"Universe", "Address", "Found"}, Empty: "None yet. Type the address that the universe shows."}
	h.w.open(p)
	p.tick()
}

// tick searches only while the page is in sight, so that a class at play is quiet.
func (p *joinPage) tick() {
	switch wanted := p.h.w.session == nil; {
	case wanted && p.stop == nil:
		p.search()
	case !wanted:
		p.close()
	}
}

func (p *joinPage) close() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

func (p *joinPage) search() {
	var ctx context.Context
	ctx, p.stop = context.WithCancel(p.h.w.ctx)
	p.h.w.background(ctx, func(onLoop func(func())) {
		for ctx.Err() == nil {
			err := p.h.Search(ctx, func(found discovery.Nearby) { onLoop(func() { p.see(found) }) })
			if errors.Is(err, discovery.ErrNoNetwork) {
				if found, ok := p.h.askThisMachine(ctx); ok {
					onLoop(func() { p.see(found) })
					rest(ctx, forgetAfter/2)
					continue
				}
			}
			onLoop(func() { p.searched(err) })
			rest(ctx, searchPause)
		}
	})
}

// askThisMachine finds a universe that has no network on which to announce itself.
func (h *home) askThisMachine(ctx context.Context) (found discovery.Nearby, ok bool) {
	address := link.Address{Host: "localhost", Port: link.DefaultPort}
	who, err := client.Identify(ctx, h.Dial(address))
	notice := discovery.Notice{ID: who.Universe, Title: who.Title, Games: who.Games, Password: who.Password}
	return discovery.Nearby{Notice: notice, Address: address}, err == nil
}

func (p *joinPage) see(found discovery.Nearby) {
	if i := slices.IndexFunc(p.nearby, func(s sighting) bool { return s.Address == found.Address }); i >= 0 {
		p.nearby[i] = sighting{found, time.Now()}
	} else if len(p.nearby) < mostNearby {
		p.nearby = append(p.nearby, sighting{found, time.Now()})
	}
	p.news = ""
}

func (p *joinPage) searched(err error) {
	p.nearby = slices.DeleteFunc(p.nearby, func(s sighting) bool { return time.Since(s.when) > forgetAfter })
	if err != nil {
		p.news = sentence(err)
	} else if len(p.nearby) == 0 {
		p.news = "Nothing is heard nearby. Some networks block the search; an address still works."
	}
}

func (p *joinPage) refresh() []place {
	var places []place
	for _, s := range p.nearby {
		about := "nearby: " + strings.Join(s.Games, ", ")
		if s.Password {
			about = "nearby, with a password: " + strings.Join(s.Games, ", ")
		}
		places = append(places, place{s.Address, "", ui.Styled(s.Title, ui.Strong).Add(s.Address.String(), ui.Plain).Add(about, ui.Good)})
	}
	for _, visit := range p.h.Profile.Recent() {
		address, err := link.ParseAddress(visit.Address)
		if err == nil && !slices.ContainsFunc(p.nearby, func(s sighting) bool { return s.ID == visit.Universe }) {
			about := "visited " + ui.Age(time.Since(visit.When))
			places = append(places, place{address, visit.Universe, ui.Styled(visit.Title, ui.Plain).Add(visit.Address, ui.Plain).Add(about, ui.Faint)})
		}
	}
	items := make([]ui.Item, len(places))
	for i, place := range places {
		items[i] = ui.Item{ID: place.address.String() + place.expected, Cells: place.cells}
	}
	p.list.Set(items)
	if p.list.Idle = p.address.Text() != ""; !p.steered {
		p.list.At = 0
	}
	return places
}

func (p *joinPage) handle(event display.Event) {
	places := p.refresh()
	if asksForHelp(event, p.address.Text() != "") {
		p.h.w.showInstructions(nil)
		return
	}
	outcome := p.address.Handle(event)
	switch {
	case outcome == ui.Cancelled:
		p.h.w.close(p)
	case outcome == ui.Handled:
		p.problem = ""
	case outcome == ui.Chosen && (p.address.Text() != "" || len(places) == 0):
		if address, err := link.ParseAddress(p.address.Text()); err != nil {
			p.problem = sentence(err)
		} else {
			p.h.join(address, "").begin()
		}
	default:
		if outcome = p.list.Handle(event); outcome != ui.Ignored {
			p.steered = true
			p.address.Set("")
		}
		if outcome == ui.Chosen {
			p.h.join(places[p.list.At].address, places[p.list.At].expected).begin()
		}
	}
}

func (p *joinPage) draw(f *ui.Frame) {
	p.refresh()
	f.Title("Join", "a universe on another machine", p.h.name())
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
	f.Hints([]game.Control{ui.HintMove, ui.Hint(game.KeyEnter, "join")}, hintHelp, ui.HintBack)
}

// entry returns the way into the universe at an address.
func (h *home) entry(address link.Address) *entry {
	return &entry{w: h.w, dial: h.Dial(address), address: address.String()}
}

// join is entry from the menu, where the last person may have been somebody else.
func (h *home) join(address link.Address, expected string) *entry {
	e := h.entry(address)
	e.Start = Start{Name: cmp.Or(h.Start.Name, h.Profile.Name), Password: h.Start.Password}
	e.expected, e.confirm = expected, true
	return e
}
