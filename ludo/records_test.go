package ludo

import (
	"fmt"
	"path/filepath"
	"testing"
)

// If this fails, the rules have changed under games that people have saved. Raise the
// rules' version, and keep the old behaviour for the old version.
func TestReleasedRecordsReplay(t *testing.T) {
	for name, want := range map[string]string{
		"v1-standard-restart": "[blue yellow green red] [[57 57 57 21] [57 57 57 57] [57 57 57 57] [57 57 57 57]]",
		"v1-house-rules":      "[yellow red blue green] [[54 30 18 0] [0 0 0 0] [57 37 10 1] [27 0 0 0]]",
		"v1-console":          "[red yellow blue] [[63 63 17 1] [0 0 0 0] [63 9 0 38] [0 0 0 0]]",
	} {
		file, view := load(t, read(t, filepath.Join("testdata", "records", name+".jsonl")))
		if got := fmt.Sprint(view.Standing, view.Layout().Pawns); got != want || file.End.Result == nil {
			t.Errorf("%s ends with %q, want %q", name, got, want)
		}
	}
}
