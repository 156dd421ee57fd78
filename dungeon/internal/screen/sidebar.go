package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// drawSidebar fills two columns, which are one and the same on a wide screen.
func drawSidebar(w *world, first, second *column) {
	v := &w.View
	title := fmt.Sprintf("Level %d of %d", v.Level, v.Levels)
	if v.Classic {
		title = "Classic"
	}
	if len(v.Heroes) > 1 {
		first.pair(title, fmt.Sprint("Team ", v.Score), strong, golden)
	} else {
		first.pair(title, "", strong, plain)
	}
	if hero := focus(w); hero != nil && (v.You != nil || !w.Local.overview) {
		drawHero(w, first, hero)
	}
	if first == second {
		first.rule()
	}
	if w.Local.cursor != nil {
		drawExamined(w, second)
		return
	}
	drawGoal(w, first)
	if first == second {
		first.rule()
	}
	drawNeighbours(w, second)
}

func drawHero(w *world, c *column, h *wire.Hero) {
	v := &w.View
	c.entry(heroFigure(w, h), h.Name, strconv.Itoa(h.Score), golden)
	c.meter(h.Health, v.FullHealth)
	if you := v.You; you != nil && !v.Classic {
		c.pair(you.WeaponName()+", "+you.ArmourName(), "", quiet, plain)
		c.pair(fmt.Sprint("Potions ", you.Potions), fmt.Sprint("Keys ", v.Keys), ifAny(you.Potions), ifAny(v.Keys))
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
		c.pair("Kill the guardian", "", danger, plain)
	case wire.CollectLoot:
		c.pair("Collect loot", left(goal.Loot), plain, golden)
	default:
		c.pair("Kill monsters", left(goal.Monsters), plain, danger)
	}
	if joiner, ok := map[wire.Task]string{wire.Either: "or", wire.Both: "and"}[goal.Task]; ok {
		c.pair(joiner+" get loot", left(goal.Loot), plain, golden)
	}
	if goal.Compass != "" && !w.View.Classic || goal.Compass != "" && len(nearbyMonsters(w)) == 0 {
		what := map[wire.Task]string{wire.TakeStairs: "Stairs", wire.KillGuardian: "Guardian"}[goal.Task]
		if what == "" {
			what = "Monster"
		}
		c.pair(what, goal.Compass+" "+compassArrows[goal.Compass], quiet, noticed)
	}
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
		for _, m := range monsters[:max(0, min(len(monsters), c.linesLeft()-min(len(friends), 3)))] {
			drawMonsterEntry(w, c, m)
		}
		if len(monsters) > 0 && c.linesLeft() > len(friends) && len(friends) > 0 {
			c.rule()
		}
	}
	for _, h := range friends[:max(0, min(len(friends), c.linesLeft()))] {
		note, style := fmt.Sprintf("♥%d %d", h.Health, h.Score), plain
		switch h.Status {
		case wire.Fallen:
			note, style = fmt.Sprint("fallen ", h.Score), danger
		case wire.Away:
			note, style = fmt.Sprint("away ", h.Score), quiet
		default:
		}
		if you := w.View.You; you != nil {
			note += " " + compassArrows[you.Compass(h.Point)]
		}
		c.entry(heroFigure(w, h), h.Name, note, style)
	}
}

func drawMonsterEntry(w *world, c *column, m *wire.Monster) {
	name, note, style := m.Kind.Breed().Name, string(m.Intent), quiet
	if m.FullHealth > 1 {
		name += fmt.Sprint(" ♥", m.Health)
	}
	switch {
	case m.IsHunting(focus(w).Seat) && note == "":
		note, style = "hunting", game.Style{FG: game.Red}
	case m.IsHunting(focus(w).Seat):
		style = danger
	case m.Hunts != nil:
		note = "busy"
	}
	c.entry(monsterFigure(w, m), name, note, style)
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

// column is a canvas that is written line by line.
type column struct {
	*game.Canvas
	y int
}

func (c *column) width() int {
	width, _ := c.Size()
	return width
}

func (c *column) linesLeft() int {
	_, height := c.Size()
	return height - c.y
}

// pair writes a line with a text at each end. The left one gives way.
func (c *column) pair(left, right string, leftStyle, rightStyle game.Style) {
	c.pairFrom(0, left, right, leftStyle, rightStyle)
}

func (c *column) pairFrom(x int, left, right string, leftStyle, rightStyle game.Style) {
	rightX := c.width() - game.Width(right)
	c.Text(x, c.y, game.Fit(left, rightX-x-1), leftStyle)
	c.Text(rightX, c.y, right, rightStyle)
	c.y++
}

// entry names a figure, so the sidebar is a legend too.
func (c *column) entry(f figure, name, note string, noteStyle game.Style) {
	c.Text(0, c.y, f.box, boxStyle(f))
	c.pairFrom(3, name, note, plain, noteStyle)
}

func (c *column) paragraph(text string, style game.Style) {
	for _, line := range game.Wrap(text, c.width()) {
		c.Text(0, c.y, line, style)
		c.y++
	}
}

func (c *column) rule() {
	c.Text(0, c.y, strings.Repeat("─", c.width()), faint)
	c.y++
}

// meter is a health bar, which is never empty while there is any left.
func (c *column) meter(health, full int) {
	colour := game.Green
	if 3*health <= full {
		colour = game.Red
	} else if 2*health <= full {
		colour = game.Yellow
	}
	numbers := fmt.Sprintf("%*d/%d", len(strconv.Itoa(full)), health, full)
	length := max(0, c.width()-len("Health ")-len(numbers)-1)
	filled := max(0, min(length, (health*length+full-1)/max(full, 1)))
	x := c.Text(len("Health "), c.y, strings.Repeat("█", filled), game.Style{FG: colour})
	c.Text(x, c.y, strings.Repeat("░", length-filled), faint)
	c.pair("Health", numbers, plain, game.Style{FG: colour, Bold: true})
}
