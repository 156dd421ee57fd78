package anygame

import (
	"hash/maphash"
	"math"
	"reflect"
)

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint digests everything that a state holds, unexported fields included, so
// that two states can be compared without copying one. A cache that is tagged
// `gametest:"-"` is left out, unless it is a plain number.
func Fingerprint[S any](state *S) uint64 {
	return digest(reflect.ValueOf(state), map[uintptr]bool{})
}

// digest follows pointers, except to something that it is already inside.
func digest(v reflect.Value, inside map[uintptr]bool) uint64 {
	sum := uint64(v.Kind())
	add := func(part uint64) { sum = (sum^part)*0x9E3779B97F4A7C15 + sum>>29 }
	switch kind := v.Kind(); {
	case v.CanInt():
		add(uint64(v.Int()))
	case v.CanUint():
		add(v.Uint())
	case v.CanFloat():
		add(math.Float64bits(v.Float()))
	case kind == reflect.Bool && v.Bool():
		add(1)
	case kind == reflect.String:
		add(maphash.String(fingerprintSeed, v.String()))
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		add(maphash.Bytes(fingerprintSeed, v.Bytes()))
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			add(digest(v.Index(i), inside))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.Kind() < reflect.Array || v.Type().Field(i).Tag.Get("gametest") != "-" {
				add(digest(field, inside))
			}
		}
	case kind == reflect.Map:
		var entries uint64 // a sum, because the order must not matter
		for entry := v.MapRange(); entry.Next(); {
			entries += maphash.Comparable(fingerprintSeed, [2]uint64{digest(entry.Key(), inside), digest(entry.Value(), inside)})
		}
		add(entries)
	case kind == reflect.Interface && !v.IsNil():
		add(digest(v.Elem(), inside))
	case kind == reflect.Pointer && !v.IsNil() && !inside[v.Pointer()]:
		inside[v.Pointer()] = true
		add(digest(v.Elem(), inside))
		delete(inside, v.Pointer())
	}
	return sum
}
