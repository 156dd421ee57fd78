package world

import (
	"net/netip"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/ui"
)

// host opens this profile's universe to the room, and goes to its lobby.
func (h *home) host() {
	if local, err := h.openLocal(h.Profile.Dir(), true); err != nil {
		h.w.fail("Cannot host", err)
	} else {
		h.enter(local, nil)
	}
}

// drawInvitation says how friends join, and returns the room below.
func drawInvitation(f *ui.Frame, r ui.Rect, addresses []link.Address) ui.Rect {
	loud := game.Style{FG: game.Yellow, Bold: true}
	lines := []ui.Line{
		ui.Styled("Friends choose Join, or run  ", ui.Plain).Add("world "+addresses[0].String(), loud),
		ui.Styled("or open, in any browser,     ", ui.Plain).Add(addresses[0].Page("/"), loud),
	}
	for _, other := range addresses[1:] {
		lines[0] = lines[0].Add("  or "+other.String(), ui.Faint)
	}
	if ip, err := netip.ParseAddr(addresses[0].Host); err == nil && ip.IsLoopback() {
		lines = append(lines, ui.Styled("Only this machine can reach that. For friends, connect to their network.", ui.Warning))
	}
	top, rest := r.CutTop(len(lines) + 2)
	inside := f.In(f.Panel(top, "You are the host", ui.Good))
	for y, line := range lines {
		line.Draw(inside, 0, y)
	}
	return rest
}
