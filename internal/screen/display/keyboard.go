package display

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// Terminals encode keys in four ways: as plain characters and xterm's sequences, in xterm's
// modifyOtherKeys, in the kitty keyboard protocol, and in Windows' win32-input-mode. Only the
// last two tell of releases and places.

var (
	controlCharacters = map[rune]game.Key{
		'\r': game.KeyEnter, '\t': game.KeyTab, escape: game.KeyEscape, '\x7f': game.KeyBackspace,
	}
	// withControl has the keys that Ctrl and a letter stand for.
	withControl = map[game.Key]game.Key{
		"a": game.KeyHome, "e": game.KeyEnd, "h": game.KeyBackspace, "i": game.KeyTab,
		"j": game.KeyEnter, "m": game.KeyEnter, "u": KeyClear, "[": game.KeyEscape,
	}
	// byFinalByte has the keys like ESC [ A, and byNumber those like ESC [ 5 ~.
	byFinalByte = map[byte]game.Key{
		'A': game.KeyUp, 'B': game.KeyDown, 'C': game.KeyRight, 'D': game.KeyLeft,
		'H': game.KeyHome, 'F': game.KeyEnd, 'P': KeyF1, 'Q': KeyF2,
	}
	byNumber = map[int]game.Key{
		1: game.KeyHome, 7: game.KeyHome, 4: game.KeyEnd, 8: game.KeyEnd, 3: game.KeyDelete,
		5: KeyPageUp, 6: KeyPageDown, 11: KeyF1, 12: KeyF2,
	}
)

// keypadOrNamed returns the key for ESC O and a final byte.
func keypadOrNamed(final byte) game.Key {
	switch {
	case final == 'M':
		return game.KeyEnter
	case final == 'X':
		return "="
	case final >= 'j' && final <= 'y': // * + , - . / and the digits
		return game.Key(rune(final - 'j' + '*'))
	}
	return byFinalByte[final]
}

// keyOf returns the key for a character, or "" if there is none.
func keyOf(r rune) game.Key {
	if IsCharacter(game.Key(r)) {
		return game.Key(r)
	}
	return controlCharacters[r]
}

// character handles a character that came as itself.
func (d *decoder) character(r rune) {
	if key := keyOf(r); key != "" {
		d.press(Pressed(key))
	} else if r < ' ' {
		d.control(Pressed(game.Key(r + '@')))
	}
}

// control handles a letter that was pressed with Ctrl, on any layout.
func (d *decoder) control(event Event) {
	switch letter := event.Shortcut(); {
	case letter == "c":
		d.paste = nil
		d.emit(Event{Kind: Interrupt})
	case letter == "z" && d.paste == nil:
		d.emit(Event{Kind: Suspend})
	case letter == "l":
		d.emit(Event{Kind: Resize}) // which draws everything again
	default:
		d.press(Pressed(withControl[letter]))
	}
}

// The flags of the kitty keyboard protocol.
const (
	kittyDisambiguate = 1 << iota
	kittyEventTypes
	kittyPlaces
	kittyAllKeys
	kittyText
)

// kittyFlagsFor returns the flags to ask for. Text is best left to the terminal, which knows
// about dead keys and input methods.
func kittyFlagsFor(typing bool) int {
	if typing {
		return kittyDisambiguate | kittyPlaces
	}
	return kittyDisambiguate | kittyPlaces | kittyEventTypes | kittyAllKeys | kittyText
}

// The kitty protocol numbers other keys in one of Unicode's private areas, and the keypad from here.
const firstKittyKeypad = 57399

var kittyKeypad = []game.Key{
	"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", "/", "*", "-", "+", game.KeyEnter, "=", ",",
	game.KeyLeft, game.KeyRight, game.KeyUp, game.KeyDown, KeyPageUp, KeyPageDown, game.KeyHome, game.KeyEnd, "", game.KeyDelete,
}

func kittyKey(code int) game.Key {
	if i := code - firstKittyKeypad; i >= 0 && i < len(kittyKeypad) {
		return kittyKeypad[i]
	} else if unicode.Is(unicode.Co, rune(code)) {
		return ""
	}
	return keyOf(rune(code))
}

// encodedKey handles ESC [ code:shifted:place ; modifiers:action ; text u, which is the kitty
// protocol, and xterm's sequences, which are shorter forms of it.
func (d *decoder) encodedKey(p parameters, final byte) {
	const shift, alt, ctrl, locks = 1, 2, 4, 64 | 128
	const repeated, released = 2, 3
	code, modifiers, flags := p.get(0, 0), max(p.get(1, 0)-1, 0)&^locks, d.answers.kittyFlags
	event := Event{Kind: Press, Repeat: p.get(1, 1) == repeated}
	var text []int
	switch {
	case final == '~' && code == 27: // modifyOtherKeys
		code = p.get(2, 0)
		event.Key = kittyKey(code)
	case final == '~':
		event.Key, code = byNumber[code], -code
	case final != 'u':
		event.Key, code = byFinalByte[final], -int(final)
	default:
		event.Key = kittyKey(cmp.Or(p.get(0, 1), code))
		if flags&kittyPlaces != 0 {
			event.Place = placeOf(kittyKey(cmp.Or(p.get(0, 2), code)))
		}
		if p.get(2, 0) != 0 {
			text = p[2]
		}
	}
	_, isHeld := d.held[code]
	switch altGr := modifiers&^shift == ctrl|alt; {
	case p.get(1, 1) == released:
		d.release(code)
		return
	case len(text) > 1 || len(text) == 1 && code == 0: // from an input method, or after a dead key
		for _, r := range text {
			d.press(Pressed(keyOf(rune(r))))
		}
		return
	case len(text) == 1:
		event.Key = keyOf(rune(text[0]))
	case !IsCharacter(event.Key), isHeld, code >= firstKittyKeypad:
	case modifiers&^shift == ctrl:
		d.control(event)
		return
	case flags&kittyText != 0, modifiers&^shift != 0 && !altGr:
		return // a dead key, or a shortcut that types nothing
	}
	if flags&kittyEventTypes != 0 && flags&kittyAllKeys != 0 {
		d.hold(code, event)
	} else {
		d.press(event)
	}
}

// placeOf returns a key if a US keyboard has it, and otherwise "".
func placeOf(key game.Key) game.Key {
	if len(key) != 1 || !IsCharacter(key) {
		return ""
	}
	return key
}

// windowsKeys has the keys that type nothing, by their virtual-key codes.
var windowsKeys = map[int]game.Key{
	0x08: game.KeyBackspace, 0x09: game.KeyTab, 0x0d: game.KeyEnter, 0x1b: game.KeyEscape,
	0x21: KeyPageUp, 0x22: KeyPageDown, 0x23: game.KeyEnd, 0x24: game.KeyHome, 0x2e: game.KeyDelete,
	0x25: game.KeyLeft, 0x26: game.KeyUp, 0x27: game.KeyRight, 0x28: game.KeyDown, 0x70: KeyF1, 0x71: KeyF2,
}

// scanCodes has a US keyboard's character for each scan code, or a dot above the line for none.
var scanCodes = []rune("˙˙1234567890-=˙˙qwertyuiop[]˙˙asdfghjkl;'`˙\\zxcvbnm,./")

// windowsKey handles ESC [ virtual key ; scan code ; character ; down ; modifiers ; count _.
func (d *decoder) windowsKey(p parameters) {
	const alt, ctrl, altKey, mostRepeats = 1 | 2, 4 | 8, 0x12, 8
	virtual, scan, r, down, modifiers := p.get(0, 0), p.get(1, 0), rune(p.get(2, 0)), p.get(3, 0) != 0, p.get(4, 0)
	switch {
	case !down && (virtual != altKey || r == 0): // Alt with the keypad types as Alt comes up
		d.release(virtual)
		return
	case virtual == 0 && r > 0 && r < utf8.RuneSelf:
		input := slices.Concat(d.wrapped, []byte{byte(r)})
		d.wrapped = nil
		d.wrapped = d.scan(input)
		return
	case utf16.IsSurrogate(r):
		r, d.surrogate = utf16.DecodeRune(d.surrogate, r), r
	}
	event := Pressed(cmp.Or(windowsKeys[virtual], keyOf(r)))
	if scan < len(scanCodes) {
		event.Place = placeOf(game.Key(scanCodes[scan]))
	}
	switch {
	case modifiers&ctrl != 0 && modifiers&alt == 0 && virtual >= 'A' && virtual <= 'Z': // with Alt, it is AltGr
		d.control(Pressed(game.Key(rune(virtual))))
	case scan == 0 || !down:
		d.press(event)
	default:
		for range min(max(p.get(5, 0), 1), mostRepeats) {
			d.hold(virtual, event)
		}
	}
}
