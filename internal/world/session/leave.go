package session

import (
	"fmt"

	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/panel"
)

// offerToLeave is the lobby's menu.
func (s *Session) offerToLeave() {
	place := s.config.Place
	title, leave, stay := "Leave "+place.Title+"?", ui.Option("Leave", func() { s.loop.Close(s) }), ui.Option("Stay", nil)
	switch {
	case place.Hosting():
		s.loop.Choose(title, "Your friends will be disconnected until you host again. Every game is saved.", leave, stay)
	case place.Local:
		s.loop.Close(s)
	case s.config.Forget == nil:
		s.loop.Choose(title, "Your seats are kept.", leave, panel.CodeChoice(s.loop, s.client.Player()), stay)
	default:
		s.loop.Choose(title, "Your seats are kept. If others use this machine, have it forget you, so that they cannot play as you.",
			leave, ui.Option("Forget me here, and leave", s.offerToForget), panel.CodeChoice(s.loop, s.client.Player()), stay)
	}
}

// offerToForget shows the return code first, since nothing else will bring the player back.
func (s *Session) offerToForget() {
	player := s.client.Player()
	s.loop.Choose("Forget you here?", panel.HowToReturn(player)+" Write it down now.",
		ui.Option("Forget me, and leave", func() {
			s.loop.Close(s)
			s.loop.Farewell = fmt.Sprintf("This machine has forgotten %s.", player.Name)
			if err := s.config.Forget(); err != nil {
				s.loop.Farewell = ""
				s.loop.Fail("You are still remembered", err)
			}
		}),
		ui.Option("Stay", nil))
}
