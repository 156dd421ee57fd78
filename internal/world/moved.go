package world

import (
	"context"
	"fmt"
	"slices"

	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
)

// findToken gives an entry the token that its name has for that universe, if any.
func (h *home) findToken(e *entry, then func()) {
	visit, _ := h.Profile.Find(e.identity.Universe, e.Name, e.address)
	use := func(token string) func() {
		return func() {
			e.token = token
			then()
		}
	}
	if visit.Token == "" || visit.Address == e.address {
		use(visit.Token)()
		return
	}
	h.w.choose("Has it moved?", movedText(visit.Title, visit.Address, e.address),
		choice{"Yes: return as " + visit.Name, use(visit.Token)},
		choice{"No: join as a new player", use("")})
}

func movedText(title, from, to string) string {
	return fmt.Sprintf("%s was at %s. A universe at %s says that it is the same one.\n"+
		"If it is not, it could use your token to play as you.", title, from, to)
}

// find searches once for a universe that is no longer at an address.
func (h *home) find(ctx context.Context, id string, not []string) (address link.Address, ok bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// A search that cannot start finds nothing, which is all that the callers need to know.
	_ = h.Search(ctx, func(found discovery.Nearby) {
		if found.ID == id && !ok && !slices.Contains(not, found.Address.String()) {
			address, ok = found.Address, true
			stop()
		}
	})
	return address, ok
}

// lookFor sends an entry to where its universe has moved, if that can be found.
func (h *home) lookFor(e *entry, otherwise func()) {
	id := e.expected
	e.expected = ""
	h.w.await("It is not at "+e.address+". Looking for it nearby…", func(ctx context.Context) func() {
		address, ok := h.find(ctx, id, []string{e.address})
		if !ok {
			return otherwise
		}
		return func() {
			e.dial, e.address = h.Dial(address), address.String()
			e.begin()
		}
	})
}

// follow looks for the universe of a session that has lost it, and offers to go there.
func (h *home) follow(s *session) {
	if s.searching {
		return
	}
	s.searching = true
	id, not := s.entry.identity.Universe, append(slices.Clone(s.declined), s.entry.address)
	h.w.background(s.ctx, func(onLoop func(func())) {
		// A universe that is merely restarting is back before this.
		rest(s.ctx, searchPause)
		address, ok := h.find(s.ctx, id, not)
		onLoop(func() {
			if s.searching = false; ok && s.client.Status() == client.Offline {
				h.offerToFollow(s, address)
			}
		})
	})
}

func (h *home) offerToFollow(s *session, address link.Address) {
	s.declined = append(s.declined, address.String())
	move := func() {
		s.entry.dial, s.entry.address, s.declined = h.Dial(address), address.String(), nil
		s.client.Redirect(s.entry.dial)
	}
	player := s.client.Player()
	if visit, _ := h.Profile.Find(player.Universe, player.Name, address.String()); visit.Address == address.String() && visit.Token == player.Token {
		move()
		return
	}
	// The cursor starts on No, because this interrupts somebody who may be pressing Enter.
	s.offer = h.w.choose("Has it moved?", movedText(s.entry.title(), s.entry.address, address.String()),
		choice{"No: wait for it here", nil}, choice{"Yes: follow it", move})
}
