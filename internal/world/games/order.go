package games

import "github.com/universe/universe/internal/engine/runner"

// Order asks for one version of a packed game. Its functions are called on the loop's goroutine.
type Order struct {
	Name, Digest string
	// Progress hears how many bytes have arrived, if the file has to be fetched.
	Progress func(done, total int64)
	Done     func(*runner.Game, error)
}

// Getter starts on an order. Once that is cancelled, none of its functions is called.
type Getter func(Order) (cancel func())
