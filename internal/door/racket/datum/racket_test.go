package datum

import (
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
)

var jumbles = flag.Int("jumbles", 20000, "how many jumbled texts to compare with Racket")

// compare is given pairs of lines, each a text as a Racket string. It prints the pairs
// whose texts are not the same message.
const compare = `
(define (parse text) (with-handlers ([void values]) (read (open-input-string text))))
(for ([pair (in-port)])
  (define-values (given written) (values (parse (car pair)) (parse (cadr pair))))
  (unless (and (equal? given written) (sexp? written)) (writeln pair)))`

// Whatever we accept must mean to Racket itself just what we write for it.
func TestRacketAgrees(t *testing.T) {
	racket := testenv.Need(t, "racket")
	texts := slices.Sorted(maps.Keys(corners))
	for _, s := range samples(t, "values") {
		texts = append(texts, s.Wire)
	}
	for text := range fromJSON {
		value, _ := FromJSON(json.RawMessage(text))
		texts = append(texts, Text(value))
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range *jumbles {
		text := jumble(r)
		texts = append(texts, text, Text(Symbol(text)), Text(String(text)), Text(Bytes(text)))
	}
	var pairs strings.Builder
	for _, text := range texts {
		if value, err := Parse(text); err == nil {
			pairs.WriteString(Text(List{String(text), String(Text(value))}) + "\n")
		}
	}
	command := exec.Command(racket, "-l", "racket/base", "-l", "2htdp/private/check-aux", "-e", compare)
	command.Stdin = strings.NewReader(pairs.String())
	if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("Racket reads these differently (%v):\n%.2000s", err, output)
	}
}

// jumble joins a few pieces of Racket's syntax at random.
func jumble(r *rand.Rand) string {
	families := [][]string{
		{"0", "1", "12", ".", "/", "e", "s", "t", "f", "+", "-", "i", "#", "inf.0", "nan.f", "#e", "#i", "#x", "#b"},
		{"a", "B", "1", " ", "\n", "(", ")", ".", "|", `\`, `"`, "#", "'", ",", "@", ";", "%", "u", "λ", "\uFEFF", "\x00", "#ci"},
		{" a", " b", " 0", " 1", " 2", " (1 q)", " #(0)", " #(1 0)", " #()"},
	}
	family, text := r.IntN(len(families)), ""
	for range 1 + r.IntN(6) {
		text += families[family][r.IntN(len(families[family]))]
	}
	if family == 2 {
		return "#s((" + text + ")" + strings.Repeat(" x", r.IntN(4)) + ")"
	}
	return text
}
