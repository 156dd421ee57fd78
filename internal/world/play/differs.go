package play

import (
	"fmt"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/protocol"
)

// CheckBuild warns if the game that is compiled into this world is not the one that the
// universe runs. It is asked at each [protocol.Joined], since a universe may have been rebuilt
// while the world was reconnecting.
func (p *Page) CheckBuild(joined protocol.Joined) {
	if p.screen == nil {
		return
	}
	if warning := difference(p.screen.Game, joined); warning != "" {
		p.Log.Warn(warning)
	}
}

// difference returns "" if nothing is known to differ. An older universe sends neither field.
func difference(own *runner.Game, joined protocol.Joined) string {
	const advice = "so it may show it wrongly. Build both from the same source, or play in a browser."
	switch {
	case own.Digest != "": // a packed game is the universe's own file
		return ""
	case joined.Rules > own.Version:
		return fmt.Sprintf("This world has older rules of %s than the universe, %s", own.Title, advice)
	case joined.Draft != "" && joined.Draft != own.Draft:
		return fmt.Sprintf("This world's %s differs from the universe's, %s", own.Title, advice)
	}
	return ""
}
