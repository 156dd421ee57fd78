package ssh

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/universe/universe/internal/universe"
)

// login is what a client proves during the handshake. Anybody who knows the password may
// come in, with any key or none: a key only says who is coming back.
type login struct {
	door *Door
	peer universe.Peer
	// key is set only once the client has shown that it holds the private half.
	key      ssh.PublicKey
	password string
}

func (l *login) config() *ssh.ServerConfig {
	config := &ssh.ServerConfig{
		ServerVersion:               "SSH-2.0-universe",
		PublicKeyCallback:           func(ssh.ConnMetadata, ssh.PublicKey) (*ssh.Permissions, error) { return nil, nil },
		VerifiedPublicKeyCallback:   l.takeKey,
		KeyboardInteractiveCallback: l.askPassword,
		PasswordCallback:            l.takePassword,
	}
	config.AddHostKey(l.door.hostKey)
	return config
}

func (l *login) needsPassword() bool { return l.door.pool.Universe.Identity().Password }

func (l *login) takeKey(_ ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
	l.key = key
	if !l.needsPassword() {
		return nil, nil
	}
	return nil, &ssh.PartialSuccessError{Next: ssh.ServerAuthCallbacks{
		KeyboardInteractiveCallback: l.askPassword,
		PasswordCallback:            l.takePassword,
	}}
}

// askPassword lets in a client with no key. With no password it asks no questions, and
// the client shows nothing.
func (l *login) askPassword(client ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
	var questions []string
	if l.needsPassword() {
		questions = []string{"Class password: "}
	}
	answers, err := ask("", "", questions, make([]bool, len(questions)))
	if err != nil {
		return nil, err
	}
	return l.takePassword(client, []byte(strings.Join(answers, "")))
}

func (l *login) takePassword(_ ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
	if err := l.door.pool.Universe.CheckPassword(l.peer, string(password)); err != nil {
		return nil, bannerError(err)
	}
	l.password = string(password)
	return nil, nil
}

// bannerError makes the client print why it was not let in.
func bannerError(err error) error {
	return &ssh.BannerError{Err: errors.New("refused"), Message: "universe: " + err.Error() + "\r\n"}
}

// token returns the token that stands for the client's key under a user name, or "" if
// it has no key. The name is part of it because a lab's accounts may share one key. A
// public key is no secret, so the token is made with the door's own.
func (l *login) token(user string) string {
	if l.key == nil {
		return ""
	}
	mac := hmac.New(sha256.New, l.door.secret)
	mac.Write(ssh.Marshal(struct{ Key, User string }{string(l.key.Marshal()), strings.ToLower(user)}))
	return "ssh-" + hex.EncodeToString(mac.Sum(nil))
}
