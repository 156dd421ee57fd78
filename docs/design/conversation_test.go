package design

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/engine/designnote"
	"github.com/universe/universe/internal/engine/trace"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// Each of a note's message tables is played, row by row, against a real universe, and
// the diagram that goes with it must be the trace of that game. With
// UNIVERSE_TEST_UPDATE=1 the diagrams are drawn again.
func TestMessageTablesAndDiagramsAreTrue(t *testing.T) {
	for _, g := range games {
		t.Run(g.Name, func(t *testing.T) {
			n := read(t, g.Name+".md")
			tables, err := designnote.Tables(string(n))
			if err != nil {
				t.Fatal(err)
			}
			diagrams := n.all("(?s)```mermaid\n(.*?)```")
			if len(tables) == 0 || len(tables) != len(diagrams) {
				t.Fatalf("there are %d message tables and %d diagrams", len(tables), len(diagrams))
			}
			for i, table := range tables {
				var drawn string
				synctest.Test(t, func(t *testing.T) { drawn = converse(t, n, table) })
				if os.Getenv("UNIVERSE_TEST_UPDATE") == "1" {
					n = note(strings.Replace(string(n), "```mermaid\n"+diagrams[i]+"```", "```mermaid\n"+drawn+"```", 1))
					if err := os.WriteFile(g.Name+".md", []byte(n), 0o644); err != nil {
						t.Fatal(err)
					}
				} else if drawn != diagrams[i] {
					t.Errorf("diagram %d is out of date; UNIVERSE_TEST_UPDATE=1 makes it\n%s", i+1, drawn)
				}
			}
		})
	}
}

// converse plays a message table, and returns the diagram of its game.
func converse(t *testing.T, n note, table []designnote.Row) string {
	store := universetest.Store(t, t.TempDir())
	u := universetest.Start(t, universe.Config{Games: games, Store: store})
	worlds, unread, played := map[string]*universetest.World{}, map[string][][]byte{}, ""
	for _, row := range table {
		from := row.From
		if from == designnote.Universe {
			rest, err := row.SkipTo(unread[row.To])
			if err != nil {
				t.Fatal(err)
			}
			unread[row.To] = rest
			continue
		}
		if worlds[from] == nil {
			worlds[from] = universetest.Connect(t, u)
			write(t, worlds[from], `{"type":"register","protocol":1,"name":"`+from+`"}`)
		}
		write(t, worlds[from], row.Message)
		time.Sleep(100 * time.Millisecond) // in fake time: a game with a ViewRate sends its views and mail late
		synctest.Wait()
		for name, world := range worlds {
			for _, message := range world.Unread() {
				frame, _ := protocol.Encode(message)
				unread[name] = append(unread[name], frame)
				if joined, ok := message.(protocol.Joined); ok {
					played = joined.Table
				}
				checkDescribed(t, n, message)
			}
		}
	}
	var record, diagram bytes.Buffer
	if err := store.Export(played, &record); err != nil {
		t.Fatal(err)
	}
	if _, err := trace.Draw(&diagram, games, &record, trace.Options{}); err != nil {
		t.Fatal(err)
	}
	return diagram.String()
}

func write(t *testing.T, world *universetest.World, message string) {
	if err := world.Conn.Write([]byte(message)); err != nil {
		t.Fatal(err)
	}
}

// checkDescribed fails if the rules sent a type of message that has no example, or if a
// view lacks a field that the data definitions promise.
func checkDescribed(t *testing.T, n note, message protocol.Message) {
	kind := message.Type()
	if slices.Contains(gameMessages, kind) && !strings.Contains(string(n.section("Message table")), `{"type":"`+kind+`"`) {
		t.Errorf("the universe sent %q, which has no row in the message table", kind)
	}
	if view, ok := message.(protocol.View); ok {
		for _, field := range n.section("Data definitions").all("(?m)^\\| `view\\.(\\w+)`") {
			if !bytes.Contains(view.View, []byte(`"`+field+`":`)) {
				t.Errorf("view.%s is not in %s", field, view.View)
			}
		}
	}
}
