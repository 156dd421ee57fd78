package datum

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"
)

// errNoNumber is for a word that is not shaped like a number, and so is a symbol.
var errNoNumber = errors.New("not a number")

// largestExponent bounds the powers that are worked out exactly. Without it, the few
// bytes of #e1e999999999 would take all the memory that there is. It is small, so that
// a number costs little more than its text does: Racket itself never writes such a power.
const largestExponent = 30

const hexDigits = "0123456789abcdef"

// realShapes match a real number without its sign, in each radix: a numerator, a
// denominator or a decimal, and then an exponent's mark and value. A # stands for a
// digit that is not known.
var realShapes = map[int]*regexp.Regexp{
	2: realShape("01", "deflst"), 8: realShape("0-7", "deflst"),
	10: realShape("0-9", "deflst"), 16: realShape("0-9a-f", "lst"),
}

func realShape(digits, marks string) *regexp.Regexp {
	shape := `^(?:(D+#*)/(D+#*)|(D+#*\.?#*|D*\.D+#*))(?:(M)([+-]?D+))?$`
	return regexp.MustCompile(strings.NewReplacer("D", "["+digits+"]", "M", "["+marks+"]").Replace(shape))
}

// notation is what the prefixes of a number, like #x and #e, asked for.
type notation struct {
	radix          int
	exact, inexact bool
}

// parseNumber reads a word as Racket would, or returns errNoNumber.
func parseNumber(word string) (Value, error) {
	if !startsLikeNumber(word) {
		return nil, errNoNumber
	}
	if small, err := strconv.ParseInt(word, 10, 64); err == nil {
		return Int(small), nil // nearly all are, and need none of what follows
	}
	n, word := cutPrefixes(strings.ToLower(word))
	if magnitude, angle, ok := strings.Cut(word, "@"); ok {
		return n.polar(magnitude, angle)
	}
	if parts, ok := strings.CutSuffix(word, "i"); ok {
		return n.rectangular(parts)
	}
	return n.real(word)
}

func startsLikeNumber(word string) bool { return strings.IndexAny(word, "#+-.0123456789") == 0 }

func cutPrefixes(word string) (notation, string) {
	radixes := map[byte]int{'b': 2, 'o': 8, 'd': 10, 'x': 16}
	n, hasRadix := notation{radix: 10}, false
	for ; len(word) > 2 && word[0] == '#'; word = word[2:] {
		switch c := word[1]; {
		case radixes[c] != 0 && !hasRadix:
			n.radix, hasRadix = radixes[c], true
		case (c == 'e' || c == 'i') && !n.exact && !n.inexact:
			n.exact, n.inexact = c == 'e', c == 'i'
		default:
			return n, word
		}
	}
	return n, word
}

// rectangular reads a number like 1+2i, without its i.
func (n notation) rectangular(word string) (Value, error) {
	// The last sign starts the imaginary part, unless it belongs to that part's exponent.
	at := len(word)
	for range 2 {
		if at = strings.LastIndexAny(word[:at], "+-"); at < 0 {
			break
		}
		first, second := word[:at], word[at:]
		if first == "" {
			first = "0"
		}
		if len(second) == 1 {
			second += "1"
		}
		if x, y, err := n.pair(first, second); !errors.Is(err, errNoNumber) {
			if err != nil {
				return nil, err
			}
			return newComplex(x, y), nil
		}
	}
	return nil, errNoNumber
}

// polar reads a number like 1@2.
func (n notation) polar(first, second string) (Value, error) {
	magnitude, angle, err := n.pair(first, second)
	switch {
	case err != nil || isExactZero(magnitude) || isExactZero(angle):
		return magnitude, err
	case n.exact:
		return nil, errors.New("write an exact complex number like 1+2i")
	}
	z := cmplx.Rect(float64(toFloat(magnitude)), float64(toFloat(angle)))
	return complexNumber{Float(real(z)), Float(imag(z))}, nil
}

func (n notation) pair(first, second string) (x, y Value, err error) {
	x, errX := n.real(first)
	y, errY := n.real(second)
	if errors.Is(errX, errNoNumber) || errors.Is(errY, errNoNumber) {
		return nil, nil, errNoNumber
	}
	return x, y, cmp.Or(errX, errY)
}

func newComplex(x, y Value) Value {
	_, exactX := x.(Exact)
	_, exactY := y.(Exact)
	switch {
	case isExactZero(y):
		return x
	case exactX && exactY:
		return complexNumber{x, y}
	}
	return complexNumber{toFloat(x), toFloat(y)}
}

func isExactZero(number Value) bool {
	exact, ok := number.(Exact)
	return ok && exact.Sign() == 0
}

// toFloat returns the nearest float to a real number.
func toFloat(number Value) Float {
	if exact, ok := number.(Exact); ok {
		nearest, _ := exact.Float64()
		return Float(nearest)
	}
	return number.(Float)
}

var errExtended = errors.New("an extflonum is not a number that a world may send")

func (n notation) real(word string) (Value, error) {
	if word == "" || word[0] != '+' && word[0] != '-' {
		return n.unsigned(word)
	}
	var size Value
	var err error
	switch word[1:] {
	case "inf.0", "inf.f":
		size = Float(math.Inf(1))
	case "nan.0", "nan.f":
		size = Float(math.NaN())
	case "inf.t", "nan.t":
		err = errExtended
	default:
		size, err = n.unsigned(word[1:])
	}
	if float, ok := size.(Float); ok && n.exact {
		return nil, errors.New("it has no exact value")
	} else if ok && word[0] == '-' {
		return -float, nil
	}
	if exact, ok := size.(Exact); ok && word[0] == '-' {
		exact.Neg(exact.Rat)
	}
	return size, err
}

func (n notation) unsigned(word string) (Value, error) {
	parts := realShapes[n.radix].FindStringSubmatch(word)
	if parts == nil {
		return nil, errNoNumber
	}
	above, below, mark, power := parts[1]+parts[3], parts[2], parts[4], parts[5]
	if mark == "t" {
		return nil, errExtended
	}
	inexact := n.inexact || !n.exact && (mark != "" || strings.ContainsAny(word, ".#"))
	if inexact && n.radix == 10 && below == "" {
		// Out of range, this gives the infinity or the zero that Racket gives.
		float, _ := strconv.ParseFloat(strings.ReplaceAll(above, "#", "0")+"e"+orZero(power), 64)
		return Float(float), nil
	}
	exponent, err := strconv.ParseInt(orZero(power), n.radix, 32)
	if err != nil || max(exponent, -exponent) > largestExponent {
		return nil, fmt.Errorf("its exponent may be at most %d", largestExponent)
	}
	exact, err := n.fraction(above, below, exponent)
	if err != nil {
		return nil, err
	}
	if inexact {
		return toFloat(exact), nil
	}
	return exact, nil
}

func orZero(digits string) string {
	if digits == "" {
		return "0"
	}
	return digits
}

// fraction works out above/below * radix^exponent. Above may have a point, and below
// may be empty.
func (n notation) fraction(above, below string, exponent int64) (Exact, error) {
	integer := func(digits string) *big.Int {
		i, _ := new(big.Int).SetString(strings.ReplaceAll(digits, "#", "0"), n.radix)
		return i
	}
	whole, places, _ := strings.Cut(above, ".")
	numerator, denominator := integer(whole+places), big.NewInt(1)
	if below != "" {
		denominator = integer(below)
	}
	if denominator.Sign() == 0 {
		return Exact{}, errors.New("it divides by zero")
	}
	exponent -= int64(len(places))
	scale := new(big.Int).Exp(big.NewInt(int64(n.radix)), big.NewInt(max(exponent, -exponent)), nil)
	if exponent > 0 {
		numerator.Mul(numerator, scale)
	} else {
		denominator.Mul(denominator, scale)
	}
	return Exact{new(big.Rat).SetFrac(numerator, denominator)}, nil
}
