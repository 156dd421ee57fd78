package screen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/table"
)

// drawRoom draws the waiting room's panel, or the question that it is asking.
func (p *panelPainter) drawRoom() {
	switch p.Local.room.asking {
	case table.AddComputer:
		p.drawStrategies()
	case table.AddPerson:
		p.drawNameField("Who shares this keyboard?", suggestedName(p.world))
	case table.Rename:
		p.drawNameField("What is their name?", "")
	default:
		p.drawHeading(fmt.Sprintf("Waiting room: %d of %d", len(p.View.Players), p.View.Room.Size), game.Grey)
		p.drawWaitingPlayers(p.panel.rows(2, table.MostPlayers))
		p.drawRoomKeys(p.panel.rows(3+table.MostPlayers, p.panel.height))
	}
}

func (p *panelPainter) drawWaitingPlayers(a area) {
	_, selecting := p.Local.room.selected(p.world)
	for i := range min(p.View.Room.Size, a.height) {
		row := a.rows(i, 1)
		c := row.of(p.canvas)
		if i >= len(p.View.Players) {
			c.Text(2, 0, "· free", quiet)
			continue
		}
		p.addTarget(row, game.Key(strconv.Itoa(i+1)))
		if selecting && i == p.Local.room.row {
			c.Text(0, 0, "▸", strong)
			c.SetCursor(0, 0)
		}
		p.drawName(c.Sub(2, 0, a.width-2, 1), p.View.Players[i])
	}
}

// drawRoomKeys lists what this world can do, each on a row that can be clicked.
func (p *panelPainter) drawRoomKeys(a area) {
	y := 0
	line := func(key game.Key, name, does string) {
		if p.Touch {
			return // the page has a button for it
		}
		p.addTarget(a.rows(y, 1), key)
		c := a.rows(y, 1).of(p.canvas)
		c.Text(0, 0, name, strong)
		c.Text(len("Enter "), 0, does, plain)
		y++
	}
	// arrows is a line for two keys. The first arrow is a target of its own.
	arrows := func(first, second game.Key, name, does string) {
		line(second, name, does)
		if !p.Touch {
			p.addTarget(area{a.x, a.y + y - 1, 2, 1}, first)
		}
	}
	player, playing := p.Local.room.selected(p.world)
	if isHost(p.world) {
		line(game.KeyEnter, "Enter", p.startsWith())
		line(computerKey, "c", "add a computer")
		line(personKey, "p", "share this keyboard")
	}
	if isIdle(p.world) {
		line(game.KeyEnter, "Enter", "I am still here")
	}
	if playing {
		arrows(game.KeyLeft, game.KeyRight, "← →", "change colour")
	}
	if isHost(p.world) && playing {
		if slices.ContainsFunc(p.View.Players, func(other table.Player) bool { return manages(p.world, other) && other != player }) {
			arrows(game.KeyUp, game.KeyDown, "↑ ↓", "select a player")
		}
		if removable(p.world, player) {
			line(removeKey, "x", "remove "+player.Name)
		}
		if player.Guest {
			line(renameKey, "n", "rename "+player.Name)
		}
		paragraph(a.of(p.canvas), y+1, fmt.Sprintf("Waiting for %d more, or for you to start.", p.View.Room.Size-len(p.View.Players)), quiet)
		return
	}
	text := fmt.Sprintf("The game starts when %d are seated", p.View.Room.Size)
	if host := slices.IndexFunc(p.View.Players, func(other table.Player) bool { return other.Seat == p.View.Room.Host }); host >= 0 {
		text += ", or when " + p.View.Players[host].Name + " says so"
	}
	paragraph(a.of(p.canvas), y+1, text+".", quiet)
}

func (p *panelPainter) startsWith() string {
	seated, size := len(p.View.Players), p.View.Room.Size
	switch {
	case p.View.Rules.Teams:
		return "start, with computers"
	case seated > 1:
		return fmt.Sprintf("start with %d players", seated)
	case size == 2:
		return "play against a computer"
	}
	return fmt.Sprintf("play against %d computers", size-1)
}

func (p *panelPainter) drawStrategies() {
	p.drawHeading("How should it play?", game.Grey)
	// A narrow canvas has no rows to spare.
	first := min(2, max(p.panel.height-len(strategy.All), 1))
	for i, s := range strategy.All {
		row, number := p.panel.rows(first+i, 1), strconv.Itoa(i+1)
		p.addTarget(row, game.Key(number))
		c, style := row.of(p.canvas), plain
		if i == p.Local.room.strategy {
			style = game.Style{BG: game.Panel, Bold: true}
			c.Fill(style)
			c.Text(0, 0, "▸", style)
			c.SetCursor(0, 0)
		}
		c.Text(2, 0, number+"  "+s.Name, style)
	}
	chosen := strategy.All[p.Local.room.strategy]
	paragraph(p.panel.of(p.canvas), first+len(strategy.All)+1, "It "+chosen.Help+".", quiet)
}

func (p *panelPainter) drawNameField(question, suggestion string) {
	p.drawHeading(question, game.Grey)
	field, style := p.panel.rows(2, 1).of(p.canvas), game.Style{BG: game.Panel}
	field.Fill(style)
	x := field.Text(1, 0, game.Fit(p.Local.room.name, p.panel.width-2), style)
	field.Text(x, 0, " ", highlight)
	field.SetCursor(x, 0)
	if p.Local.room.name == "" {
		field.Text(x+1, 0, suggestion, game.Style{FG: game.Grey, BG: game.Panel})
	}
	paragraph(p.panel.of(p.canvas), 4, prompt(p.world, "Type a name and press Enter.", "Type a name in the field below."), quiet)
}
