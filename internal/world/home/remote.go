package home

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// remoteUniverses joins universes on other machines.
type remoteUniverses struct {
	loop   *ui.Loop
	games  *games.Library
	me     *account
	dial   func(link.Address) link.Dialer
	search func(ctx context.Context, found func(discovery.Nearby)) error
}

// joinAsTold joins the universe that the command line named.
func (r *remoteUniverses) joinAsTold(address link.Address, start session.Start) {
	if start.Name = r.me.chosenName(); start.Join() != nil {
		start.Name = r.me.name()
	}
	r.newLogin(address, start).Begin()
}

// join joins from a menu. It asks who is there, since the last person may have been
// somebody else. If the universe with the expected id is not at the address, it searches.
func (r *remoteUniverses) join(address link.Address, expected, name, table string) {
	l := r.newLogin(address, session.Start{Name: name, Password: r.me.password, Table: table})
	l.Confirm = true
	l.Identify(func(err error) {
		if expected == "" || l.Client.Universe == expected {
			l.Continue(err)
			return
		}
		r.loop.Await("It is not at "+address.String()+". Looking for it nearby…", func(ctx context.Context) func() {
			moved, ok := r.find(ctx, expected, []string{address.String()})
			if !ok {
				return func() { l.Continue(err) }
			}
			return func() {
				l.Client.Dial, l.Place.Address = r.dial(moved), moved.String()
				l.Begin()
			}
		})
	})
}

// find searches once for the universe with an id, except at some addresses.
func (r *remoteUniverses) find(ctx context.Context, id string, not []string) (address link.Address, ok bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// A search that cannot start finds nothing, which is all that the callers need to know.
	_ = r.search(ctx, func(found discovery.Nearby) {
		if found.ID == id && !ok && !slices.Contains(not, found.Address.String()) {
			address, ok = found.Address, true
			stop()
		}
	})
	return address, ok
}

// remoteLogin is a login that uses the profile's tokens, and follows a universe that moves.
type remoteLogin struct {
	session.Login
	remote  *remoteUniverses
	profile *profile.Profile

	player    protocol.Welcome
	searching bool
	// declined are the addresses to which the person would not follow the universe.
	declined []string
	// question asks whether to follow it. It is closed if the universe comes back.
	question *ui.Dialog
}

func (r *remoteUniverses) newLogin(address link.Address, start session.Start) *remoteLogin {
	l := &remoteLogin{remote: r, profile: r.me.profile}
	l.FindToken = l.storedToken
	l.Config = session.Config{
		Loop: r.loop, Games: r.games, Place: panel.Place{Address: address.String()}, Join: start.Join(),
		Client:   client.Config{Dial: r.dial(address), Name: start.Name, Code: start.Code, Password: start.Password},
		Records:  session.Records{Save: func(table string, record *transfer.File) { saveAs(r.loop, table, record) }},
		OnChange: l.remember, OnOffline: l.searchAgain, Forget: l.forget,
	}
	return l
}

// storedToken asks first if the token was last used at another address.
func (l *remoteLogin) storedToken(then func(token string)) {
	visit, _ := l.profile.Find(l.Client.Universe, l.Client.Name, l.Place.Address)
	if visit.Token == "" || visit.Address == l.Place.Address {
		then(visit.Token)
		return
	}
	l.Loop.Choose("Has it moved?", movedText(visit.Title, visit.Address, l.Place.Address),
		ui.Option("Yes: return as "+visit.Name, func() { then(visit.Token) }),
		ui.Option("No: join as a new player", func() { then("") }))
}

func movedText(title, from, to string) string {
	return fmt.Sprintf("%s was at %s. A universe at %s says that it is the same one.\n"+
		"If it is not, it could use your token to play as you.", title, from, to)
}

// remember saves the session's token and table in the profile.
func (l *remoteLogin) remember(state session.State) {
	l.Loop.Close(l.question)
	l.player, l.declined = state.Player, nil
	visit := profile.Visit{
		Universe: l.player.Universe, Title: l.Place.Title, Address: l.Place.Address,
		Asked: l.Client.Name, Name: l.player.Name, Token: l.player.Token, When: time.Now().Truncate(time.Second),
	}
	if kept := state.Kept; kept != nil && kept.View.Result == nil {
		visit.Table, visit.Game = kept.Name, kept.Game
	} else if old, _ := l.profile.Find(visit.Universe, visit.Asked, visit.Address); !state.HasSat && old.Token == visit.Token {
		visit.Table, visit.Game = old.Table, old.Game
	}
	l.profile.Remember(visit)
	l.remote.me.setName(l.Client.Name)
}

// forget takes the player's token and name from the profile, and the password from this run.
func (l *remoteLogin) forget() error {
	l.profile.Visits = slices.DeleteFunc(l.profile.Visits, func(visit profile.Visit) bool {
		// Each return by code gave the player another token.
		return visit.Token == l.player.Token || visit.Universe == l.player.Universe && visit.Name == l.player.Name
	})
	l.profile.Name, l.remote.me.given, l.remote.me.password = "", "", ""
	return l.profile.Save()
}

// searchAgain looks for the universe that a session has lost.
func (l *remoteLogin) searchAgain(s *session.Session) {
	if l.searching {
		return
	}
	l.searching = true
	id, not := l.Client.Universe, append(slices.Clone(l.declined), l.Place.Address)
	l.Loop.Go(func() {
		// A universe that is only restarting is back before this pause ends.
		pause(s.Context(), searchPause)
		address, ok := l.remote.find(s.Context(), id, not)
		l.Loop.Post(l.Loop.Context(), func() {
			if l.searching = false; ok && s.Offline() {
				l.offerToFollow(s, address)
			}
		})
	})
}

func (l *remoteLogin) offerToFollow(s *session.Session, address link.Address) {
	to := address.String()
	l.declined = append(l.declined, to)
	follow := func() {
		l.Client.Dial, l.Place.Address, l.declined = l.remote.dial(address), to, nil
		s.Redirect(to, l.Client.Dial)
	}
	if visit, _ := l.profile.Find(l.player.Universe, l.player.Name, to); visit.Address == to && visit.Token == l.player.Token {
		follow()
		return
	}
	// The cursor starts on No, because this interrupts somebody who may be pressing Enter.
	l.question = l.Loop.Choose("Has it moved?", movedText(l.Place.Title, l.Place.Address, to),
		ui.Option("No: wait for it here", nil), ui.Option("Yes: follow it", follow))
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
