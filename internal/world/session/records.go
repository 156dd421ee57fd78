package session

import (
	"bytes"
	"io"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/protocol"
)

// records fetches the records of a universe's games, to review or save them.
type records struct {
	loop   *ui.Loop
	games  *games.Library
	client *client.Client
	// These are Save, Export and LargestReview in [Config].
	saveAs        func(table string, record []byte)
	export        func(table string) ([]byte, error)
	largestReview int

	// file is the record that is on its way, if any. When it is complete, waiting is given it.
	file    *transfer.File
	bar     *ui.Progress
	waiting func(record []byte)
}

func (r *records) review(table string, seat game.Seat) {
	r.fetch(table, func(record []byte) {
		if r.largestReview > 0 && len(record) > r.largestReview {
			r.loop.Tell("Review", "This game is too long to review here. Save it to a file, and open that with `world replay`.")
			return
		}
		review.Open(r.loop, r.games, seat, func() (runner.File, error) { return runner.Read(r.games.Games, bytes.NewReader(record)) })
	})
}

func (r *records) save(table string) {
	switch {
	case r.saveAs == nil:
		r.loop.Tell("Save to a file", "This world runs on the universe's machine, so it has no files of yours.\n"+
			"In a browser, add /records/"+table+" to the universe's address to download the game.")
	case r.export == nil:
		r.fetch(table, func(record []byte) { r.saveAs(table, record) })
	default:
		if record, err := r.export(table); err != nil {
			r.loop.Fail("Cannot save", err)
		} else {
			r.saveAs(table, record)
		}
	}
}

func (r *records) fetch(table string, then func(record []byte)) {
	if !reconnect(r.client) {
		return
	}
	r.file = &transfer.File{Kind: protocol.RecordFile, Name: table, Limit: match.LargestRecord}
	r.waiting = then
	r.bar = r.loop.ShowProgress("Fetching the record…", func() {
		r.file = nil
		r.client.Download(nil)
	})
	r.client.Download(r.file)
}

// receive is called when a piece has arrived.
func (r *records) receive() {
	file := r.file
	if file == nil {
		return
	}
	if r.bar.Set(file.Received, file.Size); file.Complete() {
		r.bar.Close()
		record, _ := io.ReadAll(file.Open())
		r.waiting(record)
	}
}

// refused reports whether the refusal of a download was for a record.
func (r *records) refused(why error) bool {
	if r.file == nil {
		return false
	}
	r.bar.Close()
	r.loop.Fail("No record", why)
	return true
}
