package protocol

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"strconv"
	"sync"
	"unicode/utf8"
)

// Patch makes the JSON text of a view from that of the one before. On the wire it is
// a list of pieces: a string stands for itself, and [offset, length] for those bytes
// of the previous text, in UTF-8 and exactly as it was received.
//
// It works on text because comparing JSON trees, for each world, costs many times
// more than making the view did.
type Patch []piece

// piece is some new text or, if length is not zero, a run of the old.
type piece struct {
	text           string
	offset, length int
}

const (
	// shortestRun is the least that is worth copying: [1234,16] itself takes bytes.
	shortestRun = 16
	// Every indexStep-th position of the old text is indexed, by the 8 bytes there.
	indexStep = 4
	indexBits = 12
)

// textIndex is pooled, as it would make the stack of every goroutine that sends views grow.
type textIndex [1 << indexBits]int32

var indexes = sync.Pool{New: func() any { return new(textIndex) }}

// Diff returns a patch that turns one UTF-8 text into another.
func Diff(previous, next []byte) Patch {
	index, _ := indexes.Get().(*textIndex)
	defer indexes.Put(index)
	clear(index[:])
	for at := 0; at+8 <= len(previous); at += indexStep {
		index[hashAt(previous, at)] = int32(at)
	}
	patch := Patch{}
	done, shift := 0, 0 // next[:done] is covered; the last run lay shift bytes further on
	for at := 0; at+8 <= len(next); at++ {
		// Most changes replace a number with one as long, so try the same shift first.
		from, start, end := commonRun(previous, next, at+shift, at, done)
		if end-start < shortestRun {
			from, start, end = commonRun(previous, next, int(index[hashAt(next, at)]), at, done)
		}
		if end-start < shortestRun {
			continue
		}
		if start > done {
			patch = append(patch, piece{text: string(next[done:start])})
		}
		patch = append(patch, piece{offset: from, length: end - start})
		done, shift, at = end, from-start, max(at, end-1)
	}
	if done < len(next) {
		patch = append(patch, piece{text: string(next[done:])})
	}
	return patch
}

func wordAt(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at:]) }

func hashAt(text []byte, at int) uint64 {
	return wordAt(text, at) * 0x9E3779B97F4A7C15 >> (64 - indexBits)
}

// commonRun widens the match of previous[from] with next[at] both ways, but not back
// past floor. It returns whole characters: next[start:end] is at previous[offset:].
func commonRun(previous, next []byte, from, at, floor int) (offset, start, end int) {
	if from < 0 || from >= len(previous) || previous[from] != next[at] {
		return 0, 0, 0
	}
	shift := from - at
	start, end = at, at
	for start > floor && start+shift > 0 && previous[start+shift-1] == next[start-1] {
		start--
	}
	for end+8 <= len(next) && end+shift+8 <= len(previous) && wordAt(previous, end+shift) == wordAt(next, end) {
		end += 8
	}
	for end < len(next) && end+shift < len(previous) && previous[end+shift] == next[end] {
		end++
	}
	for start < end && !utf8.RuneStart(next[start]) {
		start++
	}
	for start < end && end < len(next) && !utf8.RuneStart(next[end]) {
		end--
	}
	return start + shift, start, end
}

// Apply returns the new text.
func (p Patch) Apply(previous []byte) ([]byte, error) {
	next := make([]byte, 0, len(previous)+64)
	for _, piece := range p {
		if piece.offset < 0 || piece.length < 0 || piece.offset > len(previous)-piece.length {
			return nil, errors.New("the patch does not fit the previous view")
		}
		next = append(next, piece.text...)
		next = append(next, previous[piece.offset:piece.offset+piece.length]...)
	}
	return next, nil
}

// MarshalJSON writes the list of pieces.
func (p Patch) MarshalJSON() ([]byte, error) { return p.appendJSON(nil), nil }

func (p Patch) appendJSON(buffer []byte) []byte {
	buffer = append(buffer, '[')
	for i, piece := range p {
		if i > 0 {
			buffer = append(buffer, ',')
		}
		if piece.length == 0 {
			text, _ := json.Marshal(piece.text) // a string never fails
			buffer = append(buffer, text...)
			continue
		}
		buffer = strconv.AppendInt(append(buffer, '['), int64(piece.offset), 10)
		buffer = append(strconv.AppendInt(append(buffer, ','), int64(piece.length), 10), ']')
	}
	return append(buffer, ']')
}

func (p *piece) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &p.text)
	}
	var run [2]int
	err := json.Unmarshal(data, &run)
	p.offset, p.length = run[0], run[1]
	return err
}
