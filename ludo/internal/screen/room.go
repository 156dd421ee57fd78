package screen

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/table"
)

// The waiting room's keys, besides the colours' initials.
const (
	computerKey game.Key = "c"
	personKey   game.Key = "p"
	renameKey   game.Key = "n"
	removeKey   game.Key = "x"
)

// room is the waiting room's local state.
type room struct {
	// row is the selected player, among the view's.
	row int
	// asking is the order whose details are being asked for, if any.
	asking table.Action
	// strategy is the selected one, among [strategy.All].
	strategy int
	name     string
}

func isHost(w *world) bool { return seated(w) && w.View.Room.Host == w.Seat }

// isIdle reports whether the universe counts this world's player as away.
func isIdle(w *world) bool {
	return seated(w) && slices.ContainsFunc(w.View.Players, func(p table.Player) bool { return p.Seat == w.Seat && p.Absence == table.Away })
}

// manages reports whether this world may change a player in the waiting room.
func manages(w *world, p table.Player) bool {
	return seated(w) && p.Seat == w.Seat || isHost(w) && (!p.Guest || p.Absence != table.Here)
}

// selected returns the player whom the keys are about, or false if there is none.
func (r *room) selected(w *world) (table.Player, bool) {
	if r.row >= len(w.View.Players) || !manages(w, w.View.Players[r.row]) {
		return table.Player{}, false
	}
	return w.View.Players[r.row], true
}

func (r *room) update(w *world, previous *table.View) {
	if w.View.Room == nil || !isHost(w) {
		r.ask(w, "")
	}
	if w.View.Room == nil {
		return
	}
	if last := len(w.View.Players) - 1; last == len(previous.Players) && w.View.Players[last].Guest && isHost(w) {
		r.row = last // a new guest will want to pick a colour
	}
	if _, ok := r.selected(w); !ok {
		r.row = max(slices.IndexFunc(w.View.Players, func(p table.Player) bool { return p.Seat == w.Seat }), 0)
	}
}

// ask opens a question, or closes it. While one is open, this screen also gets Esc.
func (r *room) ask(w *world, action table.Action) {
	r.asking, r.name, w.Typing = action, "", action != ""
}

func (r *room) press(w *world, key game.Key) (table.Move, bool) {
	if r.asking != "" {
		return r.answer(w, key)
	}
	player, ok := r.selected(w)
	if !ok {
		return table.Move{}, false
	}
	order := table.Order{Do: table.PickColour, Player: player.Colour}
	if key == game.KeyEnter && isIdle(w) {
		order.Colour, order.Room = player.Colour, "here"
		return table.Move{Order: order}, w.Pending == 0
	}
	switch key = key.Lower(); key {
	case game.KeyUp, game.KeyDown:
		r.step(w, direction(key))
		return table.Move{}, false
	case game.KeyLeft, game.KeyRight:
		order.Colour = nextColour(w, player, direction(key)).String()
	case "r", "g", "y", "b":
		order.Colour = table.ColourOf(string(key)).String()
	default:
		return r.pressAsHost(w, key, player)
	}
	return table.Move{Order: order}, order.Colour != player.Colour && w.Pending == 0
}

func (r *room) pressAsHost(w *world, key game.Key, player table.Player) (table.Move, bool) {
	switch row, err := strconv.Atoi(string(key)); {
	case !isHost(w):
	case key == game.KeyEnter:
		return table.Do(table.Begin), w.Pending == 0
	case key == computerKey:
		r.ask(w, table.AddComputer)
		r.strategy = max(slices.Index(strategy.Names(), w.View.Room.Strategy), 0)
	case key == personKey:
		r.ask(w, table.AddPerson)
	case key == renameKey && player.Guest:
		r.ask(w, table.Rename)
		r.name = player.Name
	case key == removeKey || key == game.KeyDelete || key == game.KeyBackspace:
		order := table.Order{Do: table.Remove, Player: player.Colour}
		if player.Strategy == "" && !player.Guest {
			order.Room, order.Seat = "remove", &player.Seat
		}
		return table.Move{Order: order}, removable(w, player) && w.Pending == 0
	case err == nil && row >= 1 && row <= len(w.View.Players) && manages(w, w.View.Players[row-1]):
		r.row = row - 1
	}
	return table.Move{}, false
}

func removable(w *world, p table.Player) bool { return p.Guest || p.Seat != w.Seat }

// step selects the next player that this world may change.
func (r *room) step(w *world, direction int) {
	for count := len(w.View.Players); ; {
		if r.row = (r.row + direction + count) % count; manages(w, w.View.Players[r.row]) {
			return
		}
	}
}

// nextColour returns the next colour that a player could take or swap for.
func nextColour(w *world, player table.Player, direction int) board.Colour {
	for c := player.Side(); ; {
		c = board.Colours[(int(c)+direction+len(board.Colours))%len(board.Colours)]
		if holder, taken := w.View.Player(c); !taken || c == player.Side() || holder.Strategy != "" || holder.Seat == w.Seat {
			return c
		}
	}
}

// answer handles a key while a question is open.
func (r *room) answer(w *world, key game.Key) (table.Move, bool) {
	order := table.Order{Do: r.asking}
	number, err := strconv.Atoi(string(key))
	switch {
	case key == game.KeyEscape:
		r.ask(w, "")
		return table.Move{}, false
	case r.asking != table.AddComputer && key == game.KeyEnter:
		player, _ := r.selected(w)
		order.Name = r.name
		if r.asking == table.Rename {
			order.Player = player.Colour
		}
	case r.asking != table.AddComputer:
		r.edit(key)
		return table.Move{}, false
	case key == game.KeyEnter || key.Lower() == computerKey:
		order.Strategy = strategy.All[r.strategy].Name
	case err == nil && number >= 1 && number <= len(strategy.All):
		order.Strategy = strategy.All[number-1].Name
	default:
		r.strategy = (r.strategy + direction(key) + len(strategy.All)) % len(strategy.All)
		return table.Move{}, false
	}
	if order.Do == table.AddPerson && table.CleanName(order.Name) == "" {
		order.Name = suggestedName(w)
	}
	r.ask(w, "")
	return table.Move{Order: order}, true
}

func suggestedName(w *world) string { return "Player " + strconv.Itoa(len(w.View.Players)+1) }

func (r *room) edit(key game.Key) {
	typed := string(key)
	switch {
	case key == game.KeyBackspace || key == game.KeyDelete:
		_, size := utf8.DecodeLastRuneInString(r.name)
		r.name = r.name[:len(r.name)-size]
	case utf8.RuneCountInString(typed) != 1 || utf8.RuneCountInString(r.name) >= table.LongestName:
	case key == game.KeySpace || table.CleanName(typed) != "" && typed != "," && typed != ":":
		r.name += typed
	}
}

func (r *room) controls(w *world) []game.Control {
	control := func(does string, keys ...game.Key) game.Control { return game.Control{Keys: keys, Does: does} }
	colour := control("colour", game.KeyLeft, game.KeyRight)
	switch {
	case r.asking == table.AddComputer:
		return []game.Control{control("add", game.KeyEnter), control("choose", game.KeyUp, game.KeyDown), control("cancel", game.KeyEscape)}
	case r.asking != "":
		return []game.Control{control("done", game.KeyEnter), control("cancel", game.KeyEscape)}
	case isIdle(w):
		return []game.Control{control("I am still here", game.KeyEnter), colour}
	case !isHost(w):
		return []game.Control{colour}
	}
	all := []game.Control{control("start", game.KeyEnter), colour, control("computer", computerKey), control("person", personKey)}
	if player, ok := r.selected(w); ok && removable(w, player) {
		all = append(all, control("remove", removeKey))
	}
	if player, ok := r.selected(w); ok && player.Guest {
		all = append(all, control("rename", renameKey))
	}
	return all
}
