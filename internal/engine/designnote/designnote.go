// Package designnote reads the message tables of a design note, so that a test can hold
// them to the program. It knows no game.
package designnote

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Universe is the name that a table gives to the server. Any other name is a player's.
const Universe = "universe"

// Row is one message of a table.
type Row struct {
	// Line counts the note's lines from 1.
	Line     int
	From, To string
	// Message is an example in JSON, and Type is its "type".
	Message, Type string
}

var (
	heading = regexp.MustCompile(`(?i)^\|\s*from\s*\|\s*to\s*\|\s*message\s*\|?$`)
	rule    = regexp.MustCompile(`^[-|:\s]+$`)
	cells   = regexp.MustCompile("^\\|([^|]+)\\|([^|]+)\\|\\s*`?(.*?)`?\\s*\\|?$")
)

// Tables returns the rows of each table whose columns are From, To and Message.
func Tables(note string) (tables [][]Row, err error) {
	inTable := false
	for i, line := range strings.Split(strings.TrimPrefix(note, "\ufeff"), "\n") {
		switch line = strings.TrimSpace(line); {
		case heading.MatchString(line):
			tables, inTable = append(tables, nil), true
		case !inTable || !strings.HasPrefix(line, "|"):
			inTable = false
		case !rule.MatchString(line):
			row, ok := parseRow(line)
			if row.Line = i + 1; !ok {
				return nil, fmt.Errorf("line %d: a row needs a player and %q as its From and To, and a JSON message with a \"type\": %s", row.Line, Universe, line)
			}
			tables[len(tables)-1] = append(tables[len(tables)-1], row)
		}
	}
	return tables, nil
}

func parseRow(line string) (row Row, ok bool) {
	found := cells.FindStringSubmatch(line)
	if found == nil {
		return row, false
	}
	row = Row{From: nameIn(found[1]), To: nameIn(found[2]), Message: strings.ReplaceAll(found[3], `\|`, "|")}
	var message struct{ Type string }
	err := json.Unmarshal([]byte(row.Message), &message)
	row.Type = message.Type
	return row, err == nil && row.Type != "" && (row.From == Universe) != (row.To == Universe)
}

func nameIn(cell string) string {
	if cell = strings.TrimSpace(cell); strings.EqualFold(cell, Universe) {
		return Universe
	}
	return cell
}

// SkipTo finds the first of some messages that fits the row, and returns those after it.
func (r Row) SkipTo(messages [][]byte) ([][]byte, error) {
	var example any
	_ = json.Unmarshal([]byte(r.Message), &example) // parseRow has checked it
	sent := ""
	for i, message := range messages {
		var got any
		if json.Unmarshal(message, &got) == nil && fits(example, got) {
			return messages[i+1:], nil
		}
		sent += "\n" + string(message)
	}
	if sent == "" {
		sent = " nothing"
	}
	return nil, fmt.Errorf("line %d: the universe did not send %s\n%s\nbut%s", r.Line, r.To, r.Message, sent)
}

// fits compares JSON values. An example may leave out fields, and "…" or "..." stands for anything.
func fits(example, got any) bool {
	switch example := example.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for name, value := range example {
			_, has := fields[name]
			ok = ok && has && fits(value, fields[name])
		}
		return ok
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(example, items, fits)
	}
	return example == "…" || example == "..." || example == got
}
