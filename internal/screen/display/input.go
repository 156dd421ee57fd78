package display

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/universe/universe/game"
)

// longestPaste is in bytes. The rest is dropped.
const longestPaste = 4096

var keyNames = map[tcell.Key]game.Key{
	tcell.KeyLeft: game.KeyLeft, tcell.KeyRight: game.KeyRight, tcell.KeyUp: game.KeyUp, tcell.KeyDown: game.KeyDown,
	tcell.KeyHome: game.KeyHome, tcell.KeyCtrlA: game.KeyHome, tcell.KeyEnd: game.KeyEnd, tcell.KeyCtrlE: game.KeyEnd,
	tcell.KeyEnter: game.KeyEnter, tcell.KeyCtrlJ: game.KeyEnter, tcell.KeyCtrlM: game.KeyEnter, tcell.KeyEscape: game.KeyEscape,
	tcell.KeyTab: game.KeyTab, tcell.KeyBackspace: game.KeyBackspace, tcell.KeyCtrlH: game.KeyBackspace,
	tcell.KeyDelete: game.KeyDelete, tcell.KeyCtrlU: KeyClear,
	tcell.KeyPgUp: KeyPageUp, tcell.KeyPgDn: KeyPageDown, tcell.KeyF1: KeyF1, tcell.KeyF2: KeyF2,
}

// translator turns tcell's events into ours.
type translator struct {
	redraw func()
	// paste gathers the keys between a paste's two markers, so that they are never
	// taken for moves.
	paste   *strings.Builder
	holding bool
}

func (t *translator) translate(raw tcell.Event) []Event {
	switch raw := raw.(type) {
	case *tcell.EventResize:
		return []Event{{Kind: Resize}}
	case *tcell.EventMouse:
		return t.mouse(raw)
	case *tcell.EventKey:
		return t.key(raw)
	case *tcell.EventPaste:
		pasted := t.paste
		if t.paste = nil; raw.Start() {
			t.paste = new(strings.Builder)
		} else if pasted != nil {
			return []Event{{Kind: Paste, Text: pasted.String()}}
		}
	}
	return nil
}

func (t *translator) key(raw *tcell.EventKey) []Event {
	code := raw.Key()
	if letter := raw.Rune(); code == tcell.KeyRune && raw.Modifiers() == tcell.ModAlt|tcell.ModCtrl && letter >= 'a' && letter <= 'z' {
		// This is how tcell reports a control key that came just after Esc.
		code = tcell.KeyCtrlA + tcell.Key(letter-'a')
	}
	key := keyNames[code]
	if code == tcell.KeyRune && IsCharacter(game.Key(raw.Rune())) {
		key = game.Key(raw.Rune())
	}
	switch {
	case code == tcell.KeyCtrlC:
		t.paste = nil
		return []Event{{Kind: Interrupt}}
	case code == tcell.KeyCtrlL:
		t.redraw()
	case key == "":
	case t.paste != nil:
		if !IsCharacter(key) {
			key = game.KeySpace
		}
		if t.paste.Len() < longestPaste {
			t.paste.WriteString(string(key))
		}
	case raw.Modifiers() == tcell.ModAlt || code != raw.Key():
		// Esc and then a key, typed quickly, look the same as Alt with that key.
		return []Event{Pressed(game.KeyEscape), Pressed(key)}
	default:
		return []Event{Pressed(key)}
	}
	return nil
}

func (t *translator) mouse(raw *tcell.EventMouse) []Event {
	x, y := raw.Position()
	wasHolding := t.holding
	t.holding = raw.Buttons()&tcell.ButtonPrimary != 0
	switch {
	case raw.Buttons()&tcell.WheelUp != 0:
		return []Event{{Kind: Wheel, X: x, Y: y, Rows: -1}}
	case raw.Buttons()&tcell.WheelDown != 0:
		return []Event{{Kind: Wheel, X: x, Y: y, Rows: 1}}
	case t.holding && !wasHolding:
		return []Event{{Kind: Click, X: x, Y: y}}
	}
	return nil
}
