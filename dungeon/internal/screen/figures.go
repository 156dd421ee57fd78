package screen

import (
	"strings"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

var (
	plain   = game.Style{}
	strong  = game.Style{Bold: true}
	quiet   = game.Style{FG: game.Grey}
	faint   = game.Style{FG: game.Grey, Dim: true}
	danger  = game.Style{FG: game.Red, Bold: true}
	good    = game.Style{FG: game.Green, Bold: true}
	golden  = game.Style{FG: game.Yellow, Bold: true}
	noticed = game.Style{FG: game.Cyan, Bold: true}
)

// figure is one thing on the map, with its picture for each tileset.
type figure struct {
	name, about string
	// box and letter are two cells wide, so that tiles look square. No two things differ
	// by colour alone.
	box, letter string
	colour      game.Colour
	// solid figures are filled boxes, and the rest are drawn on the floor.
	solid  bool
	sprite sprites.Sprite
	// badge is written on the sprite, for what a picture cannot say.
	badge string
	dim   bool
	tint  tint
}

func (f figure) text(letters bool) string {
	if letters {
		return f.letter
	}
	return f.box
}

var grounds = map[terrain.Tile]figure{
	terrain.Nothing: {name: "unexplored", box: "  ", letter: "  "},
	terrain.Wall:    {name: "wall", box: "░░", letter: "##", colour: game.Blue, solid: true, sprite: sprites.Wall},
	terrain.Floor:   {name: "floor", box: "· ", letter: ". ", colour: game.Grey, sprite: sprites.Floor},
	terrain.Hallway: {name: "hallway", box: "· ", letter: ", ", colour: game.Orange, sprite: sprites.Hallway,
		about: "A pack cannot flank you here."},
	terrain.Scorched: {name: "scorched floor", box: "~ ", letter: ": ", colour: game.Magenta, sprite: sprites.Scorched,
		about: "This room has traps. You notice them from two tiles away."},
	terrain.Pillar: {name: "pillar", box: "()", letter: "()", colour: game.Blue, solid: true, sprite: sprites.Pillar,
		about: "It stops sight and arrows."},
	terrain.Rubble: {name: "rubble", box: "▄▖", letter: "%%", colour: game.Blue, sprite: sprites.Rubble,
		about: "You cannot cross it, but sight and arrows can."},
	terrain.Door: {name: "door", box: "++", letter: "++", colour: game.Orange, solid: true, sprite: sprites.Door,
		about: "Walk in to open it. Monsters cannot."},
	terrain.OpenDoor: {name: "doorway", box: "::", letter: "' ", colour: game.Orange, sprite: sprites.OpenDoor,
		about: "A pack cannot flank you here."},
	terrain.LockedDoor: {name: "locked door", box: "==", letter: "==", colour: game.Cyan, solid: true, sprite: sprites.LockedDoor,
		about: "Walk in with a key. There is a weapon or armour inside."},
	terrain.Stairs: {name: "stairs", box: ">>", letter: ">>", colour: game.White, solid: true, sprite: sprites.Stairs,
		about: "Step on them to go down."},
	terrain.Spikes: {name: "spike trap", box: "^^", letter: "^^", colour: game.Magenta, solid: true, sprite: sprites.Spikes,
		about: "It takes 2 health."},
	terrain.Alarm: {name: "alarm trap", box: "^!", letter: "^!", colour: game.Magenta, solid: true, sprite: sprites.Alarm,
		about: "It opens the doors nearby and calls the monsters."},
	terrain.Portal: {name: "portal trap", box: "^?", letter: "^?", colour: game.Magenta, solid: true, sprite: sprites.Portal,
		about: "It throws you back to the start of the wing."},
	terrain.Gate: {name: "vault gate", box: "╫╫", letter: "||", colour: game.Yellow, solid: true, sprite: sprites.Gate,
		about: "Two heroes on its plates open it. One can push twice to force it, which wakes its sentries."},
	terrain.Plate: {name: "plate", box: "▄▄", letter: "__", colour: game.Yellow, sprite: sprites.Plate,
		about: "With a hero on each plate, the vault opens."},
	terrain.Grass: {name: "tall grass", box: `""`, letter: `""`, colour: game.Green, sprite: sprites.Grass,
		about: "You can walk through it, but sight and arrows cannot."},
	terrain.Lava: {name: "lava", box: "≈≈", letter: "~=", colour: game.Orange, solid: true, sprite: sprites.Lava,
		about: "You cannot cross it, but sight and arrows can."},
}

var (
	sealedStairs = figure{name: "sealed stairs", box: ">|", letter: ">|", colour: game.Grey, solid: true, sprite: sprites.SealedStairs,
		about: "The goal opens them. On the last level, the guardian rises here."}
	lootFigure = figure{name: "loot", box: "$$", letter: "$ ", colour: game.Yellow, solid: true, sprite: sprites.Loot}
	markFigure = figure{name: "mark", box: "**", letter: "**", colour: game.Cyan, solid: true, sprite: sprites.Mark}
	youFigure  = figure{name: "you", box: "@@", letter: "@ ", colour: game.Green, solid: true, sprite: sprites.You}

	items = map[catalogue.Item]figure{
		catalogue.Key:    {name: "key", box: "o¬", letter: "o-", colour: game.Cyan, sprite: sprites.Key},
		catalogue.Chest:  {name: "chest", box: "[]", letter: "[]", colour: game.Yellow, solid: true, sprite: sprites.Chest},
		catalogue.Potion: {name: "potion", box: "♥ ", letter: "! ", colour: game.Cyan, sprite: sprites.Potion},
		catalogue.Weapon: {name: "weapon", box: "+─", letter: "+-", colour: game.Cyan, sprite: sprites.Weapon},
		catalogue.Armour: {name: "armour", box: "{}", letter: "{}", colour: game.Cyan, sprite: sprites.Armour},
		catalogue.Bomb:   {name: "bomb", box: "●'", letter: "o*", colour: game.Magenta, sprite: sprites.Bomb},
		catalogue.Blink:  {name: "blink", box: "«»", letter: "<>", colour: game.Magenta, sprite: sprites.Blink},
		catalogue.Horn:   {name: "horn", box: "=◄", letter: "=<", colour: game.Magenta, sprite: sprites.Horn},
		catalogue.Bait:   {name: "bait", box: "∞<", letter: "&<", colour: game.Magenta, sprite: sprites.Bait},
	}

	monsterSprites = map[catalogue.Monster]sprites.Sprite{
		catalogue.Rat: sprites.Rat, catalogue.Goblin: sprites.Goblin, catalogue.Jackal: sprites.Jackal,
		catalogue.Archer: sprites.Archer, catalogue.Thief: sprites.Thief, catalogue.Ogre: sprites.Ogre,
		catalogue.Guardian: sprites.Guardian,
	}
)

func groundFigure(w *world, tile terrain.Tile) figure {
	if tile == terrain.Stairs && w.View.Goal.Task != wire.TakeStairs {
		return sealedStairs
	}
	f := grounds[tile]
	if wall, ok := walls[w.View.Theme]; ok && tile == terrain.Wall {
		f.box, f.tint = wall.box, wall.tint
	}
	return f
}

func itemFigure(it wire.Item) figure {
	f := items[it.Kind]
	f.dim = it.Claimed
	return f
}

// monsterFigure is a letter and a sign: ! for a monster that hunts you.
func monsterFigure(w *world, m *wire.Monster) figure {
	f := figure{name: m.Kind.Breed().Name, colour: game.Red, solid: true, sprite: sprites.Monster}
	if sprite, ok := monsterSprites[m.Kind]; ok {
		f.sprite = sprite
	}
	sign := " "
	switch {
	case m.Intent == wire.Shielded:
		sign, f.colour = ")", game.Cyan
	case m.Exposed:
		sign, f.colour = "*", game.Orange
	case m.Intent == wire.Asleep:
		sign = "z"
	case m.Intent == wire.Fleeing:
		sign = "$"
	case m.Hunts == nil:
	case w.View.You == nil || m.IsHunting(w.Seat):
		sign = "!"
	default:
		sign = "'"
	}
	f.box, f.badge = m.Kind.Breed().Letter+sign, strings.TrimSpace(sign)
	f.letter = f.box
	return f
}

// heroFigure returns a hero's figure. Only the hero that the screen follows gets the solid green box.
func heroFigure(w *world, h *wire.Hero) figure {
	letters := w.Local.initials.of[h.Seat]
	f := figure{box: letters, letter: letters, badge: letters, colour: game.Green, sprite: sprites.Friend, dim: h.Status == wire.Away}
	switch {
	case h.Health <= 0:
		f.box, f.letter, f.sprite = "††", "+x", sprites.Grave
	case h.Seat == w.Seat:
		return youFigure
	case w.View.You == nil && h.Seat == focus(w).Seat:
		f.solid, f.sprite = true, sprites.You
	}
	return f
}

// Legend explains the default tileset.
func Legend() []game.Symbol {
	var legend []game.Symbol
	add := func(f figure, meaning string) {
		legend = append(legend, game.Symbol{Glyph: f.box, Style: boxStyle(f), Meaning: meaning})
	}
	add(youFigure, "you")
	add(figure{box: "An", colour: game.Green}, "another hero, by initials; †† has fallen")
	add(figure{box: "M!", colour: game.Red, solid: true}, "a monster: ! hunts you, ' hunts a friend, z sleeps")
	add(figure{box: "M*", colour: game.Orange, solid: true}, "exposed: it cannot dodge or counter you")
	for _, kind := range catalogue.Monsters[1:] {
		breed := kind.Breed()
		add(figure{box: breed.Letter + " ", colour: game.Red, solid: true}, breed.Name+": "+breed.Habit)
	}
	add(figure{box: threatGlyph, colour: game.Red}, "a blow is about to land here")
	add(lootFigure, "loot")
	add(items[catalogue.Chest], "a chest, with a share for each hero")
	add(items[catalogue.Key], "a key, which belongs to the team")
	add(items[catalogue.Potion], "a potion")
	add(items[catalogue.Weapon], "a better weapon")
	add(items[catalogue.Armour], "better armour")
	for _, tool := range catalogue.Tools {
		add(items[tool], string(tool)+": "+tool.Use())
	}
	add(markFigure, "a spot that a hero has marked")
	for _, tile := range []terrain.Tile{
		terrain.Wall, terrain.Pillar, terrain.Rubble, terrain.Door, terrain.LockedDoor, terrain.Stairs,
		terrain.Scorched, terrain.Spikes, terrain.Alarm, terrain.Portal, terrain.Gate, terrain.Plate, terrain.Grass, terrain.Lava,
	} {
		f := grounds[tile]
		add(f, strings.TrimSuffix(f.name+": "+f.about, ": "))
	}
	add(sealedStairs, "stairs that are still sealed")
	return legend
}
