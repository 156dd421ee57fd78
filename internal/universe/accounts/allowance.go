package accounts

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

const (
	// BytesPerMessage is how large a world's messages may be on average, at its full rate.
	BytesPerMessage = 2 << 10
	// NewPlayersAtOnce may register from one address, and then one a second. The universe's own
	// machine, where bots and reverse proxies run, may bring newLocalPlayersAtOnce.
	NewPlayersAtOnce      = 300
	newLocalPlayersAtOnce = 1000
	// largestDownload is how many bytes of files a player may have at once.
	largestDownload     = 64 << 20
	longestRegistration = 5 * time.Second
)

// Allowance is how fast a world may do things. It belongs to the player, so connecting again
// does not renew it. The zero value has no limits.
type Allowance struct {
	messages, bytes, requests, downloads *rate.Limiter
	// free is how many short messages a new connection may still send whatever is left. A player
	// who has just sent too much can then return to their seat and give it up.
	free int
	// volume counts bytes too, but over hours. It limits what a player can add to the disk.
	volume Quota
	Chat   Quota
	// Costly is for requests that cost much more than a move: opening or loading a table,
	// fetching a record.
	Costly Quota
}

// Quota limits something that a person could get more of by registering many names.
//
// The players at one address therefore share a limit too. But a whole class may have one
// address, so each player is assured of a little that no neighbour can use up.
type Quota struct{ own, assured, shared *rate.Limiter }

// Allow takes one from the quota, if it is there.
func (q Quota) Allow() bool { return q.allow(time.Now(), 1) }

func (q Quota) allow(now time.Time, n int) bool {
	return q.own == nil || q.own.AllowN(now, n) && (q.assured.AllowN(now, n) || q.shared.AllowN(now, n))
}

// NewAllowance is for a world that has not registered. It allows so many messages a second,
// and twice as many at once. Zero is no limit.
func NewAllowance(maxRate int) Allowance {
	if maxRate <= 0 {
		return Allowance{}
	}
	return Allowance{
		messages: rate.NewLimiter(rate.Limit(maxRate), 2*maxRate),
		bytes:    rate.NewLimiter(rate.Limit(maxRate*BytesPerMessage), 2<<20),
	}
}

func newPlayerAllowance(maxRate int) Allowance {
	a := NewAllowance(maxRate)
	a.free = 2
	a.requests = rate.NewLimiter(5, 100)
	a.downloads = rate.NewLimiter(4<<20, largestDownload)
	a.volume = Quota{own: volumeLimiter(maxRate, 8<<10, 32<<20), assured: volumeLimiter(maxRate, 4<<10, 64<<10)}
	a.Chat = Quota{own: rate.NewLimiter(2, 20), assured: rate.NewLimiter(0.1, 2)}
	a.Costly = Quota{own: rate.NewLimiter(1, 60), assured: rate.NewLimiter(0.1, 2)}
	return a
}

// addressAllowance is what the players at one address share.
type addressAllowance struct{ newPlayers, volume, chat, costly *rate.Limiter }

func newAddressAllowance(maxRate int, host string) addressAllowance {
	atOnce := NewPlayersAtOnce
	if IsLocal(host) {
		atOnce = newLocalPlayersAtOnce
	}
	return addressAllowance{
		newPlayers: rate.NewLimiter(1, atOnce), volume: volumeLimiter(maxRate, 64<<10, 32<<20),
		chat: rate.NewLimiter(10, 120), costly: rate.NewLimiter(2, 120),
	}
}

// volumeLimiter takes the bytes a second at 100 messages a second, and raises them for a higher maxRate.
func volumeLimiter(maxRate, perSecond, atOnce int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond)*max(1, rate.Limit(maxRate)/100), atOnce)
}

// IsLocal reports whether an address is this machine's: a load test, or a reverse
// proxy with everybody behind it.
func IsLocal(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err != nil || ip.IsLoopback()
}

// Message refuses a message of some size if it is over the allowance. Only the
// connection's reader may call it.
func (a *Allowance) Message(size int) error {
	if a.messages == nil {
		return nil
	}
	if a.free > 0 && size <= BytesPerMessage {
		a.free--
		return nil
	}
	switch now := time.Now(); {
	case !a.messages.AllowN(now, 1) || !a.bytes.AllowN(now, size):
		return refusal.New(protocol.TooFast, "slow down: the limit is %d messages a second, or %d KiB", int(a.messages.Limit()), int(a.bytes.Limit())>>10)
	case !a.volume.allow(now, size):
		return refusal.New(protocol.TooFast, "you, or others at your address, have sent a great deal; keep below %d KiB a second, or ask the teacher to raise --max-rate",
			int(a.volume.assured.Limit())>>10)
	}
	return nil
}

// Request refuses a player who connects, joins or asks for the lobby too often.
func (a *Allowance) Request() error {
	if a.requests == nil || a.requests.Allow() {
		return nil
	}
	return refusal.New(protocol.TooFast, "you are connecting, joining or asking for the lobby too often; wait a moment")
}

// ChargeReading makes a request that has read many stored tables count as several.
func (a *Allowance) ChargeReading(tables int) {
	const tablesPerRequest = 25
	if a.requests != nil {
		a.requests.ReserveN(time.Now(), min(tables/tablesPerRequest, a.requests.Burst()))
	}
}

// AwaitDownload waits until a player may be sent so many more bytes of a file.
func (a *Allowance) AwaitDownload(size int64) {
	if a.downloads != nil {
		time.Sleep(a.downloads.ReserveN(time.Now(), int(min(size, largestDownload))).Delay())
	}
}

// allowances has those of the players and addresses that were seen lately.
type allowances struct {
	maxRate   int
	players   recent[int64, Allowance]
	addresses recent[string, addressAllowance]
}

func (all *allowances) ofAddress(host string) addressAllowance {
	return all.addresses.get(host, func() addressAllowance { return newAddressAllowance(all.maxRate, host) })
}

// Allowance returns what is left of a player's allowance, for use from an address.
func (a *Accounts) Allowance(player int64, host string) *Allowance {
	all := &a.allowances
	if all.maxRate <= 0 {
		return new(Allowance)
	}
	own, shared := all.players.get(player, func() Allowance { return newPlayerAllowance(all.maxRate) }), all.ofAddress(host)
	own.volume.shared, own.Chat.shared, own.Costly.shared = shared.volume, shared.chat, shared.costly
	return &own
}

// awaitRegistration waits until an address may bring another new player. Waiting in turn,
// unlike refusing, lets a latecomer in beside a program that registers one name after another.
func (a *Accounts) awaitRegistration(host string) error {
	if a.allowances.maxRate <= 0 {
		return nil
	}
	turn := a.allowances.ofAddress(host).newPlayers.Reserve()
	if turn.Delay() > longestRegistration {
		turn.Cancel()
		return refusal.New(protocol.TooFast, "too many new players have come from your address; wait a few seconds and try again")
	}
	select {
	case <-time.After(turn.Delay()):
	case <-a.closing:
	}
	return nil
}

// forgetAfter is longer than any allowance takes to fill up again.
const forgetAfter = 2 * time.Hour

// recent is a map that forgets the keys that nobody has asked for lately.
type recent[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*recentEntry[V]
	swept   time.Time
}

type recentEntry[V any] struct {
	value V
	asked time.Time
}

func (r *recent[K, V]) get(key K, fresh func() V) V {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if r.entries == nil {
		r.entries = map[K]*recentEntry[V]{}
	}
	if r.entries[key] == nil {
		r.entries[key] = &recentEntry[V]{value: fresh()}
	}
	r.entries[key].asked = now
	if now.Sub(r.swept) > forgetAfter {
		maps.DeleteFunc(r.entries, func(_ K, e *recentEntry[V]) bool { return now.Sub(e.asked) > forgetAfter })
		r.swept = now
	}
	return r.entries[key].value
}
