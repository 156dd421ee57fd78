package client_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/protocol"
)

func noise() []byte {
	content := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

func expectContent(t *testing.T, file *transfer.File, want []byte) {
	t.Helper()
	if !file.Complete() {
		t.Fatalf("%d bytes of %d arrived", file.Received, file.Size)
	}
	if got, err := io.ReadAll(file.Open()); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the file has %d bytes, want %d (%v)", len(got), len(want), err)
	}
}

func TestADownloadGoesOnAfterAReconnectAndAfterTooFast(t *testing.T) {
	seated(t, func(s *script) {
		content, file := noise(), &transfer.File{Kind: protocol.RecordFile, Name: "t", Limit: 1 << 20}
		serve := func() {
			s.expect(file.Next())
			piece, _ := transfer.Cut(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), file.Next())
			s.tell(piece)
		}
		s.Downloads.Start(file)
		serve()
		s.expect(file.Next())
		s.tell(protocol.Refused{Code: protocol.TooFast, Request: "download"})
		serve()
		s.expect(file.Next())
		s.conn.Close(link.Goodbye)
		_, _ = s.Next(s.t.Context())
		s.welcome(s.Player().Token)
		_, _ = s.conn.Read() // it returns to its seat
		serve()
		expectContent(t, file, content)
	})
}

func TestAUniverseOfTheFirstReleaseIsAskedForTheWholeRecord(t *testing.T) {
	seated(t, func(s *script) {
		file := &transfer.File{Kind: protocol.RecordFile, Name: "t"}
		s.Downloads.Start(file)
		s.expect(file.Next())
		if heard := s.tell(protocol.Refused{Code: protocol.BadMessage, Reason: `unknown message type "download"`}); heard != nil {
			t.Errorf("the owner heard %+v", heard)
		}
		s.expect(protocol.Fetch{Table: "t"})
		s.tell(protocol.Record{Table: "t", Text: "lines"})
		expectContent(t, file, []byte("lines"))
	})
}
