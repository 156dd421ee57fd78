package datum

import (
	"errors"
	"io"
	"strings"
	"testing"
)

// FuzzVerbatim checks that messages are exactly the stream's text, and that each starts with a datum.
func FuzzVerbatim(f *testing.F) {
	for _, seed := range []string{"a\nb", " (1\n2) rest\r\n#\\\n\n", "\"\xff\"\n", "|a\nb|\n; c\n#;1 2\n", "\uFFFD\n \n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		for v := NewVerbatim(strings.NewReader(stream)); ; {
			text, err := v.Read()
			if errors.Is(err, io.EOF) && strings.TrimFunc(stream, isSpace) != "" {
				t.Fatalf("%q was left out without an error", stream)
			} else if err != nil {
				return
			}
			rest, isNext := strings.CutPrefix(stream, text)
			if !isNext || rest != "" && !strings.HasSuffix(text, "\n") {
				t.Fatalf("%q was read from %q", text, stream)
			}
			if again, err := NewVerbatim(strings.NewReader(text)).Read(); again != text {
				t.Fatalf("by itself, %q is read as %q, %v", text, again, err)
			}
			stream = rest
		}
	})
}

func TestVerbatimLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }
	largest := `"` + strings.Repeat("a", LargestVerbatim-2) + `"`
	for text, fits := range map[string]bool{
		largest: true, largest + " ": false, "a" + strings.Repeat(" ", LargestVerbatim): false,
		nested(DeepestVerbatim): true, nested(DeepestVerbatim + 1): false,
	} {
		if _, err := NewVerbatim(strings.NewReader(text + "\n")).Read(); fits != (err == nil) {
			t.Errorf("%.10s, of %d bytes: %v", text, len(text), err)
		}
	}
}
