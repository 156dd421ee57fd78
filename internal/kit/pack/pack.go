// Package pack turns a game's folder into one file, with the go command. It changes nothing
// in the folder. The package packed runs the file.
package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/kit/sdk"
)

// CompileError is a game that Go could not compile.
type CompileError struct {
	// Output is what Go said, in lines like "./rules.go:12:3: undefined: x".
	Output string
}

func (e *CompileError) Error() string { return "the game does not compile:\n" + e.Output }

// These exist only in an overlay, which makes the go command see files that are not on the disk.
// Their names never change, so the same source always gives the same file.
const (
	sdkFolder  = ".universe-sdk"
	mainFolder = "universe-pack"
)

const mainSource = `package main

import (
	student %q

	"` + sdk.Module + `/internal/engine/packed/abi"
)

func init() { abi.Serve(student.Game) }

func main() {}
`

// noGame matches Go's complaints about mainSource, which the author has never seen.
var noGame = regexp.MustCompile(`student\.Game|is a program, not an importable package`)

// Build packs the game that a folder's package exports as Game, with its DESIGN.md.
//
// It builds against the copy of Universe in this program, whichever the game's go.mod names.
func Build(ctx context.Context, folder string) ([]byte, error) {
	p, err := findProject(ctx, folder)
	if err != nil {
		return nil, err
	}
	design, err := os.ReadFile(filepath.Join(p.folder, "DESIGN.md"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	work, err := os.MkdirTemp("", "universe-pack-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	code, err := p.compile(ctx, work)
	if err != nil {
		return nil, err
	}
	return packed.Seal(code, p.importPath, design)
}

// project is a game's package, in its module.
type project struct {
	folder, importPath string
	root, module       string
}

func findProject(ctx context.Context, folder string) (p project, err error) {
	if p.folder, err = filepath.Abs(folder); err == nil {
		p.folder, err = filepath.EvalSymlinks(p.folder) // so that the overlay and Go agree on its name
	}
	if err != nil {
		return p, fmt.Errorf("the game's folder cannot be opened: %w", err)
	}
	entries, _ := fs.Glob(os.DirFS(p.folder), "*.go")
	goMod, err := p.goCommand(ctx, "env", "GOMOD")
	switch {
	case len(entries) == 0 || goMod == os.DevNull:
		return p, fmt.Errorf("%s is not a game's folder, which has Go files and a go.mod; universe new makes one", p.folder)
	case err != nil:
		return p, err
	}
	description, err := p.goCommand(ctx, "mod", "edit", "-json")
	if err != nil {
		return p, err
	}
	var declared struct{ Module struct{ Path string } }
	if err := json.Unmarshal([]byte(description), &declared); err != nil {
		return p, fmt.Errorf("read go.mod: %w", err)
	}
	p.root, p.module = filepath.Dir(goMod), declared.Module.Path
	within, err := filepath.Rel(p.root, p.folder)
	p.importPath = path.Join(p.module, filepath.ToSlash(within))
	return p, err
}

func (p project) compile(ctx context.Context, work string) ([]byte, error) {
	files, ours := map[string][]byte{}, "."
	if p.module != sdk.Module { // One of our own examples needs no copy.
		ours = sdkFolder
		for name, content := range sdk.Files() {
			files[path.Join(ours, name)] = content
		}
		goMod, err := p.goCommand(ctx, "mod", "edit", "-print", "-require="+sdk.Module+"@v0.0.0", "-replace="+sdk.Module+"=./"+ours)
		if err != nil {
			return nil, err
		}
		files["go.mod"] = []byte(goMod + "\n")
	}
	// Only a package of our own module may import the game's side of the runner.
	files[path.Join(ours, mainFolder, "main.go")] = fmt.Appendf(nil, mainSource, p.importPath)
	overlay, err := p.writeOverlay(work, files)
	if err != nil {
		return nil, err
	}
	out := filepath.Join(work, "game.wasm")
	_, err = p.goCommand(ctx, "build", "-overlay="+overlay, "-mod=readonly", "-buildmode=c-shared",
		"-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", out, sdk.Module+"/"+mainFolder)
	if failed, ok := errors.AsType[*CompileError](err); ok && noGame.MatchString(failed.Output) {
		failed.Output = fmt.Sprintf("the package in %s must export its game, as in: var Game = game.Game[...]{...}, and must not be called main", p.folder)
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// writeOverlay stores files in a folder, and returns the overlay that puts them in the module.
func (p project) writeOverlay(work string, files map[string][]byte) (string, error) {
	replace := map[string]string{}
	for name, content := range files {
		stored := filepath.Join(work, strconv.Itoa(len(replace)))
		if err := os.WriteFile(stored, content, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(p.root, filepath.FromSlash(name))] = stored
	}
	overlay := filepath.Join(work, "overlay.json")
	content, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // strings always can be
	return overlay, os.WriteFile(overlay, content, 0o600)
}

// goCommand runs the go command in the game's folder, and returns its output.
func (p project) goCommand(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = p.folder
	command.Env = append(command.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-modcacherw=false")
	output, err := command.Output()
	failed, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("packing a game needs Go, and the go command was not found; install it from https://go.dev/dl/")
	case exited:
		var lines strings.Builder
		for line := range strings.Lines(string(failed.Stderr)) {
			if !strings.HasPrefix(line, "# ") { // which only names the package
				lines.WriteString(line)
			}
		}
		return "", &CompileError{Output: strings.TrimSpace(lines.String())}
	}
	return strings.TrimSpace(string(output)), err
}
