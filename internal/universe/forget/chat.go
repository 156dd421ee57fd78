package forget

import (
	"encoding/json"
	"slices"

	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// planChat deletes what the player said, and replaces their name in what others did.
func (p *Plan) planChat(db *store.Snapshot) {
	var fact, text string
	deleted := 0
	db.Each(store.SQL(`SELECT name, value FROM facts WHERE name LIKE 'chat-%'`), []any{&fact, &text}, func() {
		var lines []json.RawMessage
		_ = json.Unmarshal([]byte(text), &lines) // chat that cannot be read is dropped
		before := len(lines)
		lines = slices.DeleteFunc(lines, func(line json.RawMessage) bool {
			var said protocol.Said
			return json.Unmarshal(line, &said) != nil || !said.Teacher && p.isCalled(said.Name)
		})
		deleted += before - len(lines)
		rest, _ := json.Marshal(lines) // they were JSON
		if cleaned := p.replacer.JSON(string(rest), mention.Keys("text")); cleaned != text {
			p.add(`UPDATE facts SET value = ? WHERE name = ?`, cleaned, fact)
		}
	})
	p.add(`DELETE FROM facts WHERE name = ?`, string(store.GuestMementos)) // which has unsent lines
	p.noteCount(deleted, "Lines of chat deleted")
}
