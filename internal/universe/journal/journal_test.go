package journal

import (
	"errors"
	"slices"
	"testing"

	"github.com/universe/universe/internal/universe/store"
)

func TestAFailureSpreadsAlongItsQueueAndNoFurther(t *testing.T) {
	full := errors.New("the disk is full")
	var committed []int64
	j := Start(func(changes []*store.Change) error {
		if changes[0].TableID == 2 {
			return full
		}
		committed = append(committed, changes[0].TableID)
		return nil
	})
	defer j.Close()
	queue := j.NewQueue()
	var results []error
	for i, q := range []*Queue{queue, queue, queue, j.NewQueue()} {
		q.Submit(&Entry{Change: store.Change{TableID: int64(i + 1), Events: []byte("\n")}, Done: func(err error) { results = append(results, err) }})
		q.Drain()
	}
	if !slices.Equal(results, []error{nil, full, full, nil}) || !slices.Equal(committed, []int64{1, 4}) {
		t.Errorf("the results are %v, and %v were committed", results, committed)
	}
}
