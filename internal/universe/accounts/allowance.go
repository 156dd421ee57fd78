package accounts

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// BytesPerMessage is how large a world's messages may be on average, at its full rate.
const BytesPerMessage = 2 << 10

// Allowance is how fast one world may do things.
type Allowance struct {
	messages, bytes *rate.Limiter
	Chat            *rate.Limiter
	// Costly is for requests that cost much more than a move: opening a table, fetching a record.
	Costly *rate.Limiter
}

// NewAllowance allows so many messages a second, and twice as many at once. Zero is no limit.
func NewAllowance(maxRate int) Allowance {
	if maxRate <= 0 {
		return Allowance{noLimit, noLimit, noLimit, noLimit}
	}
	return Allowance{
		messages: rate.NewLimiter(rate.Limit(maxRate), 2*maxRate),
		bytes:    rate.NewLimiter(rate.Limit(maxRate*BytesPerMessage), 2<<20),
		Chat:     rate.NewLimiter(2, 20),
		Costly:   rate.NewLimiter(1, 60),
	}
}

var noLimit = rate.NewLimiter(rate.Inf, 0)

// Message refuses a message of some size if it is over the allowance.
func (a Allowance) Message(size int) error {
	if now := time.Now(); a.messages.AllowN(now, 1) && a.bytes.AllowN(now, size) {
		return nil
	}
	return refusal.New(protocol.TooFast, "slow down: the limit is %d messages a second, or %d KiB", int(a.messages.Limit()), int(a.bytes.Limit())>>10)
}
