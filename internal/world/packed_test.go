package world_test

import (
	"io/fs"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
	"github.com/universe/universe/internal/world/home/profile"
)

// slowlyLoading gives a world a loader that takes three seconds, and a folder for its files.
func slowlyLoading(files profile.GameFiles) func(*home.Config) {
	load := func(file []byte) (*runner.Game, error) {
		time.Sleep(3 * time.Second)
		return universetest.Loader(race).Load(file)
	}
	return func(c *home.Config) { c.Packed = (&versions.Cache{Load: load, Read: files.Read, Keep: files.Keep}).Get }
}

func TestAWorldFetchesAPackedGameAndPlaysIt(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		files := profile.GameFiles(t.TempDir())
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann"}), slowlyLoading(files)).sees("Lobby")
		first := universetest.Offer(t, u, "red", "zoom, the first version")
		ann.wait(time.Second).sees("Zoom").press("z").sees("Getting Zoom ready").press(escape).wait(4 * time.Second).seesNo("Sit down")
		ann.press("z").sees("Sit down", "the first version").press(enter).sees("Ann has 0").press(" ")
		if _, err := files.Read(first.Digest); err != nil {
			t.Fatal(err)
		}

		universetest.Offer(t, u, "red", "zoom, the second version")
		ann.press(" ", " ").sees("Ann wins.", "play again").press("f").answer("zoom.jsonl").sees("Saved as").press("v").sees("as Ann saw it").press(escape)
		_, err := u.SendEveryone("zoom", nil)
		must(t, err)
		ann.sees("Getting Zoom ready").wait(4 * time.Second).sees("Ann has 0").press(" ").sees("Ann has 1")

		bob := r.world("Bob", slowlyLoading(profile.GameFiles(t.TempDir())))
		bob.press("r", "o").answer("zoom.jsonl").wait(4 * time.Second).sees("Zoom")
	})
}

func TestAPackedGameThatCannotBeLoadedSaysWhyAndCanBeTriedAgain(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		universetest.Offer(t, u, "red", "zoom, one")
		problem := fs.ErrPermission
		cache := &versions.Cache{Read: profile.GameFiles(t.TempDir()).Read, Load: func(file []byte) (*runner.Game, error) {
			if problem != nil {
				return nil, problem
			}
			return universetest.Loader(race).Load(file)
		}}
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann", Game: "zoom"}), func(c *home.Config) { c.Packed = cache.Get })
		ann.sees("permission denied", "Press Enter to try again", "http://lab-3:4560/")
		problem = nil
		ann.press(enter).sees("Ann has 0")
	})
}

func TestAPackedGameIsGivenNoFile(t *testing.T) {
	inRoom(t, func(r *room, u *universe.Universe) {
		secret := t.TempDir() + "/secret"
		write(t, secret, "my diary")
		nosy := race
		nosy.Preferences = []game.Setting{{Name: "map", Default: secret, File: func([]byte) error { return nil }}}
		nosy.Screen.Draw = func(w *game.World[struct{}, raceView], c *game.Canvas) {
			c.Text(0, 0, "I read ["+string(w.Files["map"])+"]", game.Style{})
		}
		cache := &versions.Cache{Read: profile.GameFiles(t.TempDir()).Read, Load: universetest.Loader(nosy).Load}
		universetest.Offer(t, u, "red", "zoom, one")
		ann := r.world("Ann", joining("lab-3", world.Start{Name: "Ann", Game: "zoom"}), func(c *home.Config) { c.Packed = cache.Get })
		ann.sees("I read []")
	})
}
