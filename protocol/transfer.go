package protocol

// FileKind says what sort of file travels in pieces.
type FileKind string

// RecordFile is a finished game's record, as JSON Lines. Its name is its table's.
const RecordFile FileKind = "record"

// GameFile is a [Packed] game, gzipped. Its name is its digest.
const GameFile FileKind = "game"

// Download asks for the [Piece] of a file that starts at an offset. Whoever receives a
// file asks for one piece at a time, so other messages never wait behind a long one.
type Download struct {
	Kind   FileKind `json:"kind"`
	Name   string   `json:"name"`
	Offset int64    `json:"offset"`
}

// Piece is part of a file. Offset and Size count the file's bytes before compression.
type Piece struct {
	Kind   FileKind `json:"kind"`
	Name   string   `json:"name"`
	Offset int64    `json:"offset"`
	// Size is that of the whole file.
	Size int64 `json:"size"`
	// Gzip is the piece, compressed. On the wire it is in base64.
	Gzip []byte `json:"gzip"`
}

// Type returns "download".
func (Download) Type() string { return "download" }

// Type returns "piece".
func (Piece) Type() string { return "piece" }
