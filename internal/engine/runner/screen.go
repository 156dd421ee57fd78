package runner

import (
	"encoding/json"

	"github.com/universe/universe/game"
)

// Screen is a game's screen at one seat. It is not safe for concurrent use.
//
// Each method calls the handler of the same name in [game.Screen]. A handler's move comes
// back as JSON, or nil if it made none. Update must come first, as the other handlers
// expect a view. After an error the screen cannot be trusted: make another.
type Screen struct {
	// context is the owner's. A handler may change its Typing, TakesEscape and Preferences.
	context      *game.Context
	instance     Instance
	followsViews bool
}

// NewScreen returns a screen that has had no view yet. Its owner keeps the context up to date.
func (g *Game) NewScreen(context *game.Context) *Screen {
	return &Screen{context: context, instance: g.start()}
}

func (s *Screen) call(request ScreenRequest) (Reply, error) {
	request.Context = *s.context
	reply := s.instance.Call(Request{Screen: &request})
	if err := reply.err(); err != nil {
		return Reply{}, err
	}
	s.context.Typing, s.context.TakesEscape, s.context.Preferences = reply.Typing, reply.TakesEscape, reply.Preferences
	return reply, nil
}

func (s *Screen) input(request ScreenRequest) (json.RawMessage, error) {
	reply, err := s.call(request)
	return reply.Move, err
}

// Update shows a view. It is refused if the view does not fit the game's types.
func (s *Screen) Update(view json.RawMessage) error {
	_, err := s.call(ScreenRequest{Update: view})
	return err
}

// Key handles a key.
func (s *Screen) Key(key game.Key) (json.RawMessage, error) { return s.input(ScreenRequest{Key: &key}) }

// Click handles a click on a cell of the canvas.
func (s *Screen) Click(x, y int) (json.RawMessage, error) {
	return s.input(ScreenRequest{Click: &Point{x, y}})
}

// Tick lets the screen animate.
func (s *Screen) Tick() (json.RawMessage, error) {
	reply, err := s.call(ScreenRequest{Tick: true})
	s.followsViews = reply.FollowsViews
	return reply.Move, err
}

// FollowsViews reports whether, at the last tick, views were coming quickly and only they were
// changing the picture. Such a screen needs few ticks. Only a packed game finds this out.
func (s *Screen) FollowsViews() bool { return s.followsViews }

// Mail handles data from the rules.
func (s *Screen) Mail(data json.RawMessage) (json.RawMessage, error) {
	return s.input(ScreenRequest{Mail: data})
}

// Controls returns the game's keys that matter now.
func (s *Screen) Controls() ([]game.Control, error) {
	reply, err := s.call(ScreenRequest{Controls: true})
	return reply.Controls, err
}

// MyTurn reports whether the game is waiting for the screen's seat.
func (s *Screen) MyTurn() (bool, error) {
	reply, err := s.call(ScreenRequest{MyTurn: true})
	return reply.MyTurn, err
}

// Draw paints the game. The game draws on a canvas of its own, which is then copied, so
// that code which has missed its deadline cannot reach the caller's.
func (s *Screen) Draw(c *game.Canvas) error {
	_, err := s.draw(c, false)
	return err
}

// DrawAndDescribe is [Screen.Draw], and also returns the position in words.
func (s *Screen) DrawAndDescribe(c *game.Canvas) (words string, err error) { return s.draw(c, true) }

func (s *Screen) draw(c *game.Canvas, describe bool) (words string, err error) {
	width, height := c.Size()
	reply, err := s.call(ScreenRequest{Draw: &Point{width, height}, Describe: describe})
	if err == nil {
		c.Copy(reply.Canvas)
	}
	return reply.Text, err
}

// Close frees the screen.
func (s *Screen) Close() { s.instance.Close() }
