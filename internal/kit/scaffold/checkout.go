package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/universe/universe/internal/kit/sdk"
)

var moduleLine = regexp.MustCompile(`(?m)^module\s+` + regexp.QuoteMeta(sdk.Module) + `[ \t]*\r?$`)

// checkout is a copy of our source code.
type checkout struct {
	folder       string // absolute
	goMod, goSum []byte
}

// findCheckout looks in a folder, and then in those above it.
func findCheckout(source string) (*checkout, error) {
	folder, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("--source must be a checkout of Universe: %w", err)
	}
	for ; ; folder = filepath.Dir(folder) {
		if goMod, _ := os.ReadFile(filepath.Join(folder, "go.mod")); moduleLine.Match(goMod) {
			goSum, err := os.ReadFile(filepath.Join(folder, "go.sum"))
			return &checkout{folder, goMod, goSum}, err
		}
		if folder == filepath.Dir(folder) {
			return nil, fmt.Errorf("%s is not a checkout of Universe; give --source the folder that holds its go.mod", source)
		}
	}
}

// goModFor returns a student's go.mod. It requires all that ours does, so the game
// builds from the modules that are already downloaded, with no network.
func (c checkout) goModFor(module string) []byte {
	return moduleLine.ReplaceAllLiteral(c.goMod, fmt.Appendf(nil, `module %s

require %s v0.0.0

// Universe is not published, so it comes from a checkout. If that moves, say where to.
replace %[2]s => %q`, module, sdk.Module, filepath.ToSlash(c.folder)))
}
