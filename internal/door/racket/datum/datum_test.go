package datum

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// sample is a row of a file in testdata.
type sample struct {
	Wire, Dir string
	Value     typed
}

// typed is a value spelt in a way that owes nothing to the reader or the writer.
type typed struct {
	Sym, Str, Int, Rat, Float, Bytes *string
	Bool                             *bool
	Char                             *rune
	Complex, List                    []typed
	Prefab                           *struct {
		Key    typed
		Fields []typed
	}
}

func (v typed) value() Value {
	list := func(items []typed) List {
		values := List{}
		for _, item := range items {
			values = append(values, item.value())
		}
		return values
	}
	exact := func(text string) Value {
		n, _ := new(big.Rat).SetString(text)
		return Exact{n}
	}
	switch {
	case v.Sym != nil:
		return Symbol(*v.Sym)
	case v.Str != nil:
		return String(*v.Str)
	case v.Bool != nil:
		return Bool(*v.Bool)
	case v.Char != nil:
		return Char(*v.Char)
	case v.Int != nil:
		return exact(*v.Int)
	case v.Rat != nil:
		return exact(*v.Rat)
	case v.Float != nil:
		bits, _ := strconv.ParseUint(*v.Float, 16, 64)
		return Float(math.Float64frombits(bits))
	case v.Bytes != nil:
		content, _ := hex.DecodeString(*v.Bytes)
		return Bytes(content)
	case v.Complex != nil:
		return complexNumber{v.Complex[0].value(), v.Complex[1].value()}
	case v.Prefab != nil:
		return prefab{v.Prefab.Key.value(), list(v.Prefab.Fields)}
	}
	return list(v.List)
}

// describe spells out a value's types and content, to compare values without the writer.
func describe(value Value) string {
	switch value := value.(type) {
	case List:
		parts := make([]string, len(value))
		for i, item := range value {
			parts[i] = describe(item)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case vector:
		return "vector" + describe(List(value))
	case prefab:
		return "prefab" + describe(List{value.key, value.fields})
	case complexNumber:
		return "complex" + describe(List{value.real, value.imaginary})
	case Exact:
		return "exact " + value.String()
	}
	return fmt.Sprintf("%T %#[1]v", value)
}

func samples(t testing.TB, name string) []sample {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for line := range bytes.Lines(file) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func mustParse(t *testing.T, text string) Value {
	t.Helper()
	value, err := Parse(text)
	if err != nil {
		t.Fatalf("%.60q: %v", text, err)
	}
	return value
}

func TestRacketsValuesAreReadAndWritten(t *testing.T) {
	for _, s := range samples(t, "values") {
		want := s.Value.value()
		if got := mustParse(t, s.Wire); describe(got) != describe(want) {
			t.Errorf("%s was read as %s, want %s", s.Wire, describe(got), describe(want))
		}
		if got := Text(want); s.Dir == "written-by-racket" && got != s.Wire {
			t.Errorf("%s was written as %s", s.Wire, got)
		}
		survives(t, want)
	}
}

// survives checks that a value is the same after it is written, and after a relay.
func survives(t *testing.T, value Value) {
	t.Helper()
	if again := mustParse(t, Text(value)); describe(again) != describe(value) {
		t.Errorf("%s was written as %s, which is %s", describe(value), Text(value), describe(again))
	}
	if again, err := FromJSON(JSON(value)); err != nil || describe(again) != describe(value) {
		t.Errorf("%s was relayed as %s, which is %s (%v)", describe(value), JSON(value), describe(again), err)
	}
	if plain := PlainJSON(value); !json.Valid(plain) {
		t.Errorf("%s is plainly %s, which is not JSON", describe(value), plain)
	}
}

// corners are texts beyond the samples, each with what is written for it.
var corners = map[string]string{
	"||": "||", "#%app": "|#%app|", `\#a\|`: `\#a\|`, "1st": "|1st|", "->x": "->x", ".e2": "|.e2|", "#csA": "A",
	"#ci(A |B| \\C)": "(a B C)", "\uFEFFa\r\n": "a", "(a .(b))": "(a b)", "(1 2 . + . 3 4)": "(+ 1 2 3 4)",
	"#,@a": "(unsyntax-splicing a)", `#\ua`: `#\newline`, `#\SPACE`: `#\space`, `#\u00A0`: `#\u00A0`,
	"\"a\\\r\nb\"": `"ab"`, "\"\xff\"": "\"\uFFFD\"", "#\"\u00e9\"": `#"\351"`,
	"1@0": "1", "1.0+0i": "1.0", "0+1.0i": "0.0+1.0i", "-i": "0-1i", "1e-2-1e+2i": "0.01-100.0i",
	"+nan.0-inf.0i": "+nan.0-inf.0i", "1/2e2": "50.0", "1#.#": "10.0", "#x1.8": "1.5", "#x1s2": "256.0",
	"#x#e-10": "-16", "#e1e-2": "1/100", "-0": "0", "#i-0": "-0.0", "+inf.f": "+inf.0",
	"1e999999999999999999999": "+inf.0", "-1e-999999999": "-0.0", "#i0.5": "0.5",
	"#s[a 1]": "#s(a 1)", "#s((a #(0 1)) 1 2)": "#s((a #(0 1)) 1 2)",
	"#s((c b 1 (1 q) a 2 #(0 1)) 1 2 3 q)": "#s((c b 1 (1 q) a 2 #(0 1)) 1 2 3 q)",
}

func TestCorners(t *testing.T) {
	for text, want := range corners {
		value := mustParse(t, text)
		if got := Text(value); got != want {
			t.Errorf("%q was written as %s, want %s", text, got, want)
		}
		survives(t, value)
	}
}

// refused are more texts that are no datum, each with a part of its explanation.
var refused = map[string]string{
	"(a": "never closed", `"a`: "never closed", "|a": "middle of a symbol", `a\`: "middle of a symbol",
	"'": "middle of a datum", "#|": "middle of a datum", `#\`: "not a character", "#": "does not begin",
	"(a . b)": "dotted pair", "(. a)": "out of place", "(a . b . c . d)": "out of place", "(')": "out of place",
	"(1 #(2))": "vector", "#s(a #(1))": "vector", "#0=(a . #0#)": "does not begin", "#9999999(1)": "does not begin",
	"#reader x": "does not begin", "#!x": "does not begin", "#cx": "i or s", "#s a": "list", "#s()": "name",
	"#e1e999999999": "exponent", "#x1s7fffffff": "exponent", "1/2e-99999999999": "exponent", "#e7e-31": "exponent",
	"#i1/0": "zero", "1+1/0i": "zero", "#e+inf.0": "no exact", "1t3": "extflonum", "+inf.t": "extflonum",
	`"\400"`: "escape", `"\U110000"`: "escape", `"\uD83D\u0041"`: "escape", `#"\u41"`: "escape", `#"λ"`: "byte",
	`#\uD800`: "not a character", `#\400`: "not a character",
	"#s(1 2)": "key", "#s(() 1)": "key", "#s((a 3) 1 2)": "key", "#s((a b) 1)": "key", "#s((a b 2) 1)": "key",
	"#s((a #(0 0)) 1)": "key", "#s((a #(2)) 1 2)": "key", "#s((a (1 q) #(1)) 1 2)": "key",
	"#s((a (3 q)) 1 2)": "key", "#s((a 99999999999999999999))": "key", "#s((a (1 #(1))) 1)": "key",
}

func TestWhatIsNoDatumIsExplained(t *testing.T) {
	texts := map[string]string{"#s(a" + strings.Repeat(" 1", mostFields+1) + ")": "too many"}
	for _, s := range samples(t, "rejected") {
		texts[s.Wire] = ""
	}
	for text, why := range refused {
		texts[text] = why
	}
	for text, why := range texts {
		value, err := NewReader(strings.NewReader(text)).Read()
		if _, ok := errors.AsType[SyntaxError](err); !ok || !strings.Contains(err.Error(), why) {
			t.Errorf("%.40q gave %s and %v, want an error about %q", text, describe(value), err, why)
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[e.read%len(e.text)]
		e.read++
	}
	return len(p), nil
}

func TestEndlessTextIsCutOff(t *testing.T) {
	for _, text := range []string{"a", "1", " ", "\n", "(", "'", "#;", "#|", ";", "#ci", "#s(", "#(", "(a . ", "#;a ", `"\`} {
		source := &endless{text: text}
		if _, err := NewReader(source).Read(); err == nil || source.read > 2*Largest {
			t.Errorf("%q for ever gave %v after %d bytes", text, err, source.read)
		}
	}
}

func TestLimitsAreExactAndForEachDatum(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }
	largest := `"` + strings.Repeat("a", Largest-2) + `"`
	r := NewReader(strings.NewReader(strings.Repeat(largest+"\n"+nested(Deepest)+"\n", 3)))
	for range 6 {
		if _, err := r.Read(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := r.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("the end gave %v", err)
	}
	for _, text := range []string{nested(Deepest + 1), "(" + largest + ")"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "at most") {
			t.Errorf("%.40s gave %v", text, err)
		}
	}
}

func TestADatumIsReadWithoutWaitingForMore(t *testing.T) {
	stalled := errors.New("read too far")
	for _, text := range []string{"done\n", "(a\n b)", `"a"`, "#\\a\n", "12\n"} {
		r := NewReader(iotest.OneByteReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(stalled))))
		if _, err := r.Read(); err != nil {
			t.Errorf("%q: %v", text, err)
		}
		if _, err := r.Read(); !errors.Is(err, stalled) {
			t.Errorf("after %q the stream's own error became %v", text, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range append(samples(f, "values"), samples(f, "rejected")...) {
		f.Add(s.Wire)
	}
	for _, texts := range []map[string]string{corners, refused} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if value, err := Parse(text); err == nil && len(Text(value)) <= Largest {
			survives(t, value)
		}
	})
}

// BenchmarkLargest shows what the costliest data of the largest size take to relay.
func BenchmarkLargest(b *testing.B) {
	fill := func(item string) string { return "(" + strings.Repeat(item, (Largest-2)/len(item)) + ")" }
	for name, text := range map[string]string{
		"string":    `"` + strings.Repeat("a", Largest-2) + `"`,
		"integers":  fill("1 "),
		"exponents": fill(fmt.Sprintf("#e7e-%d ", largestExponent)),
		"fraction":  new(big.Int).Exp(big.NewInt(3), big.NewInt(68_000), nil).String() + "/" + strings.Repeat("7", Largest/2-2),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				value, err := Parse(text)
				if err != nil {
					b.Fatal(err)
				}
				JSON(value)
			}
		})
	}
}
