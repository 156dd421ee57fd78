package universe

import (
	"errors"

	"github.com/universe/universe/protocol"
)

// say relays chat to everybody in the same place as the world, itself included.
func (w *world) say(m protocol.Say) error {
	player := w.player.Load()
	said := protocol.Said{Name: player.Name, Text: tidy(m.Text)}
	switch err := checkChat(said.Text); {
	case err != nil:
		return err
	case player.Muted:
		return refuse(protocol.Muted, "the teacher has muted you")
	case !w.allow.chat.Allow():
		return refuse(protocol.TooFast, "you are chatting too fast; wait a moment")
	}
	if at := w.out.place(); at != nil {
		return at.table.call(func() error {
			for _, v := range at.table.visits {
				at.table.write(v, said, false)
			}
			return nil
		})
	}
	for _, other := range w.u.players() {
		if other.out.place() == nil {
			other.send(said)
		}
	}
	return nil
}

func checkChat(text string) error {
	switch {
	case text == "":
		return errors.New(`there is nothing to say: give some "text"`)
	case isLonger(text, longestChat):
		return refuse(protocol.OverLimit, "a line of chat can have at most %d characters", longestChat)
	}
	return nil
}
