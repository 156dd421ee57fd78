// Package datum reads and writes the values that Racket's 2htdp/universe worlds
// exchange, and turns them into JSON and back.
//
// A world exits if it gets text that it cannot read, so no text is ever passed on unread: it is read into
// a [Value], and whatever is read can be written. This package knows no socket, no
// message and no game.
package datum

import "math/big"

// The limits of one datum that is read.
const (
	// Largest is in bytes, and counts the spaces and comments before the datum too.
	Largest = 64 << 10
	// Deepest is how many lists may lie within each other.
	Deepest = 32
)

// Value is a datum: a value of one of this package's types.
type Value interface {
	// appendTo appends the text that Racket reads as this value.
	appendTo(text []byte) []byte
}

// The simple values.
type (
	// Symbol is a name, like done.
	Symbol string
	// String is text in UTF-8.
	String string
	// Bytes is a byte string, like #"abc".
	Bytes []byte
	// Char is one character, like #\a.
	Char rune
	// Bool is #t or #f.
	Bool bool
	// List is a proper list.
	List []Value
	// Float is an inexact real number, which may be infinite or not a number.
	Float float64
)

// Exact is an integer or a fraction, of any size.
type Exact struct{ *big.Rat }

// Int returns an exact integer.
func Int(n int64) Exact { return Exact{new(big.Rat).SetInt64(n)} }

// complexNumber has two [Exact] parts or two [Float] parts.
type complexNumber struct{ real, imaginary Value }

// prefab is a structure that any program can read, like #s(card 10 hearts). Its key is
// its name, or a list that also describes its parents and its special fields.
type prefab struct {
	key    Value
	fields List
}

// vector is not a valid datum. It is read only because a prefab's key lists its mutable fields
// in one.
type vector []Value
