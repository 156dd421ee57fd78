package gamescreen

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// describe gives the game the frame's whole canvas, at the size that the web page has room for.
func (s *Screen) describe(f *ui.Frame) {
	size := f.Traits.Wide
	if s.game.Narrow {
		size = f.Traits.Narrow
	}
	if s.area = (ui.Rect{W: size.X, H: size.Y}); !s.fits(s.area) {
		s.area.W, s.area.H = max(size.X, Width), max(size.Y, Height)
	}
	s.Context.Width, s.Context.Height = s.area.W, s.area.H
	s.Context.Touch, s.Context.Pictures = f.Traits.Touch, s.game.Digest == ""
	f.Canvas, f.Motion = s.nextCanvas(), s.game.Hover
	s.run(func() (err error) { f.Document.Words, err = s.screen.DrawAndDescribe(f.Canvas); return err })
	if s.screen == nil {
		f.Canvas.Fill(ui.Plain)
	}
	if result := s.Context.Result; result != nil {
		f.Document.Words = "The game is over. " + result.Text
	}
	view := &display.GameView{Name: s.game.Name, Typing: s.Context.Typing, TakesKeys: s.Context.Result == nil || s.Context.Reviewing}
	if s.Context.Reviewing {
		view.Name += " review"
	} else if s.Context.Seat != game.Spectator {
		view.Buttons = s.buttons
	}
	f.Document.Game = view
	f.Notice(ui.Rect{}, s.failed, ui.Warning)
}

// nextCanvas takes turns between two canvases, as the loop compares each frame with the one
// before. A new one for each frame would keep the garbage collector busy.
func (s *Screen) nextCanvas() *game.Canvas {
	s.canvases[0], s.canvases[1] = display.Reuse(s.canvases[1], s.area.W, s.area.H), s.canvases[0]
	return s.canvases[0]
}
