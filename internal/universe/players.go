package universe

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// register finds out who a world's player is, and welcomes them.
func (w *world) register(m protocol.Register) error {
	u := w.u
	switch {
	case w.player.Load() != nil:
		return errors.New("you have registered already")
	case m.Protocol != protocol.Version:
		return refuse(protocol.BadProtocol, `this universe speaks protocol %d, not %d; send "protocol":%[1]d, or use a matching release`, protocol.Version, m.Protocol)
	}
	player, token, err := u.identify(m, w.peer)
	if err != nil {
		return refusal(err, protocol.NotSaved)
	}
	w.patches.Store(m.Patches)
	w.player.Store(&player)
	// Under one lock, the welcome is the first message, and whoever has seen it is online.
	u.mu.Lock()
	w.send(protocol.Welcome{
		Name: player.Name, Token: token, Code: player.Code,
		Universe: u.id, Title: u.config.Title, Games: u.config.Games.Names(),
	})
	older := u.online[player.ID]
	u.online[player.ID] = w
	u.mu.Unlock()
	if older != nil {
		older.dismiss(protocol.Replaced, player.Name+" has connected from somewhere else")
	}
	u.log.Info("registered", "player", player.Name, "door", w.peer.Door, "address", w.peer.host())
	return nil
}

// identify returns the player that a register message proves, or a new one.
func (u *Universe) identify(m protocol.Register, peer Peer) (store.Player, string, error) {
	name, code := tidy(m.Name), tidyCode(m.Code)
	player, err := store.Player{}, store.ErrNotFound
	if m.Token != "" {
		player, err = u.store.PlayerByToken(m.Token)
	}
	known := err == nil
	if !known && !errors.Is(err, store.ErrNotFound) {
		return player, "", err
	}
	// Somebody guessing from the same address must not hold up a player who is returning.
	guesser := peer.host()
	if known {
		guesser = "player " + strconv.FormatInt(player.ID, 10)
	}
	if err := u.checkPassword(guesser, m.Password); err != nil {
		return player, "", err
	}
	switch {
	case known && (code == "" || code == player.Code):
		return player, m.Token, checkNotRemoved(player)
	case code != "":
		return u.returnByCode(name, code, peer)
	}
	return u.newPlayer(name)
}

func checkNotRemoved(player store.Player) error {
	if player.Removed {
		return refuse(protocol.Removed, "the teacher has removed %s from this universe", player.Name)
	}
	return nil
}

func (u *Universe) returnByCode(name, code string, peer Peer) (player store.Player, token string, err error) {
	if err := checkName(name); err != nil {
		return player, "", err
	}
	if player, err = u.store.PlayerByName(name); err != nil || !sameSecret(code, player.Code) {
		err = refuse(protocol.BadCode, "nobody here has that name and return code; check both, or ask the teacher")
	}
	if err = u.guess(peer.host()+" "+store.Key(name), code, err); err == nil {
		err = checkNotRemoved(player)
	}
	if err != nil {
		return player, "", err
	}
	token = rand.Text()
	return player, token, u.journal.save(store.Change{Token: &store.Token{Secret: token, Player: player.ID}})
}

func (u *Universe) newPlayer(wanted string) (player store.Player, token string, err error) {
	if err := checkName(wanted); err != nil {
		return player, "", err
	}
	if u.registrationClosed.Load() {
		return player, "", refuse(protocol.Closed, "the teacher has closed registration; if you have played here, use your name and return code")
	}
	name, release, err := u.claimName(wanted)
	if err != nil {
		return player, "", err
	}
	defer release()
	player, token = store.Player{ID: u.lastPlayer.Add(1), Name: name, Code: newCode()}, rand.Text()
	if player.ID > mostPlayers {
		return player, "", refuse(protocol.OverLimit, "the universe has its limit of %d players; the teacher can start one in a fresh folder", mostPlayers)
	}
	return player, token, u.journal.save(store.Change{Player: &player, Token: &store.Token{Secret: token, Player: player.ID}})
}

// AddToken makes a secret of the caller's own stand for the same player as a token does.
// The SSH door uses it to know a player by their key.
func (u *Universe) AddToken(token, secret string) error {
	player, err := u.store.PlayerByToken(token)
	if err != nil {
		return err
	}
	return u.journal.save(store.Change{Token: &store.Token{Secret: secret, Player: player.ID}})
}

// Holder returns the name of the player that a token stands for, and whether they are
// connected now.
func (u *Universe) Holder(token string) (name string, online, ok bool) {
	player, err := u.store.PlayerByToken(token)
	u.mu.Lock()
	defer u.mu.Unlock()
	return player.Name, u.online[player.ID] != nil, err == nil
}

// CheckPassword returns nil if a password is right or none is needed, and otherwise a
// [protocol.Refused]. Wrong guesses slow down later ones from the same address.
func (u *Universe) CheckPassword(peer Peer, password string) error {
	return u.checkPassword(peer.host(), password)
}

func (u *Universe) checkPassword(guesser, password string) error {
	switch password = strings.TrimSpace(password); {
	case u.config.Password == "":
		return nil
	case password == "":
		return refuse(protocol.BadPassword, "this universe needs its password; ask the teacher")
	case !sameSecret(password, strings.TrimSpace(u.config.Password)):
		return u.guess(guesser, password, refuse(protocol.BadPassword, "that is not the password; ask the teacher"))
	}
	return u.guess(guesser, password, nil)
}

func sameSecret(a, b string) bool {
	hashA, hashB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(hashA[:], hashB[:]) == 1
}

// codeLetters has none that look alike, and no vowels, so that a code spells nothing.
const codeLetters = "BCDFGHJKMNPQRTVWXY34679"

func newCode() string {
	code := make([]byte, 0, 6)
	for len(code) < cap(code) {
		var draw [1]byte
		_, _ = rand.Read(draw[:]) // it never fails
		if i := int(draw[0] % 32); i < len(codeLetters) {
			code = append(code, codeLetters[i])
		}
	}
	return string(code)
}

// tidyCode takes a code as people type it: in any case, with spaces or hyphens.
func tidyCode(typed string) string {
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(tidy(typed), " ", ""), "-", ""))
}
