package universe

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

// Every limit is well above what a class brings, even from behind one address.
// docs/limits.md lists them, and a test holds that page to these numbers.
const (
	// DefaultMaxRate is the usual [Config.MaxRate]. Twice as many may come at once.
	DefaultMaxRate = 100

	timeToRegister        = 10 * time.Second
	mostConnections       = 20_000
	connectionsPerAddress = 1000
	mostPlayers           = 1_000_000
	tablesPerPlayer       = 100
	worldsPerTable        = 500
	deepestNesting        = 100
	longestName           = 30
	longestTableName      = 40
	longestChat           = 300
	// bytesPerMessage is how large a world's messages may be on average, at its full rate.
	bytesPerMessage = 2 << 10
	largestFetch    = 32 << 20

	// A world with this much waiting for it has stopped reading, and is dropped.
	queuedMessages = 4096
	queuedBytes    = 16 << 20

	// parcelsAhead is how far a table may run ahead of the disk.
	parcelsAhead = 256
	// listedTables is how many of other people's tables the lobby shows.
	listedTables = 100

	hungAfter        = 10 * time.Second
	unloadAfter      = 30 * time.Second
	retryAfter       = time.Second
	shutdownPatience = 2 * time.Second
)

// allowance is how fast one world may do things.
type allowance struct {
	messages, bytes *rate.Limiter
	chat            *rate.Limiter
	// chores cost the universe much more than a move: opening a table, fetching a record.
	chores *rate.Limiter
}

func newAllowance(maxRate int) allowance {
	if maxRate <= 0 {
		return unlimited
	}
	return allowance{
		messages: rate.NewLimiter(rate.Limit(maxRate), 2*maxRate),
		bytes:    rate.NewLimiter(rate.Limit(maxRate*bytesPerMessage), 2<<20),
		chat:     rate.NewLimiter(2, 20),
		chores:   rate.NewLimiter(1, 60),
	}
}

var (
	noLimit   = rate.NewLimiter(rate.Inf, 0)
	unlimited = allowance{noLimit, noLimit, noLimit, noLimit}
)

// takes reports whether one more message of a size is within the allowance.
func (a allowance) takes(size int) bool {
	now := time.Now()
	return a.messages.AllowN(now, 1) && a.bytes.AllowN(now, size)
}

// isLocal reports whether an address is this machine's: a load test, or a reverse
// proxy with everybody behind it.
func isLocal(address string) bool {
	ip, err := netip.ParseAddr(address)
	return err != nil || ip.IsLoopback()
}

// nesting returns how deeply a JSON text's lists and objects nest.
func nesting(text []byte) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
