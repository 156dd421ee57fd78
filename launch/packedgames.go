package launch

// This file lets both programs run packed games.

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/kit/submit"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/world/home/profile"
)

var loader = catalogue.Loader{
	Load:  func(file []byte) (*runner.Game, error) { return packed.Load(file, packed.Options{}) },
	Check: packed.Check,
}

// allGames returns the built-in games, and the packed ones that this machine has met.
func (p program) allGames() runner.Games {
	files := profile.GameFiles(filepath.Join(xdg.CacheHome, "universe", "games"))
	cache := &versions.Cache{Load: loader.Load, Read: files.Read, Keep: files.Keep}
	return runner.Games{List: p.games, Packed: cache.Get}
}

// gamesFolder returns the files of the --games folder, or nil if there is none.
func (c *serveCommand) gamesFolder() (fs.FS, error) {
	if c.Games == "" {
		return nil, nil
	}
	if _, err := os.ReadDir(c.Games); err != nil {
		return nil, fmt.Errorf("--games must name a folder of packed games: %w", err)
	}
	return os.DirFS(c.Games), nil
}

// firstScanPatience is how long the start waits for files that the universe has not seen before.
// Any that take longer are offered as they become ready.
const firstScanPatience = 10 * time.Second

// watchGames offers a folder's games until stop is called.
func watchGames(ctx context.Context, folder *catalogue.Folder) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	scanning, scanned := context.WithTimeout(ctx, firstScanPatience)
	go func() {
		folder.Scan(ctx)
		scanned()
		folder.Watch(ctx)
	}()
	<-scanning.Done()
	return stop
}

type submitCommand struct {
	Address  string `arg:"" help:"The universe's address."`
	Path     string `arg:"" optional:"" name:"folder-or-file" default:"." type:"path" help:"The game's folder (default: the one that you are in), or a packed file."`
	Team     string `placeholder:"NAME" help:"Who the teacher is told that it is from (default: your account's name)."`
	Key      string `placeholder:"FILE" type:"path" help:"The file with your team's key (default: team.key, with the game)."`
	Password string `placeholder:"WORD" help:"The universe's password."`
}

func (c *submitCommand) Run(p program) error {
	address, err := link.ParseAddress(c.Address)
	if err != nil {
		return err
	}
	if c.Team == "" {
		c.Team = usualName()
	}
	return submit.Run(p.ctx, submit.Config{
		Address: address, Path: c.Path, KeyFile: c.Key, Sender: c.Team, Password: c.Password, Pack: pack.Build, Out: os.Stdout,
	})
}
