package plaintext

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func FuzzJSONWriter(f *testing.F) {
	f.Add("a\u009b2J\u202eb\x7f\\\u0085 李👩‍🚀")
	f.Add(strings.Repeat("é\u2066", 3000))
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		encoded, _ := json.Marshal(text)
		var out strings.Builder
		w := JSONWriter(&out)
		if _, err := io.Copy(w, iotest.OneByteReader(strings.NewReader(string(encoded)))); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		var back string
		if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != text || Printable(out.String()) != out.String() {
			t.Fatalf("%+q was written as %+q (%v)", text, out.String(), err)
		}
	})
}
