package anygame

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
)

const (
	addComputerKey game.Key = "c"
	removeKey      game.Key = "x"
	// roomWidth is small enough for a phone.
	roomWidth = 46
	// mostRows is how many places are listed.
	mostRows = 8
)

var (
	grey = game.Style{FG: game.Grey}
	bold = game.Style{Bold: true}
)

// roomScreen shows the waiting room while the view has one, and then the game's own screen.
type roomScreen struct {
	Screen
	info *Info
	room *WaitingRoom
	// buttons has the key that a click stands for, by the row on which it was drawn.
	buttons map[int]game.Key
	// removing is the person whom the host is about to remove, if any.
	removing *WaitingPlayer
}

func (s *roomScreen) Update(view json.RawMessage) error {
	view, s.room = s.info.SplitView(view)
	if s.removing != nil && (s.room == nil || !s.isHost() || !slices.Contains(s.room.Players, *s.removing)) {
		s.removing = nil
	}
	return s.Screen.Update(view)
}

func (s *roomScreen) MyTurn() bool { return s.room == nil && s.Screen.MyTurn() }

func (s *roomScreen) Tick() json.RawMessage {
	if s.room == nil {
		return s.Screen.Tick()
	}
	return nil
}

func (s *roomScreen) Click(x, y int) json.RawMessage {
	if s.room == nil {
		return s.Screen.Click(x, y)
	}
	return s.Key(s.buttons[y])
}

func (s *roomScreen) Key(key game.Key) json.RawMessage {
	if s.room == nil {
		return s.Screen.Key(key)
	}
	offered := slices.ContainsFunc(s.Controls(), func(c game.Control) bool { return c.Keys[0] == key.Lower() })
	move, removing := RoomMove{Action: AddComputer}, s.removing
	switch s.removing = nil; {
	case offered && key.Lower() == removeKey:
		s.removing = s.personAfter(removing)
		return nil
	case key != game.KeyEnter:
	case removing != nil:
		move = RoomMove{Action: RemovePlayer, Seat: &removing.Seat}
	case s.isHost():
		move.Action = StartGame
	default:
		move.Action = StillHere
	}
	// A second press before the answer could reach the table after play has begun.
	return encodeMove(move, offered && s.Context().Pending == 0)
}

// personAfter steps through the people whom the host can remove. It starts from nil, and ends with nil.
func (s *roomScreen) personAfter(last *WaitingPlayer) *WaitingPlayer {
	for _, player := range s.room.Players {
		if last == nil && !player.Computer && player.Seat != s.room.Host {
			return &player
		} else if last != nil && *last == player {
			last = nil
		}
	}
	return nil
}

func control(key game.Key, does string) game.Control {
	if key == game.KeyEnter {
		return game.Control{Keys: []game.Key{key}, Label: "Enter", Does: does}
	}
	return game.Control{Keys: []game.Key{key}, Label: string(key), Does: does}
}

func (s *roomScreen) Controls() (controls []game.Control) {
	if s.room == nil {
		return s.Screen.Controls()
	}
	switch context := s.Context(); {
	case s.removing != nil && s.personAfter(s.removing) != nil:
		return []game.Control{control(game.KeyEnter, "remove "+game.Fit(s.removing.Name, 20)), control(removeKey, "somebody else")}
	case s.removing != nil:
		return []game.Control{control(game.KeyEnter, "remove "+game.Fit(s.removing.Name, 20)), control(removeKey, "remove nobody")}
	case !context.Reviewing && slices.ContainsFunc(s.room.Players, func(p WaitingPlayer) bool { return p.Seat == context.Seat && p.Away }):
		return []game.Control{control(game.KeyEnter, "I am still here")}
	case !s.isHost():
		return nil
	}
	if missing := s.room.Least - len(s.room.Players); s.room.HostStarts && missing <= 0 {
		controls = append(controls, control(game.KeyEnter, "start now"))
	} else if s.room.HostStarts && s.info.HasComputer {
		controls = append(controls, control(game.KeyEnter, "start with "+count(missing, "computer")))
	}
	if s.info.HasComputer {
		controls = append(controls, control(addComputerKey, "add a computer"))
	}
	if s.personAfter(nil) != nil {
		controls = append(controls, control(removeKey, "remove somebody"))
	}
	return controls
}

func (s *roomScreen) isHost() bool {
	context := s.Context()
	return context.Seat == s.room.Host && context.Seat != game.Spectator && context.Result == nil && !context.Reviewing
}

func (s *roomScreen) Draw(c *game.Canvas) {
	if s.room == nil {
		s.Screen.Draw(c)
		return
	}
	width, height := c.Size()
	rows, controls, status := min(s.room.Most, mostRows), s.Controls(), game.Wrap(s.status(), roomWidth)
	boxHeight := rows + 4
	y := max(height-boxHeight-len(status)-len(controls)-2, 0) / 2
	c = c.Sub((width-roomWidth)/2, 0, roomWidth, height)

	box := c.Sub(0, y, roomWidth, boxHeight)
	s.drawPlaces(box.Box(grey).Sub(2, 1, roomWidth-6, rows))
	box.Centre(0, fmt.Sprintf(" Waiting room: %d of %d ", len(s.room.Players), s.room.Most), bold)
	y += boxHeight + 1
	for _, line := range status {
		c.Centre(y, line, game.Style{})
		y++
	}
	s.buttons = map[int]game.Key{}
	if s.Context().Touch {
		return // the page has buttons for them
	}
	for _, control := range controls {
		y++
		s.buttons[y] = control.Keys[0]
		c.Text(15-len(control.Label), y, " "+control.Label+" ", game.Style{Bold: true, Reverse: true})
		c.Text(18, y, control.Does, game.Style{})
	}
}

func (s *roomScreen) Describe() string {
	if s.room == nil {
		return s.Screen.Describe()
	}
	words := "Waiting room: "
	for _, player := range s.room.Players {
		words += player.Name + ". "
	}
	return words + s.status()
}

// drawPlaces lists the players, and then the free places. The last row counts those who do not fit.
func (s *roomScreen) drawPlaces(c *game.Canvas) {
	width, rows := c.Size()
	for y := range rows {
		switch left := len(s.room.Players) - y; {
		case left <= 0:
			c.Text(0, y, "· free", grey)
		case left > 1 && y == rows-1:
			c.Text(2, y, fmt.Sprintf("and %d more", left), game.Style{})
		default:
			player := s.room.Players[y]
			role := s.role(player)
			c.Text(0, y, "●", game.Style{FG: game.Green, Dim: player.Away})
			c.Text(2, y, game.Fit(player.Name, width-len(role)-3), game.Style{Bold: !player.Away, Dim: player.Away})
			c.Text(width-len(role), y, role, grey)
		}
	}
}

func (s *roomScreen) role(player WaitingPlayer) string {
	you := player.Seat == s.Context().Seat
	switch {
	case player.Computer:
		return "computer"
	case player.Away && you:
		return "you, idle"
	case player.Away:
		return "away"
	case player.Seat == s.room.Host && you:
		return "you, host"
	case player.Seat == s.room.Host:
		return "host"
	case you:
		return "you"
	}
	return ""
}

// status says what everybody is waiting for, and who can end the wait.
func (s *roomScreen) status() string {
	if s.Context().Result != nil {
		return "The game did not start."
	}
	text := "Waiting for " + count(s.room.Most-len(s.room.Players), "more player")
	host := slices.IndexFunc(s.room.Players, func(p WaitingPlayer) bool { return p.Seat == s.room.Host })
	switch {
	case s.room.HostStarts && !s.info.HasComputer && len(s.room.Players) < s.room.Least:
		return "Waiting for at least " + count(s.room.Least-len(s.room.Players), "more player") + "."
	case host < 0 || s.isHost():
	case s.room.HostStarts:
		text += ", or for " + s.room.Players[host].Name + " to start the game"
	case s.info.HasComputer:
		text += ", or for " + s.room.Players[host].Name + " to add a computer"
	}
	return text + "."
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
