package generate

import "github.com/universe/universe/dungeon/internal/catalogue"

// band is a group of monsters that are placed in one room.
type band []catalogue.Monster

var (
	rat      = band{catalogue.Rat}
	rats     = band{catalogue.Rat, catalogue.Rat}
	goblin   = band{catalogue.Goblin}
	archer   = band{catalogue.Archer}
	thief    = band{catalogue.Thief}
	ogre     = band{catalogue.Ogre}
	pack     = band{catalogue.Jackal, catalogue.Jackal, catalogue.Jackal}
	bigPack  = band{catalogue.Jackal, catalogue.Jackal, catalogue.Jackal, catalogue.Jackal}
	patrol   = band{catalogue.Goblin, catalogue.Archer}
	warParty = band{catalogue.Ogre, catalogue.Archer, catalogue.Goblin}
)

// bands lists the groups of monsters for each level, in the order that they are placed. A
// level brings only one or two new kinds, so that players can learn each. Deeper levels use
// the last list.
var bands = [][]band{
	{goblin, rats, pack, rat, archer, goblin, rat},
	{patrol, pack, thief, rats, ogre, goblin, archer},
	{ogre, patrol, bigPack, thief, patrol, rats, goblin},
	{warParty, bigPack, patrol, thief, ogre, pack, goblin},
	{warParty, bigPack, patrol, thief, warParty, pack, patrol},
}

// placeMonsters puts a band in each room except the hero's, until there are enough monsters.
func (f *furnisher) placeMonsters(count int) {
	rooms, list := f.except(f.start), bands[min(f.level, len(bands))-1]
	for turn := 0; count > 0; turn++ {
		s := withSpace(rooms, turn)
		if s == nil {
			return
		}
		members := list[turn%len(list)]
		s.sortFrom(pick(s.free, f.r))
		for _, kind := range members[:min(len(members), count, len(s.free))] {
			f.contents.Monsters = append(f.contents.Monsters, Monster{kind, s.take()})
			count--
		}
	}
}
