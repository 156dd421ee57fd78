package scaffold

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/kit/sdk"
)

// sdkFolder is where a game keeps its copy of Universe.
const sdkFolder = "sdk"

var usesSDK = regexp.MustCompile(regexp.QuoteMeta(sdk.Module) + `\s+=>\s+"?\./` + sdkFolder + `/?"?\s`)

// withSDK returns the files that let a module build with no checkout and no network.
func withSDK(module string) map[string][]byte {
	copied := sdk.Files()
	files := map[string][]byte{"go.mod": fmt.Appendf(nil, `module %s

%s

require %s v0.0.0

// Universe comes from the copy in this folder. To renew it, run: universe new --update
replace %[3]s => ./%s
`, module, regexp.MustCompile(`(?m)^go .+$`).Find(copied["go.mod"]), sdk.Module, sdkFolder)}
	for name, content := range copied {
		files[path.Join(sdkFolder, name)] = content
	}
	return files
}

// Update replaces a game's copy of Universe with this program's. It changes no other file.
func Update(out io.Writer, folder string) error {
	goMod, err := os.ReadFile(filepath.Join(folder, "go.mod"))
	if err != nil {
		return fmt.Errorf("run this in a game's folder: %w", err)
	}
	if !usesSDK.Match(append(goMod, '\n')) {
		return fmt.Errorf("its go.mod does not take Universe from ./%s, so there is no copy to update; if it names a checkout, update that and run: go mod tidy", sdkFolder)
	}
	// The new copy is written beside the old one first, so a failure leaves the game as it was.
	work, err := os.MkdirTemp(folder, ".sdk-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	current, fresh, old := filepath.Join(folder, sdkFolder), filepath.Join(work, "new"), filepath.Join(work, "old")
	if err := write(fresh, sdk.Files()); err != nil {
		return err
	}
	if err := wholefile.Rename(current, old); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := wholefile.Rename(fresh, current); err != nil {
		return errors.Join(err, wholefile.Rename(old, current))
	}
	fmt.Fprintf(out, "Updated %s. Run `go test ./...`, and commit the change.\n", current)
	return nil
}
