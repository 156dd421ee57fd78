package tiles

import (
	"strings"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// Figure is one thing on the map, with its picture for each tileset.
type Figure struct {
	Name, About string
	// Box and letter are two cells wide, so that tiles look square. No two things differ
	// by colour alone.
	Box, Letter string
	Colour      game.Colour
	// Solid figures are filled boxes, and the rest are drawn on the floor.
	Solid  bool
	Sprite sprites.Sprite
	// Badge is written on the sprite, for what a picture cannot say.
	Badge string
	Dim   bool
	Tint  tint
}

// Text returns the figure's two cells.
func (f Figure) Text(letters bool) string {
	if letters {
		return f.Letter
	}
	return f.Box
}

// Grounds has the figure of each kind of tile.
var Grounds = map[terrain.Tile]Figure{
	terrain.Nothing: {Name: "unexplored", Box: "  ", Letter: "  "},
	terrain.Wall:    {Name: "wall", Box: "░░", Letter: "##", Colour: game.Blue, Solid: true, Sprite: sprites.Wall},
	terrain.Floor:   {Name: "floor", Box: "· ", Letter: ". ", Colour: game.Grey, Sprite: sprites.Floor},
	terrain.Hallway: {Name: "hallway", Box: "· ", Letter: ", ", Colour: game.Orange, Sprite: sprites.Hallway,
		About: "A pack cannot flank you here."},
	terrain.Scorched: {Name: "scorched floor", Box: "~ ", Letter: ": ", Colour: game.Magenta, Sprite: sprites.Scorched,
		About: "This room has traps. You notice them from two tiles away."},
	terrain.Pillar: {Name: "pillar", Box: "()", Letter: "()", Colour: game.Blue, Solid: true, Sprite: sprites.Pillar,
		About: "It stops sight and arrows."},
	terrain.Rubble: {Name: "rubble", Box: "▄▖", Letter: "%%", Colour: game.Blue, Sprite: sprites.Rubble,
		About: "You cannot cross it, but sight and arrows can."},
	terrain.Door: {Name: "door", Box: "++", Letter: "++", Colour: game.Orange, Solid: true, Sprite: sprites.Door,
		About: "Walk in to open it. Monsters cannot."},
	terrain.OpenDoor: {Name: "doorway", Box: "::", Letter: "' ", Colour: game.Orange, Sprite: sprites.OpenDoor,
		About: "A pack cannot flank you here."},
	terrain.LockedDoor: {Name: "locked door", Box: "==", Letter: "==", Colour: game.Cyan, Solid: true, Sprite: sprites.LockedDoor,
		About: "Walk in with a key. There is a weapon or armour inside."},
	terrain.Stairs: {Name: "stairs", Box: ">>", Letter: ">>", Colour: game.White, Solid: true, Sprite: sprites.Stairs,
		About: "Step on them to go down."},
	terrain.Spikes: {Name: "spike trap", Box: "^^", Letter: "^^", Colour: game.Magenta, Solid: true, Sprite: sprites.Spikes,
		About: "It takes 2 health."},
	terrain.Alarm: {Name: "alarm trap", Box: "^!", Letter: "^!", Colour: game.Magenta, Solid: true, Sprite: sprites.Alarm,
		About: "It opens the doors nearby and calls the monsters."},
	terrain.Portal: {Name: "portal trap", Box: "^?", Letter: "^?", Colour: game.Magenta, Solid: true, Sprite: sprites.Portal,
		About: "It throws you back to the start of the wing."},
	terrain.Gate: {Name: "vault gate", Box: "╫╫", Letter: "||", Colour: game.Yellow, Solid: true, Sprite: sprites.Gate,
		About: "Two heroes on its plates open it. One can push twice to force it, which wakes its sentries."},
	terrain.Plate: {Name: "plate", Box: "▄▄", Letter: "__", Colour: game.Yellow, Sprite: sprites.Plate,
		About: "With a hero on each plate, the vault opens."},
	terrain.Grass: {Name: "tall grass", Box: `""`, Letter: `""`, Colour: game.Green, Sprite: sprites.Grass,
		About: "You can walk through it, but sight and arrows cannot."},
	terrain.Lava: {Name: "lava", Box: "≈≈", Letter: "~=", Colour: game.Orange, Solid: true, Sprite: sprites.Lava,
		About: "You cannot cross it, but sight and arrows can."},
}

// The figures of everything but the ground.
var (
	SealedStairs = Figure{Name: "sealed stairs", Box: ">|", Letter: ">|", Colour: game.Grey, Solid: true, Sprite: sprites.SealedStairs,
		About: "The goal opens them. On the last level, the guardian rises here."}
	Loot   = Figure{Name: "loot", Box: "$$", Letter: "$ ", Colour: game.Yellow, Solid: true, Sprite: sprites.Loot}
	Mark   = Figure{Name: "mark", Box: "**", Letter: "**", Colour: game.Cyan, Solid: true, Sprite: sprites.Mark}
	Threat = Figure{Name: "threat", Box: threatGlyph, Letter: "xx", Colour: game.Red}
	You    = Figure{Name: "you", Box: "@@", Letter: "@ ", Colour: game.Green, Solid: true, Sprite: sprites.You}

	Items = map[catalogue.Item]Figure{
		catalogue.Key:    {Name: "key", Box: "o¬", Letter: "o-", Colour: game.Cyan, Sprite: sprites.Key},
		catalogue.Chest:  {Name: "chest", Box: "[]", Letter: "[]", Colour: game.Yellow, Solid: true, Sprite: sprites.Chest},
		catalogue.Potion: {Name: "potion", Box: "♥ ", Letter: "! ", Colour: game.Cyan, Sprite: sprites.Potion},
		catalogue.Weapon: {Name: "weapon", Box: "+─", Letter: "+-", Colour: game.Cyan, Sprite: sprites.Weapon},
		catalogue.Armour: {Name: "armour", Box: "{}", Letter: "{}", Colour: game.Cyan, Sprite: sprites.Armour},
		catalogue.Bomb:   {Name: "bomb", Box: "●'", Letter: "o*", Colour: game.Magenta, Sprite: sprites.Bomb},
		catalogue.Blink:  {Name: "blink", Box: "«»", Letter: "<>", Colour: game.Magenta, Sprite: sprites.Blink},
		catalogue.Horn:   {Name: "horn", Box: "=◄", Letter: "=<", Colour: game.Magenta, Sprite: sprites.Horn},
		catalogue.Bait:   {Name: "bait", Box: "∞<", Letter: "&<", Colour: game.Magenta, Sprite: sprites.Bait},
	}

	MonsterSprites = map[catalogue.Monster]sprites.Sprite{
		catalogue.Rat: sprites.Rat, catalogue.Goblin: sprites.Goblin, catalogue.Jackal: sprites.Jackal,
		catalogue.Archer: sprites.Archer, catalogue.Thief: sprites.Thief, catalogue.Ogre: sprites.Ogre,
		catalogue.Guardian: sprites.Guardian,
	}
)

// Legend explains the default tileset.
func Legend() []game.Symbol {
	var legend []game.Symbol
	add := func(f Figure, meaning string) {
		legend = append(legend, game.Symbol{Glyph: f.Box, Style: BoxStyle(f), Meaning: meaning})
	}
	add(You, "you")
	add(Figure{Box: "An", Colour: game.Green}, "another hero, by initials; †† has fallen")
	add(Figure{Box: "M!", Colour: game.Red, Solid: true}, "a monster: ! hunts you, ' hunts a friend, z sleeps")
	add(Figure{Box: "M*", Colour: game.Orange, Solid: true}, "exposed: it cannot dodge or counter you")
	for _, kind := range catalogue.Monsters[1:] {
		breed := kind.Breed()
		add(Figure{Box: breed.Letter + " ", Colour: game.Red, Solid: true}, breed.Name+": "+breed.Habit)
	}
	add(Figure{Box: threatGlyph, Colour: game.Red}, "a blow is about to land here")
	add(Loot, "loot")
	add(Items[catalogue.Chest], "a chest, with a share for each hero")
	add(Items[catalogue.Key], "a key, which belongs to the team")
	add(Items[catalogue.Potion], "a potion")
	add(Items[catalogue.Weapon], "a better weapon")
	add(Items[catalogue.Armour], "better armour")
	for _, tool := range catalogue.Tools {
		add(Items[tool], string(tool)+": "+tool.Use())
	}
	add(Mark, "a spot that a hero has marked")
	for _, tile := range []terrain.Tile{
		terrain.Wall, terrain.Pillar, terrain.Rubble, terrain.Door, terrain.LockedDoor, terrain.Stairs,
		terrain.Scorched, terrain.Spikes, terrain.Alarm, terrain.Portal, terrain.Gate, terrain.Plate, terrain.Grass, terrain.Lava,
	} {
		f := Grounds[tile]
		add(f, strings.TrimSuffix(f.Name+": "+f.About, ": "))
	}
	add(SealedStairs, "stairs that are still sealed")
	return legend
}

// threatGlyph is on the tiles that an announced blow will reach.
const threatGlyph = "××"
