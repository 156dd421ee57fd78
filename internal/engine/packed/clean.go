package packed

import (
	"reflect"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/plaintext"
)

// longestText is where a game's text is cut, in bytes.
const longestText = 2000

func cut(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return strings.ToValidUTF8(text[:length], "") + "…"
}

func cleanLine(text string) string { return plaintext.Printable(cut(text, longestText)) }

// clean makes every text in a value short and safe to show, and every colour a real one. It
// uses reflection so that a field which is added later cannot be forgotten.
func clean[T any](value *T) { cleanValue(reflect.ValueOf(value)) }

func cleanValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		cleanValue(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				cleanValue(field)
			}
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			cleanValue(v.Index(i))
		}
	case reflect.Map:
		if !v.Type().ConvertibleTo(reflect.TypeFor[map[string]string]()) {
			v.SetZero() // No other kind is expected.
		}
		for _, key := range v.MapKeys() {
			value := reflect.ValueOf(cleanLine(v.MapIndex(key).String()))
			if cleanLine(key.String()) != key.String() {
				value = reflect.Value{} // which deletes the entry
			}
			v.SetMapIndex(key, value)
		}
	case reflect.String:
		if key := game.Key(v.String()); v.Type() != reflect.TypeFor[game.Key]() || key != game.KeyTab && key != game.KeyBackspace && key != game.KeyDelete {
			v.SetString(cleanLine(v.String()))
		}
	case reflect.Uint32:
		if v.Type() == reflect.TypeFor[game.Colour]() {
			v.SetUint(uint64(abi.KnownColour(game.Colour(v.Uint()))))
		}
	}
}
