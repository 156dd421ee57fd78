package client

import (
	"io"
	"time"

	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/protocol"
)

// tooFastPause is how long a transfer waits after the universe has told it to slow down.
const tooFastPause = 500 * time.Millisecond

// Downloads is the part of a [Client] that gets files from the universe, one at a time.
type Downloads struct {
	send func(protocol.Message) bool
	// file is nil when nothing is wanted.
	file *transfer.File
	// fetching is true if the file is a record that must be asked for whole.
	fetching bool
}

// Start fills a file from the universe, as soon as the client is online, and goes on after
// a reconnect. It gives up any earlier download, and a nil file does only that.
//
// The owner gets a [protocol.Piece] each time the file has grown, until it is complete, or
// else a refusal of the request "download".
func (d *Downloads) Start(file *transfer.File) {
	d.file, d.fetching = file, false
	d.askForPiece()
}

// StartGame is [Downloads.Start] for a packed game's compressed file.
func (d *Downloads) StartGame(digest string) *transfer.File {
	file := &transfer.File{Kind: protocol.GameFile, Name: digest, Limit: versions.LargestCompressed}
	d.Start(file)
	return file
}

func (d *Downloads) askForPiece() {
	switch {
	case d.file == nil:
	case d.fetching:
		d.send(protocol.Fetch{Table: d.file.Name})
	default:
		d.send(d.file.Next())
	}
}

func (d *Downloads) receivePiece(piece protocol.Piece) protocol.Message {
	if d.file == nil || !d.file.Wants(piece) {
		return nil // of a download that was given up
	}
	if err := d.file.Add(piece); err != nil {
		d.file = nil
		return protocol.Refused{Code: protocol.BadMessage, Reason: err.Error(), Request: "download"}
	}
	if d.file.Complete() {
		d.file = nil
	}
	d.askForPiece()
	return piece
}

// receiveRecord takes a whole record as the one piece of its download.
func (d *Downloads) receiveRecord(record protocol.Record) protocol.Message {
	if d.file == nil || d.file.Name != record.Table {
		return nil
	}
	whole, _ := transfer.Compress(func(w io.Writer) error { // writing to memory cannot fail
		_, err := io.WriteString(w, record.Text)
		return err
	})
	*d.file, d.file = *whole, nil
	return protocol.Piece{Kind: protocol.RecordFile, Name: record.Table, Size: whole.Size}
}

func (d *Downloads) refused(refusal protocol.Refused, a *attempt) protocol.Message {
	switch {
	case d.file == nil:
	case refusal.Code == protocol.TooFast && d.file.Received > 0:
		again := d.file.Next()
		time.AfterFunc(tooFastPause, func() { a.send(again) })
	case refusal.Code == protocol.BadMessage && d.file.Kind == protocol.RecordFile && !d.fetching:
		d.fetching = true // the first release of the universe knows only fetch
		d.askForPiece()
	default:
		d.file, refusal.Request = nil, "download"
		return refusal
	}
	return nil
}
