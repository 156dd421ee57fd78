package home

import (
	"path/filepath"
	"testing"
)

func TestAPathIsReadAsATerminalDropsIt(t *testing.T) {
	cases := map[string]string{
		`/a/My\ Game\ \(2\)\ \[old\]\ \&\ Zoë\'s.jsonl `: "/a/My Game (2) [old] & Zoë's.jsonl",
		`'/a/Ann'\''s \ game.jsonl' `:                    `/a/Ann's \ game.jsonl`,
		`"/a/b c"`:                                       "/a/b c",
		`file:///a/b%20c`:                                "/a/b c",
		`Ann's game`:                                     "Ann's game",
		`a\b\\c`:                                         `a\b\c`,
	}
	if filepath.Separator == '\\' {
		cases = map[string]string{
			`"C:\a\(b) c.jsonl"`:    `C:\a\(b) c.jsonl`,
			`& 'C:\Ann''s\b.jsonl'`: `C:\Ann's\b.jsonl`,
			`file:///C:/a/b%20c`:    `C:\a\b c`,
			`\\server\ann\b`:        `\\server\ann\b`,
		}
	}
	for typed, want := range cases {
		if got := typedPath(typed); got != want {
			t.Errorf("%s is read as %s, want %s", typed, got, want)
		}
	}
}
