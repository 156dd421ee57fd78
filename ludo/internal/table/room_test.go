package table_test

import (
	"strings"
	"testing"

	"github.com/universe/universe/gametest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/ludo/internal/table"
)

func TestATableStartsWhenItIsFull(t *testing.T) {
	c := open(t, "players=3 autoroll=off", 2)
	c.expect("the turn before the start", c.view().Turn, "")
	c.Join("Cy")
	c.expectPlayers("red Ann, yellow Bob, green Cy")
	c.expect("the turn", c.view().Turn, "red")
	if _, err := c.TryJoin("Dee"); err == nil || !c.Begun() {
		t.Error("the table still has room, or has not begun")
	}
}

func TestOnlyTheHostsOrderStartsAGameEarly(t *testing.T) {
	c := open(t, "", 2)
	c.refuses(ann, table.Roll, "not started")
	c.refuses(bob, table.Do(table.Begin), "only Ann")
	if move, ok := table.Computer(c.view(), ann, nil); ok {
		t.Errorf("a waiting bot would send %+v", move)
	}
	c.Away(ann)
	c.Move(bob, table.Do(table.Begin))
	c.expectPlayers("red Ann away, yellow Bob")
	c.refuses(bob, table.Do(table.AddComputer), "has started")
}

func TestStartingAloneFillsTheTableWithComputers(t *testing.T) {
	c := open(t, "players=3 strategies=expert strategy=cautious", 1)
	c.Move(ann, table.Do(table.Begin))
	c.expectPlayers("red Ann, green Computer 1 expert, yellow Computer 2 cautious")
}

func TestTeamsAreMadeUpWithComputers(t *testing.T) {
	open(t, "players=2 teams=on", 2).expectPlayers("red Ann, yellow Bob, green Computer 1 heuristic, blue Computer 2 heuristic")
}

func TestPickingColours(t *testing.T) {
	c := open(t, "computers=1", 2)
	const bob = 2 // after the computer
	pick := func(player, colour string) table.Move {
		return table.Move{Order: table.Order{Do: table.PickColour, Player: player, Colour: colour}}
	}
	c.refuses(bob, pick("", "red"), "Ann has red")
	c.refuses(bob, pick("red", "blue"), "cannot choose for Ann")
	c.refuses(bob, pick("green", "blue"), "cannot choose for Computer 1")
	c.refuses(bob, pick("blue", "green"), "nobody plays blue")
	c.refuses(bob, pick("", "pink"), "not a colour")
	c.Move(bob, pick("", "Blue"))
	c.Move(ann, pick("", "green"))
	c.expectPlayers("green Ann, red Computer 1 heuristic, blue Bob")
}

func TestTheHostArrangesTheCompany(t *testing.T) {
	c := open(t, "", 2)
	c.order(table.Order{Do: table.AddPerson, Name: "  Zoë\x1b "})
	c.order(table.Order{Do: table.Rename, Player: "green", Name: "Zo"})
	c.expectPlayers("red Ann, yellow Bob, green Zo")
	for reason, order := range map[string]table.Order{
		"at this table already": {Do: table.AddPerson, Name: "bob"},
		"type a name":           {Do: table.AddPerson, Name: " "},
		"at most 20":            {Do: table.AddPerson, Name: strings.Repeat("a", 21)},
		"comma":                 {Do: table.AddPerson, Name: "a,b"},
		"no strategy":           {Do: table.AddComputer, Strategy: "clever"},
		"shares a keyboard":     {Do: table.Rename, Player: "yellow", Name: "Fool"},
		"Bob is here":           {Do: table.Remove, Player: "yellow"},
	} {
		c.refuses(ann, table.Move{Order: order}, reason)
	}
	c.order(table.Order{Do: table.Remove, Player: "green"})
	c.order(table.Order{Do: table.AddComputer, Strategy: "random"})
	c.Away(bob)
	c.order(table.Order{Do: table.Remove, Player: "yellow"})
	c.expectPlayers("red Ann, green Computer 1 random")
	if _, dismissed := c.Dismissed(bob); !dismissed {
		t.Error("Bob kept his seat")
	}
}

func TestLeavingTheWaitingRoomFreesTheColours(t *testing.T) {
	c := open(t, "keyboard=Zo", 2)
	c.Leave(ann)
	c.expectPlayers("green Bob")
	c.Rejoin(ann)
	c.expectPlayers("green Bob, red Ann")
	c.expect("the host", c.view().Room.Host, "1")
}

func TestGuestsComeWithTheirOwnHost(t *testing.T) {
	open(t, "keyboard=bob:Zo,Al,Di", 2).expectPlayers("red Ann, yellow Bob, green Zo, blue Al")
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for settings, reason := range map[string]string{
		"players=2 computers=3":      "3 computers do not fit",
		"computers=3 keyboard=Zo":    "2 people at one keyboard and 3 computers",
		"strategies=expert,clever":   `strategies: there is no strategy "clever"`,
		"colours=red,pink":           `colours: "pink" is not a colour`,
		"keyboard=Zo,\u200b,Al,Di,B": "keyboard: type a name",
	} {
		if _, err := gametest.TryOpen(t, ludo.Game, strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s gave %v, want %q", settings, err, reason)
		}
	}
}

func TestHouseRulesStartFromTheVariant(t *testing.T) {
	rules := open(t, "rules=console unlimited-sixes=no blockades=yes", 1).view().Rules
	if !rules.ConsoleBoard || !rules.NothingSafe || rules.UnlimitedSixes || !rules.Blockades || rules.Quirks {
		t.Errorf("the rules are %+v", rules)
	}
}
