package play

import (
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/panel"
)

// offerToLeave is the table's menu. Somebody who has no seat to lose just leaves.
func (p *Page) offerToLeave() {
	if p.Over() || p.Watching() || p.Client.Status() == client.Stopped {
		p.Leave(false, "")
		return
	}
	text, kept := "Every move is already saved. Continue, in the menu, brings you back.", "Your game is saved, under Continue."
	if p.Place.Hosting() {
		text, kept = "Every move is already saved, and your friends can play on.", "Your seat is kept."
	} else if !p.Place.Local {
		text, kept = "Every move is already saved.", "Your seat at "+p.Table.Name+" is kept."
	}
	choices := []ui.Choice{ui.Option("Leave and keep my seat", func() { p.Leave(false, kept) })}
	if p.Client.Seated() {
		choices = append(choices, ui.Option("Resign and give up my seat", func() { p.Leave(true, "You have given up your seat.") }))
	}
	if p.Place.Local {
		choices = append(choices, panel.SaveChoice(func() { p.Save(p.Table.Name) }))
	} else {
		choices = append(choices, panel.CodeChoice(p.Loop, p.Client.Player()))
	}
	if p.screen != nil && len(p.Games.Offered(p.screen.Game)) > 0 {
		choices = append(choices, ui.Option("Preferences", func() { p.Games.EditPreferences(p.screen.Game, p.screen.LoadPreferences) }))
	}
	alerts := "Turn alerts: switch them off"
	if p.Games.Quiet {
		alerts = "Turn alerts: switch them on"
	}
	p.menu = p.Loop.Choose("Leave the table?", text, append(choices, ui.Option(alerts, p.Games.SwitchAlerts), ui.Option("Go on", nil))...)
}
