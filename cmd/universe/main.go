// Command universe is the server: it registers players, enforces rules and relays messages.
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
	launch.Universe(launch.Offer(dungeon.Game), launch.Offer(ludo.Game), launch.Offer(war.Game), launch.Offer(relay.Game), launch.Offer(stopwatch.Game))
}
