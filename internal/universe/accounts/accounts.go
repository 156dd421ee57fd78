// Package accounts knows who players are: their names, tokens and return codes, the
// universe's password, and how fast each may do things. It knows no connection and no table.
package accounts

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// MostPlayers may register with one universe.
const MostPlayers = 1_000_000

// Console is the player of the teacher's own connections. It is not stored.
var Console = &store.Player{ID: -1, Name: "Teacher"}

// Accounts are the players of one universe. Its methods may be called from any goroutine.
type Accounts struct {
	store      *store.Store
	journal    *journal.Journal
	password   string
	guesses    guesses
	allowances allowances
	closing    <-chan struct{}

	registrationClosed atomic.Bool
	lastID             atomic.Int64
	claims             claims
	renames            atomic.Pointer[renames.List]
	// editing is held while the teacher changes a player. No player ever waits for it.
	editing sync.Mutex
}

// New returns the accounts in a store. maxRate scales the allowances, and zero lifts them.
// Nobody waits for their turn once closing is closed.
func New(s *store.Store, j *journal.Journal, password string, maxRate int, closing <-chan struct{}) (*Accounts, error) {
	a := &Accounts{store: s, journal: j, password: password, closing: closing}
	a.guesses = guesses{closing: closing, debts: map[string]debt{}}
	a.claims.forms, a.allowances.maxRate = map[string]bool{}, maxRate
	closed, errClosed := s.Fact(store.RegistrationClosed)
	_, lastID, errID := s.LastIDs()
	a.registrationClosed.Store(closed != "")
	a.lastID.Store(lastID)
	return a, cmp.Or(errClosed, errID, a.readRenames())
}

// Identify returns the player that a register message proves, or a new one, and their token.
func (a *Accounts) Identify(m protocol.Register, host string) (store.Player, string, error) {
	name, code := plaintext.Tidy(m.Name), tidyCode(m.Code)
	player, err := store.Player{}, store.ErrNotFound
	if m.Token != "" {
		player, err = a.store.PlayerByToken(m.Token)
	}
	known := err == nil
	if !known && !errors.Is(err, store.ErrNotFound) {
		return player, "", err
	}
	// Somebody guessing from the same address must not hold up a player who is returning.
	guesser := host
	if known {
		guesser = "player " + strconv.FormatInt(player.ID, 10)
	}
	if err := a.CheckPassword(guesser, m.Password); err != nil {
		return player, "", err
	}
	switch {
	case known && (code == "" || code == player.Code):
		return player, m.Token, a.checkReturn(player, host)
	case code != "":
		return a.returnByCode(name, code, host)
	}
	return a.newPlayer(name, m.ExactName, m.Bot, host)
}

func (a *Accounts) checkReturn(player store.Player, host string) error {
	if player.Removed {
		return refusal.New(protocol.Removed, "the teacher has removed you from this universe")
	}
	return a.Allowance(player.ID, host).Request()
}

func (a *Accounts) returnByCode(name, code string, host string) (player store.Player, token string, err error) {
	// A stored name may be one that a new player could not have, so little is checked.
	if name == "" || IsLonger(name, LongestName) {
		return player, "", checkName(name)
	}
	alike, err := a.store.PlayersLike(name)
	if err != nil {
		return player, "", err
	}
	if i := slices.IndexFunc(alike, func(p store.Player) bool { return sameSecret(code, p.Code) }); i >= 0 {
		player = alike[i]
	} else {
		err = refusal.New(protocol.BadCode, "nobody here has that name and return code; check both, or ask the teacher")
	}
	// All the spellings of a name share one count of guesses.
	guessed := store.Skeleton(store.Key(name))
	if err = a.guesses.check(host+" "+guessed, code, err); err == nil {
		err = a.checkReturn(player, host)
	}
	if err != nil {
		return player, "", err
	}
	token = rand.Text()
	return player, token, a.journal.Save(store.Change{Token: &store.Token{Secret: token, Player: player.ID}})
}

func (a *Accounts) newPlayer(wanted string, exact, bot bool, host string) (player store.Player, token string, err error) {
	if err := cmp.Or(checkName(wanted), a.checkBlocked(wanted)); err != nil {
		return player, "", err
	}
	errTaken := refusal.New(protocol.NameTaken, "%s has played here before; give the return code, or choose another name", wanted)
	if _, unknown := a.Find(UnlikeTeacher(wanted)); exact && unknown == nil {
		return player, "", errTaken
	}
	if a.registrationClosed.Load() {
		return player, "", refusal.New(protocol.Closed, "the teacher has closed registration; if you have played here, use your name and return code")
	}
	if err := a.awaitRegistration(host); err != nil {
		return player, "", err
	}
	name, release, err := a.claimName(wanted, 0)
	if err != nil {
		return player, "", err
	}
	defer release()
	if exact && name != numbered(UnlikeTeacher(wanted), 1) {
		return player, "", errTaken // somebody has taken it meanwhile
	}
	player, token = store.Player{ID: a.lastID.Add(1), Name: name, Code: newCode(), Bot: bot}, rand.Text()
	if player.ID > MostPlayers {
		return player, "", refusal.New(protocol.OverLimit, "the universe has its limit of %d players; the teacher can start one in a fresh folder", MostPlayers)
	}
	return player, token, a.journal.Save(store.Change{Player: &player, Token: &store.Token{Secret: token, Player: player.ID}})
}

// AddToken makes a secret of the caller's own stand for the same player as a token does.
// The SSH door uses it to know a player by their key.
func (a *Accounts) AddToken(token, secret string) error {
	player, err := a.store.PlayerByToken(token)
	if err != nil {
		return err
	}
	return a.journal.Save(store.Change{Token: &store.Token{Secret: secret, Player: player.ID}})
}

// RemoveToken makes a secret stand for nobody.
func (a *Accounts) RemoveToken(secret string) error {
	return a.journal.Save(store.Change{Token: &store.Token{Secret: secret}})
}

// Find returns the player with a name, as somebody typed it.
func (a *Accounts) Find(name string) (store.Player, error) {
	alike, err := a.store.PlayersLike(plaintext.Tidy(name))
	if err != nil || len(alike) == 0 {
		return store.Player{}, cmp.Or(err, fmt.Errorf("nobody here is called %.40q", name))
	}
	return alike[0], nil
}

// RegistrationClosed reports whether new players are being turned away.
func (a *Accounts) RegistrationClosed() bool { return a.registrationClosed.Load() }

// CloseRegistration turns new players away, or lets them in again. Those who have
// registered before can always return.
func (a *Accounts) CloseRegistration(closed bool) error {
	err := a.journal.SaveSwitch(store.RegistrationClosed, closed)
	if err == nil {
		a.registrationClosed.Store(closed)
	}
	return err
}
