// Package pickled imports the saved games of the Python console Ludo.
//
// A save is one pickle of [players, history]. A player is (colour, name, is a computer),
// and a turn is (die, index), where the index counts from 0 among the pawns that could
// move, and is -1 if none could. The pickle is only decoded: none of it is ever run.
package pickled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	pickle "github.com/kisielk/og-rek"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/table"
)

// Importer reads the saves.
var Importer = &game.Importer[table.Move]{Recognises: recognises, Read: read}

// largestSave has room for some 30,000 turns. A long game has about 1,500.
const largestSave = 256 << 10

// recognises looks for the opcode that starts a binary pickle, and its protocol.
func recognises(file []byte) bool {
	return len(file) >= 2 && file[0] == 0x80 && file[1] >= 2 && file[1] <= 5
}

func read(file []byte) (game.Saved[table.Move], error) {
	var i importer
	players, history, err := decode(file)
	if err != nil {
		return i.saved, err
	}
	if err := i.seat(players); err != nil {
		return i.saved, err
	}
	for number, turn := range history {
		if err := i.play(turn); err != nil {
			return i.saved, fmt.Errorf("turn %d of the save: %w", number+1, err)
		}
	}
	return i.saved, nil
}

func decode(file []byte) (players, history []any, err error) {
	if len(file) > largestSave {
		return nil, nil, fmt.Errorf("a console Ludo save can be at most %d KiB", largestSave>>10)
	}
	content, err := pickle.NewDecoder(bytes.NewReader(file)).Decode()
	if err != nil {
		// The decoder's own words may quote the file, which is not fit for a terminal.
		return nil, nil, fmt.Errorf("this Python pickle is damaged, or is not a console Ludo save: %.80q", err.Error())
	}
	if parts := sequence(content); len(parts) == 2 && sequence(parts[0]) != nil && sequence(parts[1]) != nil {
		return sequence(parts[0]), sequence(parts[1]), nil
	}
	return nil, nil, errors.New("this Python pickle is not a console Ludo save, which holds [players, history]")
}

// sequence returns the items of a Python list or tuple, or nil for anything else.
func sequence(value any) []any {
	switch items := value.(type) {
	case []any:
		return append([]any{}, items...)
	case pickle.Tuple:
		return append([]any{}, items...)
	}
	return nil
}

// importer plays a save on the engine, since only that tells which pawn an index means.
type importer struct {
	saved   game.Saved[table.Move]
	colours []board.Colour // by seat
	game    engine.Game
}

func (i *importer) seat(players []any) error {
	if len(players) < 2 || len(players) > table.MostPlayers {
		return fmt.Errorf("the save has %d players, and Ludo takes 2 to %d", len(players), table.MostPlayers)
	}
	var colours []string
	for number, player := range players {
		if err := i.addPlayer(sequence(player)); err != nil {
			return fmt.Errorf("player %d of the save: %w", number+1, err)
		}
		colours = append(colours, i.colours[number].String())
	}
	// Without autoroll, the table rolls exactly as often as the save did.
	i.saved.Settings = map[string]string{
		"rules": "console", "console-quirks": "on", "autoroll": "off", "strategy": "random",
		"players": strconv.Itoa(len(players)), "colours": strings.Join(colours, ", "),
	}
	rules, _ := engine.Named("console") // which exists
	rules.Quirks = true
	i.game = engine.New(rules, i.colours)
	return nil
}

func (i *importer) addPlayer(fields []any) error {
	errShape := errors.New("it is not (colour, name, is a computer)")
	if len(fields) != 3 {
		return errShape
	}
	word, isWord := fields[0].(string)
	name, isName := fields[1].(string)
	computer, isBool := fields[2].(bool)
	if !isWord || !isBool || !isName && fields[1] != (pickle.None{}) {
		return errShape
	}
	colour, err := board.ParseColour(word)
	if err != nil {
		return err
	}
	if slices.Contains(i.colours, colour) {
		return fmt.Errorf("%s is taken already", colour)
	}
	name = table.CleanName(fmt.Sprintf("%.*s", table.LongestName, table.CleanName(name)))
	i.colours = append(i.colours, colour)
	i.saved.Players = append(i.saved.Players, game.SavedPlayer{Name: cmp.Or(name, colour.String()), Computer: computer})
	return nil
}

func (i *importer) play(turn any) error {
	die, index, ok := pair(turn)
	switch {
	case !ok:
		return errors.New("it is not (die, index)")
	case die < 1 || die > engine.Six:
		return fmt.Errorf("a die has no %d", die)
	case i.game.Over():
		return errors.New("the game was over already")
	}
	seat := game.Seat(slices.Index(i.colours, i.game.Turn))
	i.saved.Rolls = append(i.saved.Rolls, int(die))
	i.saved.Moves = append(i.saved.Moves, game.SavedMove[table.Move]{Seat: seat, Move: table.Roll})
	i.game.Roll(int(die))
	due := slices.Collect(i.game.Due.All())
	if len(due) == 0 && index == -1 {
		return nil
	}
	if index < 0 || index >= int64(len(due)) {
		return fmt.Errorf("%s has %d pawns that can use a %d, so the index cannot be %d", i.colours[seat], len(due), die, index)
	}
	if !i.game.Forced() {
		i.saved.Moves = append(i.saved.Moves, game.SavedMove[table.Move]{Seat: seat, Move: table.Pick(due[index])})
	}
	i.game.Play(due[index])
	return nil
}

func pair(value any) (first, second int64, ok bool) {
	items := sequence(value)
	if len(items) != 2 {
		return 0, 0, false
	}
	first, firstOK := items[0].(int64)
	second, secondOK := items[1].(int64)
	return first, second, firstOK && secondOK
}
