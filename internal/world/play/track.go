package play

import "github.com/universe/universe/internal/screen/display"

// Track implements [ui.Tracker], so that a game knows the held keys and the mouse.
func (p *Page) Track(event display.Event) {
	if p.screen != nil {
		p.screen.Track(event)
	}
}
