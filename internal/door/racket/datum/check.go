package datum

// mostFields is well within the largest structure that Racket can make.
const mostFields = 4096

const errPrefabKey SyntaxError = "a prefab structure's key does not fit its fields"

// check refuses values that the reader accepts but that would break a Racket world. After
// a vector it receives nothing more, and a prefab whose key does not fit makes it exit.
func check(value Value) error {
	switch value := value.(type) {
	case vector:
		return SyntaxError("a vector is not a message; use a list")
	case List:
		for _, item := range value {
			if err := check(item); err != nil {
				return err
			}
		}
	case prefab:
		if len(value.fields) > mostFields {
			return SyntaxError("a prefab structure has too many fields")
		}
		if !fits(value.key, len(value.fields)) {
			return errPrefabKey
		}
		return check(value.fields)
	}
	return nil
}

// fits reports whether a prefab's key describes a number of fields. A key that is a
// list describes the structure and then each of its parents.
func fits(key Value, fields int) bool {
	rest, isList := key.(List)
	if !isList {
		_, isName := key.(Symbol)
		return isName
	}
	var layers []layer
	for len(rest) > 0 && len(layers) < Deepest {
		next, ok := cutLayer(&rest)
		if !ok || next.own == unknown && len(layers) > 0 {
			return false
		}
		fields -= max(next.own, 0) + next.automatic
		layers = append(layers, next)
	}
	if len(layers) == 0 || len(rest) > 0 {
		return false
	}
	if layers[0].own == unknown && fields >= 0 {
		layers[0].own, fields = fields, 0
	}
	for _, l := range layers {
		if !l.mutablesFit() {
			return false
		}
	}
	return fields == 0
}

// layer is what a key says of one structure type: name own? (automatic value)? #(mutable ...)?
type layer struct {
	own, automatic int
	mutable        vector
}

// unknown is for a count that the key leaves out, as it may for its first layer.
const unknown = -1

func cutLayer(key *List) (l layer, ok bool) {
	if _, ok := cut[Symbol](key); !ok {
		return l, false
	}
	l.own = unknown
	if own, given := cut[Exact](key); given {
		if l.own, ok = count(own); !ok {
			return l, false
		}
	}
	if automatic, given := cut[List](key); given {
		if len(automatic) != 2 || check(automatic) != nil {
			return l, false
		}
		if l.automatic, ok = count(automatic[0]); !ok {
			return l, false
		}
	}
	l.mutable, _ = cut[vector](key)
	return l, true
}

func (l layer) mutablesFit() bool {
	seen := map[int]bool{}
	for _, item := range l.mutable {
		index, ok := count(item)
		if !ok || index >= l.own || seen[index] {
			return false
		}
		seen[index] = true
	}
	return true
}

// cut takes the first item off a list if it has a type.
func cut[T Value](list *List) (first T, ok bool) {
	if len(*list) > 0 {
		if first, ok = (*list)[0].(T); ok {
			*list = (*list)[1:]
		}
	}
	return first, ok
}

// count returns a value as a number of fields, if it can be one.
func count(value Value) (int, bool) {
	n, ok := value.(Exact)
	if !ok || !n.IsInt() || n.Sign() < 0 || n.Cmp(Int(mostFields).Rat) > 0 {
		return 0, false
	}
	return int(n.Num().Int64()), true
}
