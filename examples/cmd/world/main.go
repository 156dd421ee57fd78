// Command world plays the example games.
package main

import (
	"github.com/universe/universe/examples/cycles"
	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/launch"
)

func main() { launch.World(launch.Offer(tictactoe.Game), launch.Offer(cycles.Game)) }
