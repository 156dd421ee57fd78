// Package transfer moves a file in compressed pieces. The sender
// uses [Cut] to answer each [protocol.Download], and the receiver adds each piece to a [File].
//
// The sender remembers nothing between pieces, so a transfer can go on after a reconnect.
// This package knows no connection, and not what a file holds.
package transfer

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/universe/universe/protocol"
)

const (
	// A piece grows a step at a time, until it is full or holds largestPiece bytes of the
	// file. In base64 it then still fits in a message from a world.
	step         = 12 << 10
	fullPiece    = 32 << 10
	largestPiece = 1 << 20
)

// compressors limits how many pieces are made at once, as a compressor takes about 1 MiB.
// Each is nil until it is first needed.
var compressors = make(chan *gzip.Writer, 2)

func init() {
	for range cap(compressors) {
		compressors <- nil
	}
}

// Cut returns the piece of a file that was asked for.
func Cut(file *io.SectionReader, want protocol.Download) (protocol.Piece, error) {
	if want.Offset < 0 || want.Offset > file.Size() {
		return protocol.Piece{}, fmt.Errorf(`"offset" must be from 0 to %d`, file.Size())
	}
	var out bytes.Buffer
	compressor := <-compressors
	if compressor == nil {
		compressor = gzip.NewWriter(nil)
	}
	defer func() { compressors <- compressor }()
	compressor.Reset(&out)
	rest := io.NewSectionReader(file, want.Offset, min(file.Size()-want.Offset, largestPiece))
	var err error
	for err == nil && out.Len() < fullPiece {
		if _, err = io.CopyN(compressor, rest, step); err == nil {
			err = compressor.Flush()
		}
		runtime.Gosched() // on one core, tables would otherwise wait for whole time slices
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = compressor.Close()
	}
	return protocol.Piece{Kind: want.Kind, Name: want.Name, Offset: want.Offset, Size: file.Size(), Gzip: out.Bytes()}, err
}

// File is a file in memory, which stays compressed. To receive one, set its first three
// fields and add pieces until it is complete.
type File struct {
	Kind protocol.FileKind
	Name string
	// Limit is the largest size that is accepted.
	Limit int64
	// Size is zero until the first piece. Received counts up to it.
	Size, Received int64

	pieces [][]byte
}

// Next asks for the piece that is needed next.
func (f *File) Next() protocol.Download {
	return protocol.Download{Kind: f.Kind, Name: f.Name, Offset: f.Received}
}

// Wants reports whether a piece is the one that is needed next.
func (f *File) Wants(p protocol.Piece) bool {
	return f.Next() == protocol.Download{Kind: p.Kind, Name: p.Name, Offset: p.Offset}
}

// Add checks a piece, and keeps it.
func (f *File) Add(p protocol.Piece) error {
	switch {
	case !f.Wants(p):
		return fmt.Errorf("the next piece must be of %.50q, at offset %d", f.Name, f.Received)
	case p.Size < 0 || p.Size > f.Limit:
		return fmt.Errorf("the file can be at most %d MiB", f.Limit>>20)
	case f.pieces != nil && p.Size != f.Size:
		return errors.New("the file changed while it was being sent; try again")
	}
	left := p.Size - p.Offset
	var length int64
	content, err := gzip.NewReader(bytes.NewReader(p.Gzip))
	if err == nil {
		length, err = io.Copy(io.Discard, io.LimitReader(content, largestPiece+1))
	}
	switch {
	case err != nil:
		return fmt.Errorf("a piece of the file is damaged: %w", err)
	// A piece that holds little in many bytes could fill the memory with a small file.
	case length > min(left, largestPiece), length < left && length < max(step, int64(len(p.Gzip))/2):
		return fmt.Errorf("a piece must hold from %d KiB to %d KiB, or the rest of the file", step>>10, largestPiece>>10)
	}
	f.pieces, f.Size, f.Received = append(f.pieces, p.Gzip), p.Size, f.Received+length
	return nil
}

// Complete reports whether the whole file is here.
func (f *File) Complete() bool { return f.pieces != nil && f.Received == f.Size }

// Open reads a complete file from its start.
func (f *File) Open() io.Reader {
	pieces := make([]io.Reader, len(f.pieces))
	for i, piece := range f.pieces {
		pieces[i] = bytes.NewReader(piece)
	}
	content, _ := gzip.NewReader(io.MultiReader(pieces...)) // each piece was checked
	return content
}

// Compress returns a complete file that holds what a function writes.
func Compress(write func(io.Writer) error) (*File, error) {
	var out bytes.Buffer
	w := counter{Writer: gzip.NewWriter(&out)}
	if err := errors.Join(write(&w), w.Close()); err != nil {
		return nil, err
	}
	return &File{Size: w.count, Received: w.count, pieces: [][]byte{out.Bytes()}}, nil
}

type counter struct {
	*gzip.Writer
	count int64
}

func (c *counter) Write(p []byte) (int, error) {
	c.count += int64(len(p))
	return c.Writer.Write(p)
}
