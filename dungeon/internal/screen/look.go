package screen

import (
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// startLooking puts the cursor on the nearest thing of interest.
func startLooking(w *world) {
	if hero := focus(w); hero != nil {
		w.Local.cursor, w.Local.journey, w.Local.overview, w.TakesEscape = new(hero.Point), nil, false, true
		lookAtNext(w)
	}
}

func stopLooking(w *world) { w.Local.cursor, w.TakesEscape = nil, false }

// lookAtNext goes through the monsters, nearest first, then the items, and then the hero.
func lookAtNext(w *world) {
	hero := focus(w)
	if hero == nil {
		return
	}
	var sights []terrain.Point
	for _, m := range nearbyMonsters(w) {
		sights = append(sights, m.Point)
	}
	for _, it := range w.View.Items {
		if it.Distance(hero.Point) <= terrain.SightRadius && !slices.Contains(sights, it.Point) {
			sights = append(sights, it.Point)
		}
	}
	if !slices.Contains(sights, hero.Point) {
		sights = append(sights, hero.Point)
	}
	*w.Local.cursor = sights[(slices.Index(sights, *w.Local.cursor)+1)%len(sights)]
}

func lookKey(w *world, key game.Key) (wire.Move, bool) {
	at := *w.Local.cursor
	if direction, ok := wire.Direction(key); ok {
		if next := at.Add(direction); w.Local.knownMap.Bounds().Holds(next) {
			*w.Local.cursor = next
		}
		return wire.Move{}, false
	}
	if key == keyNext || key == game.KeySpace {
		lookAtNext(w)
		return wire.Move{}, false
	}
	stopLooking(w)
	switch known := w.Local.knownMap.At(at) != terrain.Nothing; {
	case known && key == game.KeyEnter:
		return startJourney(w, wire.Move{Key: wire.Travel, To: &at})
	case known && slices.Contains(wire.ToolKeys, key):
		return wire.Move{Key: key, To: &at}, holdsTool(w, key)
	case known && key == wire.Mark:
		return wire.Move{Key: wire.Mark, To: &at}, w.View.You != nil
	}
	return wire.Move{}, false
}

func lookControls(w *world) []game.Control {
	all := []game.Control{{Keys: arrows, Label: "arrows", Does: "look"}, control(keyNext, "next")}
	if w.View.You != nil {
		all = append(all, control(game.KeyEnter, "go there"), markControl)
	}
	return append(all, control(keyLook, "done"))
}

// drawExamined describes what is under the cursor.
func drawExamined(w *world, c *column) {
	v, p := &w.View, *w.Local.cursor
	hero := slices.IndexFunc(v.Heroes, func(h wire.Hero) bool { return h.Point == p })
	item := slices.IndexFunc(v.Items, func(it wire.Item) bool { return it.Point == p })
	switch m := w.View.MonsterAt(p); {
	case m != nil:
		drawOdds(w, c, m)
	case hero >= 0 && v.Heroes[hero].Seat == w.Seat && len(v.You.Tools)+len(v.You.Gifts) > 0:
		drawBelongings(v.You, c)
	case hero >= 0:
		h := &v.Heroes[hero]
		c.entry(heroFigure(w, h), h.Name, string(h.Status), quiet)
		c.paragraph(fmt.Sprintf("%d health, %d points.", h.Health, h.Score), plain)
	case item >= 0:
		f := itemFigure(v.Items[item])
		c.entry(f, f.Name, "", plain)
		c.paragraph(describeItem(v, v.Items[item]), plain)
	case slices.Contains(v.Loot, p):
		c.entry(tiles.Loot, tiles.Loot.Name, "", plain)
		c.paragraph(fmt.Sprintf("Worth %d to %d points.", catalogue.LeastLoot, catalogue.MostLoot), plain)
	default:
		f := groundFigure(w, w.Local.knownMap.At(p))
		c.entry(f, f.Name, "", plain)
		c.paragraph(f.About, plain)
	}
}

// drawBelongings says what the hero's tools and gifts do.
func drawBelongings(you *wire.You, c *column) {
	for _, tool := range you.Tools {
		c.paragraph(fmt.Sprintf("%s: %s", tool, tool.Use()), noticed)
	}
	for _, gift := range you.Gifts {
		c.paragraph(fmt.Sprintf("%s: %s.", gift, gift.Does()), plain)
	}
}

// drawOdds gives the odds of one strike, from the same numbers that the rules use.
func drawOdds(w *world, c *column, m *wire.Monster) {
	var you wire.You
	if w.View.You != nil {
		you = *w.View.You
	}
	breed, health, dodge := m.Kind.Breed(), max(m.Health, 1), m.Kind.Dodge(you.Flanked)
	counter, blow := catalogue.CounterChance, breed.Damage
	if m.Exposed {
		dodge, counter = 0, 0
	}
	if w.View.Goal.Guardian.Phase > 0 && m.Kind == catalogue.Guardian {
		blow = catalogue.AttackDamage
	}
	c.entry(monsterFigure(w, m), breed.Name, fmt.Sprintf("%d/%d", health, max(m.FullHealth, 1)), plain)
	c.paragraph(breed.Habit, quiet)
	c.pair(fmt.Sprintf("You hit %d%%", 100-dodge), fmt.Sprintf("%d to kill", (health+you.Damage()-1)/you.Damage()), plain, plain)
	c.pair(fmt.Sprintf("It counters %d%%", counter), fmt.Sprintf("-%d", catalogue.CounterDamage), plain, danger)
	c.pair("Its blow", fmt.Sprintf("-%d", blow+w.View.Fury), plain, danger)
	if m.Kind == catalogue.Archer {
		c.pair("Its arrow", fmt.Sprintf("-%d", catalogue.ArrowDamage+w.View.Fury), plain, danger)
	}
	if you.Block() > 0 {
		c.pair("Armour stops", fmt.Sprintf("%d%%", you.Block()), plain, plain)
	}
	if w.View.IsShared() {
		c.pair("Walking into it", fmt.Sprintf("-%d", catalogue.BumpDamage), plain, danger)
	} else if m.Kind != catalogue.Guardian {
		c.pair("Trampling", fmt.Sprintf("-%d, -%d pts", health*catalogue.TrampleDamage, health*catalogue.TramplePenalty), plain, danger)
	}
}

func describeItem(v *wire.View, it wire.Item) string {
	switch best := catalogue.BestGear(v.Level); {
	case it.Claimed:
		return "You have had your share."
	case it.Kind.IsTool():
		return it.Kind.Use()
	case it.Kind == catalogue.Chest:
		return fmt.Sprintf("Holds %d points and a potion for each hero.", catalogue.ChestWorth)
	case it.Kind == catalogue.Potion:
		return fmt.Sprintf("Restores %d health. You can carry %d.", catalogue.Healing(v.FullHealth), catalogue.MostPotions)
	case it.Kind == catalogue.Weapon:
		return fmt.Sprintf("The %s does %d damage.", best.WeaponName(), best.Damage())
	case it.Kind == catalogue.Armour:
		return fmt.Sprintf("The %s stops %d%% of blows.", best.ArmourName(), best.Block())
	}
	return "Opens any one locked door. Keys belong to the team."
}
