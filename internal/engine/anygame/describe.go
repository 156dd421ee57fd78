package anygame

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// A description stops at about this many bytes, and at this depth.
const longestDescription, deepestDescription = 200 << 10, 40

// describe writes a state as JSON for a person to read. Unlike json.Marshal it shows
// unexported fields, and it accepts any value.
func describe[S any](state *S) json.RawMessage {
	d := description{inside: map[uintptr]bool{}}
	d.write(reflect.ValueOf(state).Elem(), 0)
	return d.Bytes()
}

type description struct {
	bytes.Buffer
	// inside has the pointers that lead to the value being written.
	inside map[uintptr]bool
}

func (d *description) write(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case depth > deepestDescription || kind == reflect.Pointer && d.inside[v.Pointer()]:
		d.quote("…")
	case kind == reflect.Bool:
		fmt.Fprint(d, v.Bool())
	case v.CanInt():
		fmt.Fprint(d, v.Int())
	case v.CanUint():
		fmt.Fprint(d, v.Uint())
	case v.CanFloat():
		if number, err := json.Marshal(v.Float()); err == nil {
			d.Write(number)
		} else {
			d.quote(fmt.Sprint(v.Float())) // JSON has no NaN or infinity
		}
	case kind == reflect.Invalid:
		d.WriteString("null")
	case kind == reflect.Interface:
		d.write(v.Elem(), depth)
	case kind == reflect.Pointer:
		d.inside[v.Pointer()] = !v.IsNil()
		d.write(v.Elem(), depth+1)
		delete(d.inside, v.Pointer())
	case kind == reflect.Slice || kind == reflect.Array:
		d.members("[]", v.Len(), depth, func(i int) (string, reflect.Value) { return "", v.Index(i) })
	case kind == reflect.Struct:
		d.members("{}", v.NumField(), depth, func(i int) (string, reflect.Value) { return v.Type().Field(i).Name, v.Field(i) })
	case kind == reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		d.members("{}", len(keys), depth, func(i int) (string, reflect.Value) { return fmt.Sprint(keys[i]), v.MapIndex(keys[i]) })
	default:
		d.quote(fmt.Sprint(v))
	}
}

// members writes a list, or an object if the brackets are curly.
func (d *description) members(brackets string, count, depth int, member func(i int) (name string, value reflect.Value)) {
	d.WriteByte(brackets[0])
	defer d.WriteByte(brackets[1])
	for i := range count {
		if i > 0 {
			d.WriteByte(',')
		}
		name, value := member(i)
		if brackets == "{}" {
			d.quote(name)
			d.WriteByte(':')
		}
		if d.Len() > longestDescription {
			d.quote("…")
			return
		}
		d.write(value, depth+1)
	}
}

func (d *description) quote(text string) {
	quoted, _ := json.Marshal(text) // this cannot fail for a string
	d.Write(quoted)
}
