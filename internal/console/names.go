package console

// This file has the teacher's orders that concern who a player is.

import (
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/classroom"
	"github.com/universe/universe/internal/universe/store"
)

// lookUpCode warns before it shows the code, since anybody who sees it can play as its owner.
func (t *teacher) lookUpCode(name string) {
	const warning = "The code will be on the projector, and anybody who reads it can play as them. Cover or freeze the projector first."
	t.ask("Return code", warning+"\n\nWhose? They need not be connected.", 0, func(name string) {
		var code string
		t.order(func() (_ string, err error) {
			code, err = t.universe.ReturnCode(name)
			return "", err
		}, func() { t.loop.Tell("Return code", fmt.Sprintf("The return code of %s is %s.", name, code)) })
	}).Set(name)
}

// whom asks for a name, so that the teacher can also reach a player who is not connected.
func (t *teacher) whom(title string, then func(name string)) {
	t.ask(title, "Whom? They need not be connected.", 0, then)
}

func (t *teacher) rename(name string, then func(from, to string)) {
	const text = "The old name goes from every screen, and nobody can register it for a day. Their return code stays."
	t.ask("Rename "+name, text, 30, func(wanted string) {
		t.order(func() (_ string, err error) {
			wanted, err = t.universe.Rename(name, wanted)
			return "Renamed to " + wanted + ".", err
		}, func() { then(name, wanted) })
	})
}

func (t *teacher) remove(name string, then func(from, to string)) {
	const text = "They are disconnected and lose their seats, and their token and return code are refused from now on. Their name goes from every screen."
	t.loop.Confirm("Remove "+name+"?", text, func() {
		t.order(func() (string, error) { return "The player is removed.", t.universe.Remove(name) }, func() { then(name, "") })
	})
}

// merge offers "Ann" for "Ann 2".
func (t *teacher) merge(name string, then func(from, to string)) {
	field := t.ask("Merge "+name, "Who are they really? That player need not be connected.", 0, func(into string) {
		var plan classroom.MergePlan
		t.order(func() (_ string, err error) {
			plan, err = t.universe.PlanMerge(name, into)
			return "", err
		}, func() { t.confirmMerge(plan, then) })
	})
	if likely := strings.TrimRight(name, "0123456789"); strings.HasSuffix(likely, " ") {
		field.Set(strings.TrimSpace(likely))
	}
}

func (t *teacher) confirmMerge(plan classroom.MergePlan, then func(from, to string)) {
	from, into := plan.From.Name, plan.Into.Name
	text := fmt.Sprintf("%s gets the seats, scores and attendance of %s, and the devices of both play as %[1]s. This cannot be undone.", into, from)
	if len(plan.Shared) > 0 {
		text += fmt.Sprintf("\n\nBoth sit at %s. There, %s's seat is given up.", strings.Join(plan.Shared, ", "), plan.Resigns.Name)
	}
	t.loop.Confirm("Merge "+from+" into "+into+"?", text, func() {
		t.order(func() (string, error) { return "Merged into " + into + ".", t.universe.Merge(from, into) }, func() { then(from, into) })
	})
}

// changeAbsent is the way to the three orders above for a player who is not in the list.
func (t *teacher) changeAbsent(then func(from, to string)) {
	option := func(label, letter string, order func(string, func(from, to string))) ui.Choice {
		return ui.Choice{Label: label, Letter: game.Key(letter), Then: func() { t.whom(label, func(name string) { order(name, then) }) }}
	}
	t.loop.Choose("A player who is not connected", "", option("Rename", "r", t.rename), option("Remove", "x", t.remove), option("Merge", "j", t.merge))
}

// nameLost takes a name off the console's own pages. The new name is empty after a removal.
func (c *console) nameLost(from, to string) {
	c.log.replace(c.universe.Renames().Latest)
	c.messages.Rename(from, to)
	c.spectators.CloseAll()
}

// handIns returns the packed games, with their senders' current names.
func (c *console) handIns() []catalogue.Entry {
	entries := c.universe.Catalogue.Entries()
	for i := range entries {
		for _, version := range []**store.Version{&entries[i].Offered, &entries[i].Waiting} {
			if *version != nil {
				v := **version // the catalogue's own must not change
				v.Sender = c.universe.Renames().Text(v.Sender, time.Unix(v.Received, 0))
				*version = &v
			}
		}
	}
	return entries
}
