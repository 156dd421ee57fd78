package lobby

import (
	"errors"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// say relays chat to everybody in the same place as the world, itself included.
func (l *Lobby) say(s *session.Session, m protocol.Say) error {
	player := s.Player()
	said := protocol.Said{Name: accounts.UnlikeTeacher(player.Name), Text: plaintext.Tidy(m.Text)}
	switch err := checkChat(said.Text); {
	case err != nil:
		return err
	case player.Muted:
		return refusal.New(protocol.Muted, "the teacher has muted you")
	case !s.Allowance.Chat.Allow():
		return refusal.New(protocol.TooFast, "you are chatting too fast; wait a moment")
	}
	if place := s.Place(); place != nil {
		return place.Say(said)
	}
	l.history.AddChat(0, said)
	for _, other := range l.sessions.Online() {
		if other.Place() == nil {
			other.Send(said)
		}
	}
	return nil
}

// sendHistory tells a world in the lobby what was said there lately.
func (l *Lobby) sendHistory(s *session.Session) {
	if !s.WantsHistory || s.Place() != nil {
		return
	}
	if history := l.history.For(game.Spectator, 0, l.listing.renames(), nil); len(history.Lines) > 0 {
		s.Send(history)
	}
}

func checkChat(text string) error {
	switch {
	case text == "":
		return errors.New(`there is nothing to say: give some "text"`)
	case accounts.IsLonger(text, LongestChat):
		return refusal.New(protocol.OverLimit, "a line of chat can have at most %d characters", LongestChat)
	}
	return nil
}

// Announce says something to every player, wherever they are.
func (t *Orders) Announce(text string) error {
	said := protocol.Said{Name: accounts.Console.Name, Text: plaintext.Tidy(text), Teacher: true}
	if err := checkChat(said.Text); err != nil {
		return err
	}
	t.history.AddChat(0, said)
	noted := map[*table.Table]bool{}
	for _, s := range t.sessions.Online() {
		s.Send(said)
		if place := s.Place(); place != nil && !noted[place.Table] {
			noted[place.Table] = true
			place.Table.NoteAnnouncement(said)
		}
	}
	return nil
}

// FollowRenames replaces the names that players have lost, on the screens of those in the lobby.
func (t *Orders) FollowRenames() {
	t.listing.refresh()
	history := t.history.For(game.Spectator, 0, t.listing.renames(), nil)
	for _, s := range t.sessions.Online() {
		if s.WantsHistory && s.Place() == nil && len(history.Lines) > 0 {
			s.Send(history)
		}
	}
}
