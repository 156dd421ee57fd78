package terrain

// Tile is what the ground is at one point. Its value is its character in a view.
type Tile byte

// The tiles.
const (
	// Nothing lies outside the map, and stands for what nobody has seen.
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
)

// Traps lists the kinds of trap.
var Traps = [...]Tile{Spikes, Alarm, Portal}

// IsTrap reports whether stepping here springs something.
func (t Tile) IsTrap() bool { return t == Spikes || t == Alarm || t == Portal }

// IsClear reports whether anybody, a monster too, can step here with nothing happening.
func (t Tile) IsClear() bool { return t == Floor || t == Hallway || t == Scorched || t == OpenDoor }

// IsSolid reports whether nobody can ever stand here.
func (t Tile) IsSolid() bool { return t == Nothing || t == Wall || t == Pillar || t == Rubble }

// IsOpaque reports whether the tile stops sight and arrows.
func (t Tile) IsOpaque() bool {
	return t == Nothing || t == Wall || t == Pillar || t == Door || t == LockedDoor
}

// IsNarrow reports whether whoever stands here cannot be flanked.
func (t Tile) IsNarrow() bool { return t == Hallway || t == OpenDoor }
