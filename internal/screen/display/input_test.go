package display

import (
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
)

func presses(keys ...game.Key) (events []Event) {
	for _, key := range keys {
		events = append(events, Pressed(key))
	}
	return events
}

func down(key, place game.Key) Event {
	return Event{Kind: Press, Key: key, Place: place, Releases: true}
}
func up(key game.Key) Event { return Event{Kind: Release, Key: key} }

func again(key, place game.Key) Event {
	return Event{Kind: Press, Key: key, Place: place, Releases: true, Repeat: true}
}

// kitty is how a terminal says that all the protocol's flags are on.
const kitty = "\x1b[?31u"

var sequences = []struct {
	name, typed string
	want        []Event
}{
	{"the keypad", "\x1bOp\x1bOq\x1bOr\x1bOs\x1bOt\x1bOu\x1bOv\x1bOw\x1bOx\x1bOy\x1bOn\x1bOM\x1bOk\x1bOm\x1bOj\x1bOo",
		presses("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", game.KeyEnter, "+", "-", "*", "/")},
	{"kitty's keypad", "\x1b[57400u\x1b[57414u\x1b[57419u", presses("1", game.KeyEnter, game.KeyUp)},
	{"Option with an arrow", "\x1b[1;3D\x1b[1;9C", presses(game.KeyLeft, game.KeyRight)},
	{"the Linux console", "\x1b[[B\x1b[1~", presses(KeyF2, game.KeyHome)},
	{"modifyOtherKeys: Shift, AltGr and Ctrl", "\x1b[27;2;1062~\x1b[27;7;64~\x1b[27;5;1089~", append(presses("Ц", "@"), Event{Kind: Interrupt})},
	{"Ctrl+Z", "\x1a\x1b[122;5u\x1b[1103;5u", []Event{{Kind: Suspend}, {Kind: Suspend}, {Kind: Suspend}}},
	{"focus and the mouse", "\x1b[O\x1b[I\x1b[<35;4;3M\x1b[M !!", []Event{{Kind: Blur}, {Kind: Focus}, {Kind: Motion, X: 3, Y: 2}}},

	{"kitty: a held letter", kitty + "\x1b[1094::119;;1094u\x1b[1094::119;1:2;1094u\x1b[1094::119;1:3u",
		[]Event{down("ц", "w"), again("ц", "w"), up("ц")}},
	{"kitty: a held arrow", kitty + "\x1b[A\x1b[1;129:2A\x1b[1;1:3A", []Event{down(game.KeyUp, ""), again(game.KeyUp, ""), up(game.KeyUp)}},
	{"kitty: Shift comes up first", kitty + "\x1b[57441;2u\x1b[97:65;2;65u\x1b[57441;1:3u\x1b[97;1:3u", []Event{down("A", "a"), up("A")}},
	{"kitty: the focus goes", kitty + "\x1b[13u\x1b[O", []Event{down(game.KeyEnter, ""), up(game.KeyEnter), {Kind: Blur}}},
	{"kitty: typing begins", kitty + "\x1b[9u\x1b[?5ua", []Event{down(game.KeyTab, ""), up(game.KeyTab), Pressed("a")}},
	{"kitty: Ctrl+C in Russian, with Caps Lock", kitty + "\x1b[1089::99;69u", []Event{{Kind: Interrupt}}},
	{"kitty: a dead key, and AltGr", kitty + "\x1b[94::91u\x1b[0;;234u\x1b[113;7;64u", []Event{Pressed("ê"), down("@", "q")}},

	{"Windows: a held letter", "\x1b[90;17;122;1;0;1_\x1b[90;17;122;1;0;1_\x1b[90;17;122;0;0;1_", []Event{down("z", "w"), again("z", "w"), up("z")}},
	{"Windows: AltGr", "\x1b[17;29;0;1;8;1_\x1b[18;56;0;1;265;1_\x1b[81;16;64;1;9;1_\x1b[67;46;0;1;9;1_", []Event{down("@", "q")}},
	{"Windows: a dead key on a digit", "\x1b[54;7;0;1;16;1_\x1b[54;7;94;0;16;1_\x1b[69;18;234;1;0;1_", []Event{down("ê", "e")}},
	{"Windows: Ctrl+C in Russian", "\x1b[67;46;3;1;8;1_", []Event{{Kind: Interrupt}}},
	{"Windows: an emoji", "\x1b[0;0;55357;1;0;1_\x1b[0;0;56397;1;0;1_", presses("👍")},
	{"Windows: a wrapped sequence", "\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;73;1;0;1_", []Event{{Kind: Focus}}},
}

func TestSequencesMeanTheSameWholeOrByteByByte(t *testing.T) {
	for _, c := range sequences {
		for _, size := range []int{len(c.typed), 1} {
			var d decoder
			var got []Event
			for piece := range slices.Chunk([]byte(c.typed), size) {
				got = append(got, d.decode(piece)...)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s, in pieces of %d:\n got %+v\nwant %+v", c.name, size, got, c.want)
			}
		}
	}
}

func TestOptionWithAnArrowIsNotEsc(t *testing.T) {
	for typed, want := range map[string]game.Key{"\x1bb": game.KeyLeft, "\x1bf": game.KeyRight, "\x1b\x1b[A": game.KeyUp} {
		if got := new(decoder).decode([]byte(typed)); !slices.Equal(got, presses(want)) {
			t.Errorf("%q gave %+v", typed, got)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for _, c := range sequences {
		f.Add(c.typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, event := range new(decoder).decode([]byte(typed)) {
			if event.Kind == Press && event.Key == "" || strings.ContainsRune(string(event.Key)+event.Text, escape) || event.X < 0 || event.Y < 0 {
				t.Errorf("%q gave %+v", typed, event)
			}
		}
	})
}

func TestKeysOfOtherLayouts(t *testing.T) {
	for _, layout := range commonLayouts {
		if len([]rune(layout[0])) != len(layout[1]) {
			t.Errorf("%s does not pair with %s", layout[0], layout[1])
		}
	}
	walking := []game.Key{"w", "a", "s", "d", "e", "2"}
	for _, c := range []struct {
		typed, place, want game.Key
		used               []game.Key
	}{
		{"ц", "", "w", walking}, {"ф", "", "a", walking}, {"ы", "", "s", walking}, {"В", "", "D", walking},
		{"σ", "", "s", walking}, {"ㅇ", "", "d", walking}, {"ש", "", "a", walking}, {"ص", "", "w", walking},
		{"z", "", "w", walking}, {"q", "", "a", walking}, {"é", "", "2", walking},
		{"z", "z", "z", walking}, // a US keyboard
		{"a", "q", "a", walking}, // AZERTY's own a
		{"o", "s", "s", walking}, // Dvorak
		{"q", "", "q", append([]game.Key{"q"}, walking...)},
		{"q", "", "q", []game.Key{"a"}},
		{"ц", "w", "ц", []game.Key{"ц", "w"}},
		{"ж", "", "ж", walking},
	} {
		if got := (Event{Kind: Press, Key: c.typed, Place: c.place}).Among(c.used); got != c.want {
			t.Errorf("%s in the place of %q, among %q, is %s; want %s", c.typed, c.place, c.used, got, c.want)
		}
	}
	if russian, french := Pressed("К").Shortcut(), (Event{Key: "Q", Place: "a"}).Shortcut(); russian != "r" || french != "q" {
		t.Errorf("the shortcuts are %s and %s", russian, french)
	}
}
