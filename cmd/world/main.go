// Command world is the player's program: it draws a game, and sends a move on a key.
package main

import (
	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/examples/stopwatch"
	"github.com/universe/universe/launch"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

func main() {
	launch.World(launch.Offer(dungeon.Game), launch.Offer(ludo.Game), launch.Offer(war.Game), launch.Offer(relay.Game), launch.Offer(stopwatch.Game))
}
