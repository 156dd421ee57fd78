package universe

import "github.com/universe/universe/internal/engine/match"

// These let tests start near a limit that would take too long to reach honestly.

func (u *Universe) PretendAllPlayersRegistered() { u.lastPlayer.Store(mostPlayers) }

func (u *Universe) PretendAllConnectionsTaken() (undo func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	connected := u.worlds
	u.worlds = make(map[*world]bool, mostConnections)
	for range mostConnections {
		u.worlds[new(world)] = true
	}
	return func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.worlds = connected
	}
}

func (u *Universe) PretendRecordIsFull(name string) error {
	return u.at(name, func(t *table) error {
		t.recordSize = match.LargestRecord
		return nil
	})
}

// StatedLimits are the numbers that docs/limits.md must give, by its names for them.
var StatedLimits = map[string]int{
	"Nesting of a message":        deepestNesting,
	"Messages from a world":       DefaultMaxRate,
	"Time to register":            int(timeToRegister.Seconds()),
	"Connections":                 mostConnections,
	"Connections from an address": connectionsPerAddress,
	"Players":                     mostPlayers,
	"Tables of a player":          tablesPerPlayer,
	"Worlds at a table":           worldsPerTable,
	"A player's name":             longestName,
	"A table's name":              longestTableName,
	"A line of chat":              longestChat,
	"A record":                    match.LargestRecord >> 20,
	"A record sent by `fetch`":    largestFetch >> 20,
	"Waiting for a world":         queuedMessages,
	"One call of a game's code":   int(hungAfter.Seconds()),
}
