package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// drawSidebar fills two columns. On a wide screen, both arguments are the same column.
func drawSidebar(w *world, first, second *column) {
	v := &w.View
	first.letters, second.letters = usesLetters(w), usesLetters(w)
	second.sprites = legendSprites(w)
	title := fmt.Sprintf("Level %d/%d", v.Level, v.Levels)
	if v.Classic {
		title = "Classic"
	}
	switch lives := v.Lives; {
	case v.IsShared() && isProjector(w):
		first.pair(title, fmt.Sprint("Team ", v.Score), strong, golden)
		first.meter("Lives", lives.Left, lives.Of, healthColour(lives.Left, lives.Of))
	case v.IsShared():
		first.pair(title, fmt.Sprintf("Lives %d/%d", lives.Left, lives.Of), strong, game.Style{FG: healthColour(lives.Left, lives.Of), Bold: true})
	case len(v.Heroes) > 1:
		first.pair(title, fmt.Sprint("Team ", v.Score), strong, golden)
	default:
		first.pair(title, "", strong, plain)
	}
	if hero := focus(w); hero != nil && (v.You != nil || !w.Local.overview) {
		drawHero(w, first, hero, first == second)
	}
	if first == second {
		first.rule()
	}
	if w.Local.cursor != nil {
		drawExamined(w, second)
		return
	}
	if w.Result != nil {
		return
	}
	drawGoal(w, first)
	if first == second {
		first.rule()
	}
	drawNeighbours(w, second)
	drawSurroundings(w, second)
}

// legendSprites returns the smallest form of the map's sprites, or nil if it has none.
func legendSprites(w *world) tiles.Set {
	switch {
	case tilesetName(w) != "sprites" || !canShowSprites(w) || w.Local.overview:
		return nil
	case w.Pictures:
		return tiles.Pictures{}
	}
	return tiles.NewPixels(w.Files["sprites"], &w.Local.sheet, 0, 0)
}

func drawHero(w *world, c *column, h *wire.Hero, roomy bool) {
	v, you := &w.View, w.View.You
	c.entry(heroFigure(w, h), h.Name, strconv.Itoa(h.Score), golden)
	c.meter("Health", h.Health, v.FullHealth, healthColour(h.Health, v.FullHealth))
	if you == nil || v.Classic {
		return
	}
	if roomy || !v.IsShared() {
		c.pair(you.WeaponName()+", "+you.ArmourName(), map[bool]string{true: "poised"}[you.Poised], quiet, golden)
	}
	c.pair(fmt.Sprint("Potions ", you.Potions), fmt.Sprint("Keys ", v.Keys), ifAny(you.Potions), ifAny(v.Keys))
	if v.IsShared() {
		hands := [catalogue.MostTools]string{"No tools"}
		for hand := range min(len(you.Tools), len(hands)) {
			hands[hand] = fmt.Sprint(wire.ToolKeys[hand], " ", you.Tools[hand])
		}
		c.pair(hands[0], hands[1], ifAny(len(you.Tools)), noticed)
	}
	if roomy && len(you.Gifts) > 0 {
		c.pair(strings.Trim(fmt.Sprint(you.Gifts), "[]"), "", game.Style{FG: game.Yellow}, plain)
	}
}

func ifAny(count int) game.Style {
	if count > 0 {
		return noticed
	}
	return quiet
}

func drawGoal(w *world, c *column) {
	goal := w.View.Goal
	left := func(count int) string {
		if count == 0 {
			return "done"
		}
		return fmt.Sprint(count, " left")
	}
	switch goal.Task {
	case wire.TakeStairs:
		c.pair("Take the stairs", "open", good, good)
	case wire.KillGuardian:
		drawGuardian(c, goal.Guardian)
	case wire.CollectLoot:
		c.pair("Collect loot", left(goal.Loot), plain, golden)
	default:
		c.pair("Kill monsters", left(goal.Monsters), plain, danger)
	}
	if joiner, ok := map[wire.Task]string{wire.Either: "or", wire.Both: "and"}[goal.Task]; ok {
		c.pair(joiner+" get loot", left(goal.Loot), plain, golden)
	}
	if isProjector(w) && goal.Task != wire.KillGuardian {
		c.meter("Slain", goal.Killed, goal.Killed+goal.Monsters, game.Blue)
	}
	if goal.Deadline != 0 {
		c.pair("Level ends in", fmt.Sprint(secondsUntil(w, goal.Deadline), " s"), plain, noticed)
	}
	if goal.Compass != "" && (!w.View.Classic || len(nearbyMonsters(w)) == 0) {
		c.pair(compassTarget(goal.Task), goal.Compass+" "+compassArrows[goal.Compass], quiet, noticed)
	}
}

func drawGuardian(c *column, g wire.Guardian) {
	if g.Phase == 0 {
		c.pair("Kill the guardian", "", danger, plain)
		return
	}
	c.pair("Kill the guardian", fmt.Sprintf("%d/%d", g.Phase, catalogue.LastPhase), danger, quiet)
	if g.Guards > 0 {
		c.pair("Kill its guards", fmt.Sprint(g.Guards, " left"), noticed, danger)
	} else {
		c.meter("G", g.Health, g.FullHealth, game.Red)
	}
}

func compassTarget(task wire.Task) string {
	return cmp.Or(map[wire.Task]string{wire.TakeStairs: "Stairs", wire.KillGuardian: "Guardian"}[task], "Monster")
}

var compassArrows = map[string]string{
	"north": "↑", "north-east": "↗", "east": "→", "south-east": "↘",
	"south": "↓", "south-west": "↙", "west": "←", "north-west": "↖", "here": "·",
}

// drawNeighbours shares what is left of the column between monsters and heroes.
func drawNeighbours(w *world, c *column) {
	friends := otherHeroes(w)
	if w.View.You != nil || !w.Local.overview {
		monsters := nearbyMonsters(w)
		for _, m := range monsters[:max(0, min(len(monsters), (c.linesLeft()-min(len(friends), 2))/c.legendLines()))] {
			drawMonsterEntry(w, c, m)
		}
		if len(monsters) > 0 && c.linesLeft() > len(friends) && len(friends) > 0 {
			c.rule()
		}
	}
	for _, h := range friends[:max(0, min(len(friends), c.linesLeft()))] {
		note, style := fmt.Sprintf("♥%d %4d", h.Health, h.Score), plain
		switch h.Status {
		case wire.Fallen:
			note, style = fmt.Sprintf("fallen %4d", h.Score), danger
		case wire.Away:
			note, style = fmt.Sprintf("away %4d", h.Score), quiet
		default:
		}
		if you := w.View.You; you != nil {
			note += " " + compassArrows[you.Compass(h.Point)]
		}
		c.entry(heroFigure(w, h), h.Name, note, style)
	}
}

// drawSurroundings uses any lines that are left to name the things near the hero.
func drawSurroundings(w *world, c *column) {
	hero := focus(w)
	if hero == nil || w.Local.overview {
		return
	}
	var near []tiles.Figure
	add := func(p terrain.Point, f tiles.Figure) {
		if p.Distance(hero.Point) <= terrain.SightRadius && !slices.Contains(near, f) {
			near = append(near, f)
		}
	}
	for _, it := range w.View.Items {
		add(it.Point, itemFigure(it))
	}
	for _, p := range w.View.Loot {
		add(p, tiles.Loot)
	}
	for p := range terrain.Around(hero.Point, terrain.SightRadius).Points() {
		if tile := w.Local.knownMap.At(p); (!tile.IsClear() || tile == terrain.Plate) && tile != terrain.Wall && tile != terrain.Nothing {
			add(p, groundFigure(w, tile))
		}
	}
	// They sit at the bottom, so that they do not jump about as monsters come and go.
	near = near[:max(0, min(len(near), (c.linesLeft()-1)/c.legendLines()))]
	c.y += c.linesLeft() - len(near)*c.legendLines()
	for _, f := range near {
		c.legendEntry(f, f.Name, "", plain)
	}
}

func drawMonsterEntry(w *world, c *column, m *wire.Monster) {
	name, note, style := m.Kind.Breed().Name, string(m.Intent), quiet
	if m.Intent == wire.Standing {
		note = ""
	}
	if m.FullHealth > 1 && m.Intent != wire.Shielded {
		name += fmt.Sprint(" ♥", m.Health)
	}
	switch {
	case m.Exposed:
		note, style = cmp.Or(note, "exposed"), golden
	case m.IsHunting(focus(w).Seat) && note == "":
		note, style = "hunting", game.Style{FG: game.Red}
	case m.IsHunting(focus(w).Seat):
		style = danger
	case m.Hunts != nil:
		note = "busy"
	case note == "":
		hero := focus(w)
		note = fmt.Sprint(m.Distance(hero.Point), " ", compassArrows[hero.Compass(m.Point)])
	}
	c.legendEntry(monsterFigure(w, m), name, note, style)
}

// nearbyMonsters returns those within a hero's sight of the focus, nearest first.
func nearbyMonsters(w *world) []*wire.Monster {
	hero := focus(w)
	var near []*wire.Monster
	for i := range w.View.Monsters {
		if m := &w.View.Monsters[i]; hero != nil && m.Distance(hero.Point) <= terrain.SightRadius {
			near = append(near, m)
		}
	}
	slices.SortStableFunc(near, func(a, b *wire.Monster) int { return a.Steps(hero.Point) - b.Steps(hero.Point) })
	return near
}

// otherHeroes are nearest first for a player, and best first for a spectator.
func otherHeroes(w *world) []*wire.Hero {
	var others []*wire.Hero
	for i := range w.View.Heroes {
		if h := &w.View.Heroes[i]; h.Seat != w.Seat {
			others = append(others, h)
		}
	}
	slices.SortStableFunc(others, func(a, b *wire.Hero) int {
		if you := w.View.You; you != nil {
			return a.Steps(you.Point) - b.Steps(you.Point)
		}
		return b.Score - a.Score
	})
	return others
}
