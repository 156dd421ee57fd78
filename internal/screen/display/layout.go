package display

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// commonLayouts pairs the characters of other keyboards with those that a US keyboard has in
// the same places. They are used when the display does not say where a key is.
var commonLayouts = [][2]string{
	{"йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."}, // Russian
	{"іїєў", "s]'o"}, // Ukrainian and Belarusian, where they differ
	{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},   // Greek
	{"קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"},     // Hebrew
	{"ضصثقفغعهخحشسيبلاتنمئءؤرىةی", "qwertyuiopasdfghjklzxcvnmd"}, // Arabic and Persian
	{"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"}, // Korean
	{"zq&é\"'(è_çà", "wa123457890"}, // AZERTY
}

var commonPlaces = func() map[game.Key]game.Key {
	places := map[game.Key]game.Key{}
	for _, layout := range commonLayouts {
		for i, r := range []rune(layout[0]) {
			places[game.Key(r)] = game.Key(layout[1][i : i+1])
		}
	}
	return places
}()

// place returns what a US keyboard has where the key is, or probably is.
func (e Event) place() game.Key { return cmp.Or(e.Place, commonPlaces[e.Key.Lower()], e.Key.Lower()) }

// Shortcut returns the key to compare with a page's letters: in lower case, and with a letter
// of another alphabet replaced by the Latin one in its place.
func (e Event) Shortcut() game.Key {
	if r, _ := utf8.DecodeRuneInString(string(e.Key)); unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) {
		return e.place()
	}
	return e.Key.Lower()
}

// Among returns the key that was meant, given all those that a game says it uses. That is the
// key as typed, unless the game uses only the one in its place.
func (e Event) Among(used []game.Key) game.Key {
	uses := func(key game.Key) bool {
		return slices.ContainsFunc(used, func(k game.Key) bool { return k.Lower() == key })
	}
	typed, place := e.Key.Lower(), e.place()
	// A Latin letter may have a use that the game does not list. So its place counts only
	// for the four keys that are chosen for where they are.
	isLatin := len(typed) == 1 && typed >= "a" && typed <= "z"
	wasd := []game.Key{"w", "a", "s", "d"}
	walks := slices.Contains(wasd, place) && !slices.ContainsFunc(wasd, func(k game.Key) bool { return !uses(k) })
	switch {
	case uses(typed), !uses(place), isLatin && !walks:
		return e.Key
	case typed != e.Key && len(place) == 1:
		return game.Key(unicode.ToUpper(rune(place[0])))
	}
	return place
}
