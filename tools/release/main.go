// Command release builds an archive of both programs for each platform, and a file of
// their checksums. Run it from the top of a checkout:
//
//	go run ./tools/release
//
// The same checkout and the same Go give the same bytes.
package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// release is the command line.
type release struct {
	Version   string   `help:"The version that the programs report. By default, what git describes."`
	Out       string   `help:"The folder for the archives." default:"dist"`
	Platforms []string `help:"The platforms to build for." default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"`
}

const versionVariable = "github.com/universe/universe/launch.release"

var (
	programs = []string{"universe", "world"}
	// documents match what an archive holds beside the programs: the manual, and the
	// example clients that need no Go.
	documents = []string{"README.md", "LICENSE", "docs/*.*", "docs/design/*.md", "examples/racket/*.rkt", "examples/python/*.py"}
	// A version becomes part of a file's name and of the linker's arguments.
	validVersion = regexp.MustCompile(`^\w[\w.+-]*$`)
)

func main() {
	var r release
	parsed := kong.Parse(&r, kong.Name("release"), kong.Description("Builds the release archives and their checksums."))
	parsed.FatalIfErrorf(r.run(os.Stdout))
}

func (r release) run(out io.Writer) error {
	if r.Version == "" {
		r.Version = describe()
	}
	if !validVersion.MatchString(r.Version) {
		return fmt.Errorf("the version %q may have only letters, digits and . + - _", r.Version)
	}
	papers, err := readDocuments()
	if err != nil {
		return fmt.Errorf("%w; run this from the top of a checkout", err)
	}
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range r.Platforms {
		name, archive, err := r.archive(platform, papers)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(r.Out, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintf(out, "%s (%.1f MiB)\n", filepath.Join(r.Out, name), float64(len(archive))/(1<<20))
	}
	return os.WriteFile(filepath.Join(r.Out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

func describe() string {
	description, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
	if err != nil {
		return "development"
	}
	return strings.TrimSpace(string(description))
}

func readDocuments() ([]file, error) {
	var files []file
	for _, pattern := range documents {
		paths, _ := filepath.Glob(pattern) // fails only on a bad pattern
		if len(paths) == 0 {
			return nil, fmt.Errorf("there is no %s", pattern)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			files = append(files, file{filepath.ToSlash(path), 0o644, content})
		}
	}
	return files, nil
}

// archive builds and packs the programs for a platform like "linux/arm64".
func (r release) archive(platform string, papers []file) (name string, archive []byte, err error) {
	system, processor, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, fmt.Errorf("a platform is written like linux/arm64, not %q", platform)
	}
	binaries, err := r.build(system, processor)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("universe-%s-%s-%s", r.Version, strings.Replace(system, "darwin", "macos", 1), processor)
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	archive, err = pack(folder, slices.Concat(binaries, papers))
	return folder + extension, archive, err
}

func (r release) build(system, processor string) ([]file, error) {
	scratch, err := os.MkdirTemp("", "universe-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	var binaries []file
	for _, program := range programs {
		name := program
		if system == "windows" {
			name += ".exe"
		}
		path := filepath.Join(scratch, name)
		build := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
			"-ldflags", "-s -w -X "+versionVariable+"="+r.Version, "-o", path, "./cmd/"+program)
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
		if output, err := build.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building %s: %w\n%s", program, err, output)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		binaries = append(binaries, file{name, 0o755, content})
	}
	return binaries, nil
}
