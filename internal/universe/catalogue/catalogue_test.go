package catalogue_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

// class is a universe that can be restarted, and that counts the files it loads.
type class struct {
	*universe.Universe
	t     *testing.T
	store *store.Store
	loads int
}

func newClass(t *testing.T) *class {
	c := &class{t: t, store: universetest.Store(t, t.TempDir())}
	c.restart()
	return c
}

func (c *class) restart() {
	if c.Universe != nil {
		c.Close()
	}
	loader := universetest.Loader(tictactoe.Game)
	load := loader.Load
	loader.Load = func(file []byte) (*runner.Game, error) { c.loads++; return load(file) }
	c.Universe, c.loads = universetest.Start(c.t, universe.Config{Games: runner.List{runner.Compiled(war.Game)}, Loader: loader, Store: c.store}), 0
}

func (c *class) offer(team, file string) protocol.Receipt {
	return universetest.Offer(c.t, c.Universe, team, file)
}

// handIn is for the red team.
func (c *class) handIn(file string) protocol.Receipt {
	c.t.Helper()
	receipt, err := universetest.HandIn(c.Universe, "red", file)
	c.must(err)
	return receipt
}

func (c *class) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// offers checks the packed games on offer, each written as "name: summary".
func (c *class) offers(want ...string) {
	c.t.Helper()
	var got []string
	for _, offer := range c.Identity().Packed {
		got = append(got, offer.Name+": "+offer.Summary)
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("on offer: %q, want %q", got, want)
	}
}

func (c *class) keeps(digest string) bool {
	reader, err := store.OpenReadOnly(c.store.Dir()) // which has no file in memory
	c.must(err)
	defer func() { c.must(reader.Close()) }()
	_, err = reader.GameFile(digest)
	return err == nil
}

func TestNothingIsOfferedUntilItIsAccepted(t *testing.T) {
	c := newClass(t)
	ann := universetest.Register(t, c.Universe, "Ann")
	ann.Send(protocol.List{})
	first := c.handIn("pong, one")
	c.offers()
	ann.Send(protocol.Join{Game: "pong"})
	if refused := universetest.Expect[protocol.Refused](ann); refused.Code != protocol.NoGame {
		t.Errorf("got %+v", refused)
	}
	c.must(c.Catalogue.Accept("pong", first.Digest))
	universetest.Await(ann, func(m protocol.Tables) bool { return len(m.Packed) == 1 })

	seen := c.handIn("pong, two")
	slippedIn := c.handIn("pong, three")
	if c.Catalogue.Accept("pong", seen.Digest) == nil {
		t.Error("a version that the teacher never saw was accepted")
	}
	c.offers("pong: one")
	c.must(c.Catalogue.Accept("pong", slippedIn.Digest))
	c.offers("pong: three")
	if again := c.handIn("pong, three"); !again.Offered || c.Catalogue.Entries()[0].Waiting != nil {
		t.Errorf("the same file again gave %+v", again)
	}
	c.must(c.Catalogue.Withdraw("pong"))
	c.offers()
	c.must(c.Catalogue.Discard("pong"))
	if left := c.Catalogue.Entries(); len(left) > 0 {
		t.Errorf("left: %+v", left)
	}
}

func TestATeamReplacesOnlyItsOwnGame(t *testing.T) {
	c := newClass(t)
	c.offer("red", "pong, red's")
	c.offer("blue", "pong, blue's")
	c.offer("green", "war, green's")
	c.offer("blue", "pong, blue's second")
	c.restart()
	c.offers("pong: red's", "pong2: blue's second", "war2: green's")
	if c.loads > 0 {
		t.Errorf("starting loaded %d files", c.loads)
	}
	if title := c.Identity().Packed[1].Title; title != "Pong (pong2)" {
		t.Errorf("the second Pong is called %q", title)
	}
	for _, name := range []string{"war", "war2", "pong", "pong2"} {
		joined := universetest.Register(t, c.Universe, "Ann").Join(protocol.Join{Game: name})
		if joined.Game != name || (joined.Digest == "") != (name == "war") {
			t.Errorf("asking for %s gave %+v", name, joined)
		}
	}
}

func TestATableKeepsItsVersionAndItsRecordCarriesIt(t *testing.T) {
	c := newClass(t)
	first := c.offer("red", "pong, one")
	ann, bo := universetest.Register(t, c.Universe, "Ann"), universetest.Register(t, c.Universe, "Bo")
	table := ann.Join(protocol.Join{Game: "pong"}).Table
	neverPlayed := c.offer("red", "pong, two")
	if newer := bo.Join(protocol.Join{Game: "pong"}); newer.Table == table || newer.Digest != neverPlayed.Digest {
		t.Fatalf("a newcomer got %+v", newer)
	}
	unused := c.offer("red", "pong, three")
	c.offer("red", "pong, four")
	c.restart()
	c.must(c.Catalogue.Withdraw("pong"))
	if !c.keeps(first.Digest) || c.keeps(unused.Digest) {
		t.Error("the store must keep just the versions that a record names")
	}

	ann = universetest.Connect(t, c.Universe).Register(protocol.Register{Token: ann.Welcome.Token})
	bo = universetest.Register(t, c.Universe, "Cy")
	for _, w := range []*universetest.World{ann, bo} {
		if joined := w.Join(protocol.Join{Table: table}); joined.Digest != first.Digest {
			t.Fatalf("got %+v", joined)
		}
	}
	for i, square := range []string{"1", "4", "2", "5", "3"} {
		[]*universetest.World{ann, bo}[i%2].Play(square, int64(i+1))
	}
	record, err := c.Record(table)
	c.must(err)
	elsewhere := &versions.Cache{Load: universetest.Loader(tictactoe.Game).Load}
	file, err := runner.Read(runner.Games{Packed: elsewhere.Get}, record)
	c.must(err)
	if file.Game.Summary != "one" || file.End.Result == nil {
		t.Fatalf("replayed %q to %+v", file.Game.Summary, file.End)
	}

	other := newClass(t)
	imported, err := other.Import(file)
	other.must(err)
	other.offer("blue", "snake, makes the store tidy up")
	other.restart()
	other.offers("snake: makes the store tidy up")
	if joined := universetest.Register(t, other.Universe, "Di").Join(protocol.Join{Table: imported, Watch: true}); joined.Digest != first.Digest {
		t.Errorf("the imported table gave %+v", joined)
	}
}

func TestSendEveryoneLeavesOutWorldsThatCannotShowTheGame(t *testing.T) {
	c := newClass(t)
	c.offer("red", "pong, one")
	old := universetest.Register(t, c.Universe, "Old")
	recent := universetest.Connect(t, c.Universe).Register(protocol.Register{Name: "New", Packed: true})
	sent, err := c.SendEveryone("pong", nil)
	c.must(err)
	universetest.Expect[protocol.Joined](recent)
	if said := universetest.Expect[protocol.Said](old); len(sent.LeftOut) != 1 || !strings.Contains(said.Text, "browser") || c.Players()[0].Table != "" {
		t.Errorf("got %+v and %+v", sent, said)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	c := newClass(t)
	notAGame, _ := versions.Compress(strings.NewReader("my essay"))
	huge, _ := versions.Compress(bytes.NewReader(make([]byte, versions.LargestFile+1)))
	for want, upload := range map[string][]byte{
		"not a packed game": notAGame, "damaged": notAGame[:len(notAGame)-9], "too large": huge, "at most": make([]byte, versions.LargestCompressed+1),
	} {
		if _, err := c.Catalogue.HandIn(catalogue.Sender{Key: strings.Repeat("k", 16)}, bytes.NewReader(upload)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if left := c.Catalogue.Entries(); len(left) > 0 {
		t.Errorf("kept: %+v", left)
	}
}

func TestHandingInHasLimits(t *testing.T) {
	// untilRefused returns how many games were taken.
	untilRefused := func(t *testing.T, code protocol.Code, gap time.Duration, from func(i int) (team, host int)) (taken int) {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t)
			for ; ; taken++ {
				team, host := from(taken)
				file, _ := versions.Compress(strings.NewReader(fmt.Sprintf("game%dx, one", taken)))
				_, err := c.Catalogue.HandIn(catalogue.Sender{Key: fmt.Sprintf("%16d", team), Host: fmt.Sprint(host)}, bytes.NewReader(file))
				if refusal.Is(err, code) {
					return
				}
				c.must(err)
				time.Sleep(gap)
			}
		})
		return taken
	}
	for want, got := range map[int]int{
		catalogue.GamesPerTeam:      untilRefused(t, protocol.OverLimit, 0, func(i int) (int, int) { return 0, i }),
		catalogue.WaitingPerAddress: untilRefused(t, protocol.OverLimit, catalogue.UploadGap, func(i int) (int, int) { return i, 0 }),
		catalogue.MostWaiting:       untilRefused(t, protocol.OverLimit, 0, func(i int) (int, int) { return i, i }),
	} {
		if got != want {
			t.Errorf("%d were taken, want %d", got, want)
		}
	}
	if got := untilRefused(t, protocol.TooFast, 0, func(i int) (int, int) { return i, 0 }); got != catalogue.UploadBurst {
		t.Errorf("%d were taken at once", got)
	}
}

func TestUploadsThatStallCannotShutOutOtherAddresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t)
		stalled, hangUp := io.Pipe()
		defer hangUp.CloseWithError(errors.New("gone"))
		from := catalogue.Sender{Key: strings.Repeat("k", 16), Host: "slow"}
		for range catalogue.UploadsPerAddress {
			go func() { _, _ = c.Catalogue.HandIn(from, stalled) }()
		}
		synctest.Wait()
		if _, err := c.Catalogue.HandIn(from, stalled); !refusal.Is(err, protocol.TooFast) {
			t.Errorf("got %v", err)
		}
		c.handIn("pong, one")
	})
}

func TestTheFolderIsFollowed(t *testing.T) {
	c := newClass(t)
	files := fstest.MapFS{"a.wasm": {Data: []byte("pong, one")}, "b.WASM": {Data: []byte("essay")}, "._a.wasm": {}, "notes.txt": {}}
	folder := c.Catalogue.Folder(files)
	scanTwice := func() { folder.Scan(t.Context()); folder.Scan(t.Context()) }
	folder.Scan(t.Context())
	c.offers("pong: one")
	if entries := c.Catalogue.Entries(); len(entries) != 2 || !strings.Contains(entries[1].Unreadable, "not a packed game") {
		t.Fatalf("got %+v", entries)
	}
	files["a.wasm"].Data, files["b.WASM"].Data = []byte("half"), []byte("pong, another")
	folder.Scan(t.Context())
	c.offers("pong: one") // both may still be being copied
	files["a.wasm"].Data = []byte("pong, second")
	scanTwice()
	c.offers("pong: second", "pong2: another")
	if handedIn := c.handIn("pong, red's"); handedIn.Game != "pong3" {
		t.Errorf("got %+v", handedIn)
	}

	c.must(c.Catalogue.Withdraw("pong2"))
	c.restart()
	folder = c.Catalogue.Folder(files)
	scanTwice()
	if c.offers("pong: second"); c.loads > 0 {
		t.Errorf("%d unchanged files were loaded", c.loads)
	}
	delete(files, "a.wasm")
	scanTwice()
	c.offers()
	c.Catalogue.Folder(nil).Scan(t.Context())
	if entries := c.Catalogue.Entries(); len(entries) != 1 || entries[0].Name != "pong3" {
		t.Errorf("with no folder: %+v", entries)
	}
}
