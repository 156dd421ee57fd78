package catalogue

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Limits on handing in. Anybody can make a new team, so an address has limits too. A whole
// class may share one address.
const (
	GamesPerTeam = 5
	// WaitingPerAddress and MostWaiting count the games that the teacher has not accepted.
	WaitingPerAddress = 40
	MostWaiting       = 100
	// UploadsPerAddress and MostUploads count those being received or checked at one time.
	UploadsPerAddress = 16
	MostUploads       = 24
	// An address may hand in UploadBurst games at once, and then one each UploadGap.
	UploadBurst = 40
	UploadGap   = 10 * time.Second

	shortestKey   = 16
	longestSender = 30
)

// Sender says who hands a game in.
type Sender struct {
	// Key is the team's secret. Name is only for the teacher to read.
	Key, Name string
	Host      string
}

// HandIn reads a compressed packed file, checks it, and keeps it for the teacher to accept. It
// replaces any waiting version of the same team's game with the same name. An error is a
// [protocol.Refused].
func (c *Catalogue) HandIn(from Sender, upload io.Reader) (receipt protocol.Receipt, err error) {
	if len(from.Key) < shortestKey {
		return receipt, refusal.New(protocol.BadMessage, "a team's key has at least %d characters", shortestKey)
	}
	if err := c.uploads.begin(from.Host); err != nil {
		return receipt, err
	}
	defer c.uploads.end(from.Host)
	compressed, err := io.ReadAll(io.LimitReader(upload, versions.LargestCompressed+1))
	if err != nil {
		return receipt, refusal.New(protocol.BadMessage, "the file did not arrive whole (%v); send it again", err)
	} else if len(compressed) > versions.LargestCompressed {
		return receipt, refusal.From(versions.ErrTooLarge, protocol.OverLimit)
	}
	declared, v, err := c.inspect(compressed)
	if err != nil {
		c.config.Log.Info("a game was refused", "address", from.Host, "error", err)
		return receipt, err
	}
	v.Sender, v.Address = cmp.Or(shorten(from.Name, longestSender), "somebody"), from.Host
	team := fmt.Sprintf("%x", sha256.Sum256([]byte(from.Key)))
	err = c.change(&store.GameFile{Digest: v.Digest, Compressed: compressed}, func(all []store.Game) (store.Game, error) {
		g := store.Game{Name: c.freeName(all, declared), Declared: declared, Team: team}
		if own := slices.IndexFunc(all, func(g store.Game) bool { return g.Team == team && g.Declared == declared }); own >= 0 {
			g = all[own]
		}
		receipt = protocol.Receipt{Game: g.Name, Digest: v.Digest, Problem: v.Problem, Offered: g.Offered != nil && g.Offered.Digest == v.Digest}
		if g.Waiting = v; receipt.Offered {
			g.Waiting = nil
		}
		return g, checkRoom(all, g)
	})
	if err == nil {
		c.config.Log.Info("a game was handed in", "game", receipt.Game, "sender", v.Sender, "address", from.Host, "problem", v.Problem)
	}
	return receipt, err
}

// checkRoom refuses a game that would pass a limit, given the others.
func checkRoom(all []store.Game, g store.Game) error {
	var ofTeam, waiting, waitingHere int
	for _, other := range all {
		if other.Name == g.Name || g.Waiting == nil {
			continue
		}
		if other.Team == g.Team {
			ofTeam++
		}
		if other.Waiting != nil {
			if waiting++; other.Waiting.Address == g.Waiting.Address {
				waitingHere++
			}
		}
	}
	const advice = "ask the teacher to accept or discard some"
	switch {
	case ofTeam >= GamesPerTeam:
		return refusal.New(protocol.OverLimit, "your team has its limit of %d games; use the name of one of them, or ask the teacher to discard one", GamesPerTeam)
	case waitingHere >= WaitingPerAddress:
		return refusal.New(protocol.OverLimit, "your address has its limit of %d games waiting; %s", WaitingPerAddress, advice)
	case waiting >= MostWaiting:
		return refusal.New(protocol.OverLimit, "the universe has its limit of %d games waiting; %s", MostWaiting, advice)
	}
	return nil
}

// uploads limits how many files arrive at once, and how often. Each costs seconds of a core.
type uploads struct {
	mu     sync.Mutex
	active int
	hosts  map[string]*uploader
}

type uploader struct {
	active int
	rate   *rate.Limiter
}

func (u *uploads) begin(host string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	known := map[string]*uploader{host: {rate: rate.NewLimiter(rate.Every(UploadGap), UploadBurst)}}
	for name, from := range u.hosts {
		if from.active > 0 || from.rate.Tokens() < UploadBurst { // the others have nothing to remember
			known[name] = from
		}
	}
	u.hosts = known
	switch from := known[host]; {
	case u.active >= MostUploads || from.active >= UploadsPerAddress:
		return refusal.New(protocol.TooFast, "the universe is busy checking other games; try again in a minute")
	case !from.rate.Allow():
		return refusal.New(protocol.TooFast, "your address is handing in games too fast; wait %v", UploadGap)
	default:
		from.active++
		u.active++
		return nil
	}
}

func (u *uploads) end(host string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.hosts[host].active--
	u.active--
}
