package client

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/protocol"
)

// tooFastPause is how long a transfer waits after the universe has told it to slow down.
const tooFastPause = 500 * time.Millisecond

// Download fills a file from the universe, as soon as the client is online, and goes on after
// a reconnect. It gives up any earlier download, and a nil file does only that.
//
// The owner gets a [protocol.Piece] each time the file has grown, until it is complete, or
// else a refusal of the request "download".
func (c *Client) Download(file *transfer.File) {
	c.download, c.fetching = file, false
	c.askForPiece()
}

func (c *Client) askForPiece() {
	switch {
	case c.download == nil:
	case c.fetching:
		c.send(protocol.Fetch{Table: c.download.Name})
	default:
		c.send(c.download.Next())
	}
}

func (c *Client) receivePiece(piece protocol.Piece) protocol.Message {
	if c.download == nil || !c.download.Wants(piece) {
		return nil // of a download that was given up
	}
	if err := c.download.Add(piece); err != nil {
		c.download = nil
		return protocol.Refused{Code: protocol.BadMessage, Reason: err.Error(), Request: "download"}
	}
	if c.download.Complete() {
		c.download = nil
	}
	c.askForPiece()
	return piece
}

// receiveRecord takes a whole record as the one piece of its download.
func (c *Client) receiveRecord(record protocol.Record) protocol.Message {
	if c.download == nil || c.download.Name != record.Table {
		return nil
	}
	whole, _ := transfer.Compress(func(w io.Writer) error { // writing to memory cannot fail
		_, err := io.WriteString(w, record.Text)
		return err
	})
	*c.download, c.download = *whole, nil
	return protocol.Piece{Kind: protocol.RecordFile, Name: record.Table, Size: whole.Size}
}

func (c *Client) downloadRefused(refusal protocol.Refused) protocol.Message {
	switch {
	case c.download == nil:
	case refusal.Code == protocol.TooFast && c.download.Received > 0:
		a, again := c.attempt, c.download.Next()
		time.AfterFunc(tooFastPause, func() { a.send(again) })
	case refusal.Code == protocol.BadMessage && c.download.Kind == protocol.RecordFile && !c.fetching:
		c.fetching = true // the first release of the universe knows only fetch
		c.askForPiece()
	default:
		c.download, refusal.Request = nil, "download"
		return refusal
	}
	return nil
}

// Upload sends a file. The universe answers each piece by asking for the next, and the last
// by asking for the offset at the file's end. Progress is told how many bytes have arrived.
func Upload(ctx context.Context, c Conn, kind protocol.FileKind, name string, content []byte, progress func(sent int64)) error {
	file := io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
	for want := (protocol.Download{Kind: kind, Name: name}); ; {
		piece, err := transfer.Cut(file, want)
		if err != nil {
			return err
		}
		next, err := Ask[protocol.Download](ctx, c, piece)
		if refusal, _ := errors.AsType[protocol.Refused](err); refusal.Code == protocol.TooFast && want.Offset > 0 {
			time.Sleep(tooFastPause)
			continue
		} else if err != nil {
			return err
		}
		want.Offset = next.Offset
		if progress(want.Offset); want.Offset == file.Size() {
			return nil
		}
	}
}
