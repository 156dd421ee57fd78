package anygame

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
)

// mostComputers limits the setting "computers" of a game that declares no seating.
const mostComputers = 99

// DeclaresSeating reports whether the game leaves it to the universe to begin play.
func (i *Info) DeclaresSeating() bool { return i.Seating.Most > 0 }

// UsesWaitingRoom reports whether the game's players wait in the common [WaitingRoom].
func (i *Info) UsesWaitingRoom() bool { return i.DeclaresSeating() && !i.Seating.OwnRoom }

// SeatingFor returns the seating of a table with these settings: Most fill it, and play can
// begin with Least. If the game declares no seating, both are its usual size, or 0 for any.
func (i *Info) SeatingFor(chosen game.Settings) game.Seating {
	seating := i.Seating
	seating.Most = cmp.Or(chosen.Int(settings.Players), seating.Most, i.Seats)
	if i.DeclaresSeating() {
		seating.Most = min(max(seating.Most, seating.Least), i.Seating.Most)
	}
	if !seating.HostStarts {
		seating.Least = seating.Most
	}
	return seating
}

func mustBeValidSeating(name string, seating game.Seating) {
	if seating != (game.Seating{}) && (seating.Least < 1 || seating.Most < seating.Least) {
		panic(fmt.Sprintf("game %q: the Seating needs a Least of 1 or more, and a Most that is no smaller", name))
	}
}

// withCommonSettings adds the settings that the universe understands, unless the game has its own.
func withCommonSettings(declared []game.Setting, seating game.Seating, hasComputer bool) []game.Setting {
	all := slices.Clone(declared)
	if _, own := settings.Find(all, settings.Computers); hasComputer && !own {
		all = append(all, game.Setting{
			Name: settings.Computers, Default: "0", Max: cmp.Or(seating.Most, mostComputers),
			Help: "Computer players who sit down when the table opens.",
		})
	}
	if _, own := settings.Find(all, settings.Players); seating.Least < seating.Most && !own {
		all = append(all, playersSetting(seating))
	}
	return append(all, game.Setting{
		Name: settings.Seed,
		Help: "Any text: the same seed gives the same luck, and earns no high score.",
	})
}

// playersSetting defaults to a large table if the host can start it early. Otherwise it
// defaults to the smallest that holds the computers and one person, so that few must wait.
func playersSetting(seating game.Seating) game.Setting {
	setting := game.Setting{
		Name: settings.Players, Default: strconv.Itoa(seating.Most), Min: seating.Least, Max: seating.Most,
		Help: "The game starts by itself when this many have sat down.",
	}
	if !seating.HostStarts {
		setting.Default = strconv.Itoa(seating.Least)
		setting.DefaultFrom = func(earlier game.Settings) string {
			return strconv.Itoa(min(max(earlier.Int(settings.Computers)+1, seating.Least), seating.Most))
		}
	}
	return setting
}
