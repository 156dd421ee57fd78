package anygame

import "testing"

type sample struct {
	flag   bool
	counts map[string]int
	rows   [][]byte
	boxed  any
	next   *sample
	cache  []int `gametest:"-"`
}

func newSample() *sample {
	s := &sample{counts: map[string]int{"a": 1, "b": 2}, rows: [][]byte{{1}, {2}}, boxed: 1, next: &sample{}}
	s.next.next = s
	return s
}

func TestFingerprintSeesEveryChangeButACaches(t *testing.T) {
	want := Fingerprint(newSample())
	for name, change := range map[string]func(*sample){
		"an unexported field": func(s *sample) { s.flag = true },
		"swapped map values":  func(s *sample) { s.counts["a"], s.counts["b"] = 2, 1 },
		"a new key":           func(s *sample) { s.counts[""] = 0 },
		"the order of rows":   func(s *sample) { s.rows[0], s.rows[1] = s.rows[1], s.rows[0] },
		"an empty row":        func(s *sample) { s.rows = append(s.rows, nil) },
		"an interface":        func(s *sample) { s.boxed = 2 },
		"behind a pointer":    func(s *sample) { s.next.flag = true },
	} {
		s := newSample()
		if change(s); Fingerprint(s) == want {
			t.Errorf("%s went unnoticed", name)
		}
	}
	same := newSample()
	same.cache, same.counts = []int{1}, map[string]int{"b": 2, "a": 1}
	if Fingerprint(same) != want {
		t.Error("a cache, or the order of a map, changed the fingerprint")
	}
}
