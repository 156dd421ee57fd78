package transfer

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

func cut(t testing.TB, content []byte, want protocol.Download) protocol.Piece {
	t.Helper()
	piece, err := Cut(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), want)
	if err != nil {
		t.Fatal(err)
	}
	return piece
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

func TestAnyFileArrivesWholeInPiecesThatAWorldMaySend(t *testing.T) {
	nearlyFull := append(noise(fullPiece-200), make([]byte, 3*step-fullPiece+200)...)
	for name, content := range map[string][]byte{
		"empty": {}, "short": []byte("x"), "noise": noise(300_000), "zeros": make([]byte, 2*largestPiece),
		"noise after a nearly full piece": append(nearlyFull, noise(4*step)...),
	} {
		file := &File{Name: strings.Repeat("n", 200), Limit: 4 << 20}
		for !file.Complete() {
			piece := cut(t, content, file.Next())
			if frame, _ := protocol.Encode(piece); len(frame) > link.LargestFromWorld {
				t.Fatalf("%s: a piece takes %d bytes", name, len(frame))
			}
			if err := file.Add(piece); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if got, err := io.ReadAll(file.Open()); err != nil || !bytes.Equal(got, content) {
			t.Errorf("%s: %d bytes of %d arrived (%v)", name, len(got), len(content), err)
		}
	}
}

func TestABadPieceIsRefusedAndChangesNothing(t *testing.T) {
	content := noise(100_000)
	for want, spoil := range map[string]func(*protocol.Piece){
		"at offset":     func(p *protocol.Piece) { p.Offset++ },
		"at most 1 MiB": func(p *protocol.Piece) { p.Size = 2 << 20 },
		"changed":       func(p *protocol.Piece) { p.Size++ },
		"damaged":       func(p *protocol.Piece) { p.Gzip[100]++ },
		"must hold":     func(p *protocol.Piece) { p.Gzip = cut(t, nil, protocol.Download{}).Gzip },
		"or the rest":   func(p *protocol.Piece) { p.Gzip = cut(t, make([]byte, 1<<20), protocol.Download{}).Gzip },
	} {
		file := &File{Limit: 1 << 20}
		if err := file.Add(cut(t, content, file.Next())); err != nil {
			t.Fatal(err)
		}
		next := file.Next()
		piece := cut(t, content, next)
		spoil(&piece)
		if err := file.Add(piece); err == nil || !strings.Contains(err.Error(), want) || file.Next() != next {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzAdd(f *testing.F) {
	f.Add(cut(f, []byte("hello"), protocol.Download{}).Gzip, int64(5))
	f.Fuzz(func(t *testing.T, compressed []byte, size int64) {
		file := &File{Limit: 1 << 20}
		if file.Add(protocol.Piece{Size: size, Gzip: compressed}) != nil || !file.Complete() {
			return
		}
		if length, err := io.Copy(io.Discard, file.Open()); err != nil || length != size {
			t.Errorf("a complete file has %d bytes of %d (%v)", length, size, err)
		}
	})
}
