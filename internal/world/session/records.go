package session

import (
	"context"
	"io"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/screen/progress"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/protocol"
)

// Records says how a world gets and saves records. All of it is optional.
type Records struct {
	// Save hands a record to the player.
	Save func(table string, record *transfer.File)
	// Export gets a record to save from a local universe, which unlike any other gives out
	// unfinished games.
	Export func(table string) (*transfer.File, error)

	// A guest's world runs inside its universe, so it downloads nothing. Open reads a record
	// where it is stored, and Offer has the guest's own machine download it.
	Open  func(table string) (*io.SectionReader, error)
	Offer func(table string)
}

// records gets the records of a universe's games, to review or save them.
type records struct {
	Records
	loop   *ui.Loop
	games  *games.Library
	client *client.Client

	// reviewed is the table that was last reviewed, and bookmark is nil before that.
	reviewed string
	bookmark *review.Bookmark

	// file is the record that is on its way, if any. When it is complete, waiting is given it.
	file    *transfer.File
	bar     *progress.Dialog
	waiting func(record *transfer.File)
}

func (r *records) review(table string, seat game.Seat) {
	r.reviewAt(table, review.Bookmark{Seat: seat})
}

func (r *records) reviewAt(table string, at review.Bookmark) {
	mark := &review.Bookmark{Seat: at.Seat, Position: at.Position}
	r.reviewed, r.bookmark = table, mark
	if r.Open != nil {
		review.OpenAt(r.loop, r.games, mark, func() (review.Record, error) {
			stored, err := r.Open(table)
			return review.Record{Open: func() io.Reader { return io.NewSectionReader(stored, 0, stored.Size()) }}, err
		})
		return
	}
	r.download(table, func(record *transfer.File) {
		review.OpenAt(r.loop, r.games, mark, func() (review.Record, error) { return review.Record{Open: record.Open}, nil })
	})
}

func (r *records) save(table string) {
	switch {
	case r.Offer != nil:
		r.loop.Await("Reading the record…", func(context.Context) func() {
			if _, err := r.Open(table); err != nil {
				return func() { r.loop.Fail("No record", err) }
			}
			return func() { r.Offer(table) }
		})
	case r.Save == nil:
		r.loop.Tell("Save to a file", "This world runs on the universe's machine, so it has no files of yours.\n"+
			"In a browser, add /records/"+table+" to the universe's address to download the game.")
	case r.Export == nil:
		r.download(table, func(record *transfer.File) { r.Save(table, record) })
	default:
		if record, err := r.Export(table); err != nil {
			r.loop.Fail("Cannot save", err)
		} else {
			r.Save(table, record)
		}
	}
}

func (r *records) download(table string, then func(record *transfer.File)) {
	if r.client.Status() == client.Stopped {
		return
	}
	r.file, r.waiting = &transfer.File{Kind: protocol.RecordFile, Name: table, Limit: match.LargestRecord}, then
	r.bar = progress.Show(r.loop, "Fetching the record…", func() {
		r.file = nil
		r.client.Downloads.Start(nil)
	})
	r.client.Downloads.Start(r.file)
}

// receive is called when a piece has arrived.
func (r *records) receive() {
	file := r.file
	if file == nil {
		return
	}
	if r.bar.Set(file.Received, file.Size); file.Complete() {
		r.bar.Close()
		r.waiting(file)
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
