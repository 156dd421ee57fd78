package terrain

// Tile is what the ground is at one point. Its value is its character in a view.
type Tile byte

// The tiles.
const (
	// Nothing is the tile outside the map, and also any tile that nobody has seen.
	Nothing Tile = ' '
	Wall    Tile = '#'
	Pillar  Tile = 'O'
	Rubble  Tile = '%'
	Floor   Tile = '.'
	Hallway Tile = ','
	// Scorched is the floor of a trap room, and the look of a trap that is not noticed.
	Scorched   Tile = ':'
	Door       Tile = '+'
	OpenDoor   Tile = '/'
	LockedDoor Tile = '='
	Stairs     Tile = '>'
	Spikes     Tile = '^'
	Alarm      Tile = '!'
	Portal     Tile = '*'
	// Gate closes a vault, until both of its plates are stood on.
	Gate  Tile = '|'
	Plate Tile = '_'
	Grass Tile = ';'
	Lava  Tile = '~'
)

// Traps lists the kinds of trap.
var Traps = [...]Tile{Spikes, Alarm, Portal}

type trait uint8

const (
	trap trait = 1 << iota
	plain
	solid
	opaque
	narrow
)

// traits is a table because sight and searches ask about millions of tiles.
var traits = [256]trait{
	Nothing: solid | opaque, Wall: solid | opaque, Pillar: solid | opaque, Rubble: solid,
	Floor: plain, Scorched: plain, Hallway: plain | narrow, OpenDoor: plain | narrow,
	Door: opaque, LockedDoor: opaque, Spikes: trap, Alarm: trap, Portal: trap,
	Gate: solid | opaque, Plate: plain, Grass: plain | opaque, Lava: solid,
}

// IsTrap reports whether the tile is a trap.
func (t Tile) IsTrap() bool { return traits[t]&trap != 0 }

// IsClear reports whether anybody, a monster too, can step here with nothing happening.
func (t Tile) IsClear() bool { return traits[t]&plain != 0 }

// IsSolid reports whether nobody can step here.
func (t Tile) IsSolid() bool { return traits[t]&solid != 0 }

// IsOpaque reports whether the tile stops sight and arrows.
func (t Tile) IsOpaque() bool { return traits[t]&opaque != 0 }

// IsNarrow reports whether whoever stands here cannot be flanked.
func (t Tile) IsNarrow() bool { return traits[t]&narrow != 0 }
