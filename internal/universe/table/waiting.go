package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// This file has what a table does in the waiting room of any game that declares its seating.
// The rules see only ordinary events: an idle host is away, and a removed player leaves.

// HostPatience is how long a host may do nothing while somebody else could be the host.
const HostPatience = 30 * time.Second

// markIdle returns the host, if they have just become idle. Nobody is idle once the game has
// begun, or if that would leave no host.
func (p *presence) markIdle() *Member {
	host := p.host
	if host != nil {
		host.idle = !host.removed && time.Since(p.hostActive) >= HostPatience
	}
	if p.match.Host == nil || !slices.ContainsFunc(p.audience.members, isActive) {
		for _, m := range p.audience.members {
			m.idle = false
		}
	}
	if host != nil && host.idle {
		return host
	}
	return nil
}

// watchHost starts or stops the wait for the host to do something.
func (p *presence) watchHost() {
	var host *Member
	if seat := p.match.Host; seat != nil && p.status() == protocol.Waiting &&
		slices.ContainsFunc(p.audience.members, func(m *Member) bool { return isActive(m) && m.Seat != *seat }) {
		host = p.audience.memberAt(*seat)
	}
	if host != p.host {
		p.host, p.hostActive = host, time.Now()
	}
	if host != nil {
		p.wakeAt(p.hostActive.Add(HostPatience))
	}
}

// noteActivity follows a member's chat, and their moves in the waiting room.
func (p *presence) noteActivity(m *Member) {
	if m == p.host {
		p.hostActive = time.Now()
	}
	p.step.changed, m.idle = p.step.changed || m.idle, false
}

func (p *presence) moveInWaitingRoom(m *Member, event match.Event) error {
	p.noteActivity(m)
	p.step.changed = true
	if err := p.update(); err != nil {
		return err
	}
	var move anygame.RoomMove
	_ = json.Unmarshal(event.Move, &move) // anything else is for the rules to judge
	switch move.Action {
	case anygame.StillHere:
	case anygame.RemovePlayer:
		if err := p.removePlayer(m, move.Seat); err != nil {
			return err
		}
	default:
		return p.play.apply(event)
	}
	m.answered, m.stale, m.urgent = event.N, true, true
	return nil
}

// removePlayer gives up somebody's seat for them. If they are here, they may not sit down again.
func (p *presence) removePlayer(by *Member, seat *game.Seat) error {
	switch host := p.match.Host; {
	case host == nil || *host != by.Seat:
		return errors.New("only the host can remove somebody")
	case seat == nil || *seat == by.Seat || !p.match.Holds(*seat) || p.match.Seat(*seat).Computer || p.match.Seat(*seat).Gone:
		return errors.New(`give the "seat" of another person who is waiting`)
	}
	if err := p.play.apply(match.Event{Kind: match.Leave, Seat: *seat}); err != nil {
		return err
	}
	host := p.match.Seat(by.Seat).Name
	p.audience.remove(func(m *Member) bool {
		if m.Seat == *seat {
			p.details.Barred = append(slices.Clip(p.details.Barred), m.Client.Player().ID)
			p.audience.send(m, protocol.Left{Reason: fmt.Sprintf("the host, %s, has removed you from the waiting room", host)}, false)
		}
		return m.Seat == *seat
	})
	p.audience.announce("%s has removed %s.", host, p.match.Seat(*seat).Name)
	return nil
}

// Gathering is a table at which people wait for others, as it has been since some moment.
type Gathering struct {
	Table *Table
	Since time.Time
	// People are those who are seated and connected.
	People []*Member
	// Free counts the places in a waiting room, and Absent the people who keep one but are not here.
	Free, Absent int
	// Arranged is true once somebody has made a move, such as choosing a colour or removing a player.
	Arranged bool
	// Details say whom the table holds seats for, and whom it refuses.
	Details store.Table
}

func (t *Table) gathering() *Gathering {
	if status := t.status(); status == protocol.Over || status == protocol.Paused || t.match.Host == nil && len(t.details.Invited) == 0 {
		return nil
	}
	g := &Gathering{Table: t, Since: time.Now(), Details: t.details, Arranged: len(t.details.Barred) > 0}
	if t.match.Host != nil {
		g.Free = t.roster().FreeSeats()
	}
	for _, owner := range t.owners {
		info := t.match.Seat(owner.Seat)
		g.Arranged = g.Arranged || info.N > 0
		if i := slices.IndexFunc(t.audience.members, func(m *Member) bool { return m.Seat == owner.Seat && !m.Client.IsDismissed() }); i >= 0 {
			g.People = append(g.People, t.audience.members[i])
		} else if !info.Gone {
			g.Absent++
		}
	}
	if len(g.People) == 0 {
		return nil
	}
	return g
}

// Dissolve closes the table, unless it has changed, and returns who is there, the seated first.
func (g *Gathering) Dissolve() (members []*Member, err error) {
	t := g.Table
	err = t.call(func() error {
		if t.Occupancy().Gathering != g {
			return errors.New("the waiting room has changed")
		}
		watching := slices.DeleteFunc(slices.Clone(t.audience.members), func(m *Member) bool { return m.Seat != game.Spectator })
		members, t.details.Closed, t.step.changed = slices.Concat(g.People, watching), true, true
		return nil
	})
	if err != nil {
		return nil, err
	}
	return members, nil
}
