package engine

import (
	"iter"
	"math/bits"
)

// PawnsEach is the number of pawns that a player has.
const PawnsEach = 4

// Pawn is one of a player's pawns, counted from 0. People count them from 1.
type Pawn int

// Number is what people call the pawn.
func (p Pawn) Number() int { return int(p) + 1 }

// PawnSet holds some of one player's pawns.
type PawnSet uint8

// With returns the set with a pawn added.
func (s PawnSet) With(p Pawn) PawnSet { return s | 1<<p }

// Has reports whether the set holds a pawn.
func (s PawnSet) Has(p Pawn) bool { return p >= 0 && s&(1<<p) != 0 }

// Len counts the pawns.
func (s PawnSet) Len() int { return bits.OnesCount8(uint8(s)) }

// First returns the lowest pawn of a set that is not empty.
func (s PawnSet) First() Pawn { return Pawn(bits.TrailingZeros8(uint8(s))) }

// All yields the pawns, lowest first.
func (s PawnSet) All() iter.Seq[Pawn] {
	return func(yield func(Pawn) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Numbers lists the pawns as people count them. It is never nil.
func (s PawnSet) Numbers() []int {
	numbers := make([]int, 0, s.Len())
	for p := range s.All() {
		numbers = append(numbers, p.Number())
	}
	return numbers
}
