package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/kit/pack"
)

type packCommand struct {
	Folder string `arg:"" optional:"" default:"." type:"path" help:"The game's folder (default: the one that you are in)."`
	Out    string `placeholder:"FILE" type:"path" help:"Where to write the file (default: NAME.wasm, here)."`
}

// Run writes the file even if the game fails its check, since the author may want to try it.
func (c *packCommand) Run(p program) error {
	file, err := pack.Build(p.ctx, c.Folder)
	if err != nil {
		return err
	}
	g, err := packed.Load(file, packed.Options{})
	if err != nil {
		return err
	}
	out := cmp.Or(c.Out, ".")
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		out = filepath.Join(out, g.Name+".wasm")
	}
	if err := wholefile.Replace(out, file, 0o644); err != nil {
		return fmt.Errorf("the file cannot be written: %w", err)
	}
	fmt.Printf("Packed %s as %s (%.1f MiB).\n", g.Title, out, float64(len(file))/(1<<20))
	if err := packed.Check(g); err != nil {
		fmt.Printf("It failed its self-check while %v\n", err)
	} else {
		fmt.Println("It passed its self-check.")
	}
	return nil
}
