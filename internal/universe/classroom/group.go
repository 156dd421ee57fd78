package classroom

import (
	"errors"
	"maps"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Group is the people for one table.
type Group struct {
	// Table is the table's name. If it is open already, the players return to their seats. With
	// no name, it gets one like ludo-7.
	Table string
	// Players are in the order that they are to sit down.
	Players []store.Player
	// KeepSeats gives a seat even to a player who cannot come now. Otherwise a computer takes it.
	KeepSeats bool

	// named is called once the table has its name. It may be nil.
	named func()
}

// LeftOut is a player who could not be sent, and stays where they were.
type LeftOut struct {
	Name string
	// Reason is written to the player.
	Reason string
}

// Plan checks a game's name and settings.
func (c *Class) Plan(gameName string, given map[string]string) (table.Plan, error) {
	return c.tables.Plan(gameName, given)
}

// CanShow says why a world cannot be sent to a game, if it cannot.
func CanShow(s *session.Session, g *runner.Game) error {
	switch {
	case s.Peer.SingleGame:
		return errors.New("your program cannot change games")
	case g.Digest != "" && !s.ShowsPacked:
		return errors.New("your world is too old to show " + g.Title + "; use a browser")
	}
	return nil
}

// canSend also checks the player's limit of tables. A player who can do something about it is told.
func (c *Class) canSend(s *session.Session, g *runner.Game) error {
	if err := CanShow(s, g); err != nil {
		if !s.Peer.SingleGame {
			tell(s, "Open this universe's address in a browser to play "+g.Title+". Your world is too old to show it. A program can join the game "+g.Name+".")
		}
		return err
	}
	err := c.tables.CheckTableLimit(s)
	if err != nil {
		s.Send(protocol.Mail{Text: "The teacher could not send you to a new table: " + err.Error() + "."})
	}
	return err
}

// Send takes a world to a table: to its player's own seat or a free one, or to watch.
func (c *Class) Send(s *session.Session, name string, watch bool) error {
	var ask table.Admission
	if watch {
		ask.Seat = new(game.Spectator)
	}
	return c.tables.WithTable(name, func(at *table.Table) error { return s.Enter(at, ask) })
}

// OpenFor opens a table for a group, sized so that it starts at once, and takes them there.
// Nobody else can sit down first. The name is empty if none of them got a seat.
func (c *Class) OpenFor(chosen table.Plan, group Group) (name string, leftOut []LeftOut, err error) {
	p, err := c.tables.Plan(chosen.Game.Name, sized(chosen.Game, chosen.Changed, len(group.Players)))
	if err != nil {
		return "", nil, err
	}
	var invited []store.Person
	for _, player := range group.Players {
		invited = append(invited, store.Person{Player: player.ID, Name: player.Name})
	}
	err = c.tables.WithNewTable(group.Table, p, invited, func(at *table.Table) error {
		if group.named != nil {
			group.named()
		}
		name, leftOut = "", nil
		for _, player := range group.Players {
			switch refused := c.seat(at, &player, group.KeepSeats); {
			case refused == nil:
				name = at.Name
			case !group.KeepSeats:
				leftOut = append(leftOut, LeftOut{player.Name, refused.Error()})
			case errors.Is(refused, table.ErrStopped):
				// The lobby would try again at once, and for as long as the disk fails.
				return refusal.New(protocol.NotSaved, "the table could not be saved")
			default:
				return refused // nobody else may have the seat
			}
		}
		if name != "" && len(leftOut) > 0 && at.Game.SeatingFor(p.Settings).Most > 0 {
			_, _ = at.AddComputers(len(leftOut)) // in a game with no computer, the seats wait for newcomers
		}
		return nil
	})
	return name, leftOut, err
}

func (c *Class) seat(at *table.Table, player *store.Player, keepSeat bool) error {
	err := session.ErrDisconnected
	if s := c.sessions.Of(player.ID); s != nil {
		if err = CanShow(s, at.Game); err == nil {
			err = s.Enter(at, table.Admission{})
		}
	}
	if err != nil && keepSeat {
		return at.Reserve(player)
	}
	return err
}

// PeoplePerTable is the most people that a plan leaves room for, in a class of some size.
func PeoplePerTable(chosen table.Plan, class int) int {
	seats := chosen.Game.SeatingFor(chosen.Settings).Most
	if seats == 0 {
		return class
	}
	return max(1, seats-chosen.Settings.Int(settings.Computers))
}

// sized returns the settings for a table of so many people, with computers added if
// they are too few to play.
func sized(g *runner.Game, chosen map[string]string, people int) map[string]string {
	given := maps.Clone(chosen)
	players, declared := settings.Find(g.Settings, settings.Players)
	switch {
	case declared:
	case g.DeclaresSeating():
		players.Min = g.Seating.Least
	case g.Seats > 8:
		players.Min = 1 // a game for a crowd is also one for a single player
	default:
		players.Min = min(g.Seats, 2)
	}
	computers := game.Settings(given).Int(settings.Computers)
	if people+computers < players.Min && g.HasComputer {
		computers = players.Min - people
		given[settings.Computers] = strconv.Itoa(computers)
	}
	if declared {
		given[settings.Players] = strconv.Itoa(max(people+computers, players.Min))
	}
	return given
}
