package console

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/games"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/store"
)

// This file has the teacher's orders about packed games.

// gameKeys are those that can be used on a game as it is now.
func (c *console) gameKeys(e catalogue.Entry) ui.Commands {
	t := &c.teacher
	var keys ui.Commands
	if e.Waiting != nil {
		keys = append(keys, ui.Bind("a", "accept", "accept the waiting version, which offers it to the class", func() { t.accept(e) }))
	}
	if e.Offered != nil {
		keys = append(keys, ui.Bind("p", "class plays", "send everyone to this game", func() { t.sendEveryoneTo(e.Name, c.showClass) }))
	}
	if e.Newest() != nil {
		keys = append(keys, ui.Bind("t", "try", "try the newest version here, where nobody can join", func() { t.try(e) }))
	}
	keys = append(keys, ui.Bind(game.KeyEnter, "details", "read its faults and its design note", func() { pager.Open(c.loop, e.Name, "", games.Details(e)) }))
	if e.Offered != nil {
		keys = append(keys, ui.Bind("w", "withdraw", "stop offering it; its running tables go on", func() { t.withdraw(e.Name) }))
	}
	if e.Waiting != nil && e.File == "" {
		keys = append(keys, ui.Bind("x", "discard", "discard the waiting version", func() { t.discard(e.Name) }))
	}
	return keys
}

// anyGame is one on which every key can be used.
var anyGame = catalogue.Entry{Game: store.Game{Offered: new(store.Version), Waiting: new(store.Version)}}

func (t *teacher) accept(e catalogue.Entry) {
	accept := func() {
		t.order(func() (string, error) {
			return e.Name + " is on offer.", t.universe.Catalogue.Accept(e.Name, e.Waiting.Digest)
		})
	}
	if e.Waiting.Problem == "" {
		accept()
		return
	}
	t.loop.Confirm("Accept "+e.Name+"?", "It failed the self-check. It may not be playable, but it can harm nothing else.", accept)
}

func (t *teacher) withdraw(name string) {
	t.order(func() (string, error) {
		return name + " is withdrawn. Its running tables go on.", t.universe.Catalogue.Withdraw(name)
	})
}

func (t *teacher) discard(name string) {
	t.loop.Confirm("Discard the waiting version of "+name+"?", "Its team can hand it in again.", func() {
		t.order(func() (string, error) { return "Discarded.", t.universe.Catalogue.Discard(name) })
	})
}

func (t *teacher) try(e catalogue.Entry) {
	load := func() (*runner.Game, error) { return t.universe.Games().Version(e.Name, e.Newest().Digest, nil) }
	t.await(e.Name, load, func(g *runner.Game) { t.tryGame(t.loop, g) })
}
