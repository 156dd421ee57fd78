package play

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// Keys implements [ui.KeyUser].
func (p *Page) Keys() []game.Key {
	if p.screen == nil || p.Log.Typing() || p.Over() {
		return nil
	}
	return p.screen.Keys()
}

// pointToArrows helps a player whose letter did nothing, perhaps because of their keyboard's
// layout. A game may use a Latin letter without listing it, so those are mentioned only once.
func (p *Page) pointToArrows(key game.Key) {
	letter, size := utf8.DecodeRuneInString(string(key))
	if size != len(key) || !unicode.IsLetter(letter) || p.pointed && letter <= unicode.MaxASCII {
		return
	}
	if keys := p.Keys(); slices.Contains(keys, game.KeyLeft) && !slices.Contains(keys, key.Lower()) {
		p.pointed = true
		p.Loop.NotifyBriefly(string(key)+" does nothing here. The arrows work on every keyboard.", game.Grey)
	}
}
