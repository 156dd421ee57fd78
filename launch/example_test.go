package launch_test

import (
	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/launch"
	"github.com/universe/universe/ludo"
)

// This is the whole main function of a server with a game of one's own, and one of ours.
func ExampleUniverse() {
	launch.Universe(launch.Offer(tictactoe.Game), launch.Offer(ludo.Game))
}

// The players' program offers the same games.
func ExampleWorld() {
	launch.World(launch.Offer(tictactoe.Game), launch.Offer(ludo.Game))
}
