package packed

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/packed/sandbox"
	"github.com/universe/universe/internal/engine/plaintext"
)

// The limits on a file and on the design note in it, in bytes.
const (
	LargestFile   = 16 << 20
	largestDesign = 64 << 10
)

// A file is a WebAssembly module. Its first section is a custom one with this name, after the
// name's length. That section holds a SHA-256 of all that follows, and then the manifest as JSON.
const sectionName = "\x08universe"

type manifest struct {
	Format int `json:"format"`
	// Package is the import path of the game's package, by which its lines are found in a stack trace.
	Package string `json:"package"`
	Design  string `json:"design"`
}

// Seal makes a file from the module that Go built from a package, and its design note.
func Seal(module []byte, importPath string, design []byte) ([]byte, error) {
	design, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), design) // as Notepad may save it
	if err != nil {
		return nil, fmt.Errorf("the design note is not text: %w", err)
	}
	if len(design) > largestDesign {
		return nil, fmt.Errorf("the design note has %d KiB, and can have at most %d", len(design)>>10, largestDesign>>10)
	}
	text, _ := json.Marshal(manifest{abi.Format, importPath, string(design)}) // strings always can be
	file := seal(text, bytes.TrimPrefix(module, []byte(sandbox.Magic)))
	_, err = readManifest(file)
	return file, err
}

func seal(manifest, sections []byte) []byte {
	rest := slices.Concat(manifest, sections)
	sum := sha256.Sum256(rest)
	start := binary.AppendUvarint([]byte(sandbox.Magic+"\x00"), uint64(len(sectionName)+len(sum)+len(manifest)))
	return slices.Concat(start, []byte(sectionName), sum[:], rest)
}

func readManifest(file []byte) (m manifest, err error) {
	if len(file) > LargestFile {
		return m, fmt.Errorf("the file is too large: a packed game can have at most %d MiB", LargestFile>>20)
	}
	rest, isModule := bytes.CutPrefix(file, []byte(sandbox.Magic+"\x00"))
	_, sizeLength := binary.Uvarint(rest)
	rest, isOurs := bytes.CutPrefix(rest[max(sizeLength, 0):], []byte(sectionName))
	if !isModule || !isOurs {
		return m, errors.New("the file is not a packed game; universe pack makes one")
	}
	if len(rest) < sha256.Size || sha256.Sum256(rest[sha256.Size:]) != [sha256.Size]byte(rest) {
		return m, errors.New("the file is damaged or cut short; copy it or pack it again")
	}
	// A newer format may have changed the other fields, so its number counts even after an error.
	err = json.NewDecoder(bytes.NewReader(rest[sha256.Size:])).Decode(&m)
	switch {
	case m.Format > abi.Format:
		return m, fmt.Errorf("the file was packed by a newer release, in format %d, and this program runs up to %d; upgrade it", m.Format, abi.Format)
	case err != nil || m.Format < 1 || len(m.Design) > 3*largestDesign: // A byte that was not UTF-8 has become three.
		return m, errors.New("the file is damaged: its manifest cannot be read; pack it again")
	}
	return m, nil
}

// Digest returns a file's SHA-256 in hex, which names that version of the game.
func Digest(file []byte) string {
	sum := sha256.Sum256(file)
	return hex.EncodeToString(sum[:])
}

// note returns the design note, safe to show. It is empty if there is none.
func (m manifest) note() string {
	return plaintext.Lines(strings.ReplaceAll(m.Design, "\r\n", "\n"))
}
