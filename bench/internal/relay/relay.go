// Package relay is the benchmark's yardstick: gorilla/websocket used the usual way, with a
// reader and a writer for each connection, and no rules, no JSON and no disk. For each frame
// that comes in, a 150-byte update goes to each of the table's four.
package relay

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
)

type relay struct {
	mu     sync.Mutex
	tables map[string]*relayTable
}

type relayTable struct {
	mu    sync.Mutex
	seats []chan []byte
	moves int
}

const updateSize = 150

// Colours are those of seats 0 to 3.
var Colours = []string{"red", "green", "yellow", "blue"}

// New returns a relay with no tables.
func New() http.Handler { return &relay{tables: map[string]*relayTable{}} }

// Serve runs a relay on a free port, which it prints as the universe does.
func Serve() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "msg=ready listen="+listener.Addr().String())
	return http.Serve(listener, New())
}

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	upgrader := websocket.Upgrader{ReadBufferSize: 1024, WriteBufferSize: 1024}
	conn, err := upgrader.Upgrade(w, request, nil)
	if err != nil {
		return
	}
	name := request.URL.Query().Get("table")
	r.mu.Lock()
	if r.tables[name] == nil {
		r.tables[name] = new(relayTable)
	}
	table := r.tables[name]
	r.mu.Unlock()

	updates := make(chan []byte, 16)
	go func() {
		for update := range updates {
			_ = conn.WriteMessage(websocket.TextMessage, update) // the reader sees the end
		}
	}()
	table.sit(updates)
	go func() {
		for {
			if _, _, err := conn.ReadMessage(); err != nil {
				return
			}
			table.move()
		}
	}()
}

func (t *relayTable) sit(updates chan []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	updates <- fmt.Appendf(nil, `{"type":"joined","seat":%d,"colour":%q}`, len(t.seats), Colours[len(t.seats)])
	if t.seats = append(t.seats, updates); len(t.seats) == len(Colours) {
		t.update()
	}
}

func (t *relayTable) move() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.moves++
	t.update()
}

// update is shaped like a view of Ludo, so that the same players can drive both servers.
// Its n is that of the seat that has just moved, which is the only one to look.
func (t *relayTable) update() {
	update := fmt.Appendf(make([]byte, 0, updateSize), `{"type":"view","n":%d,"view":{"turn":%q,"movable":[],"padding":"`,
		(t.moves+len(Colours)-1)/len(Colours), Colours[t.moves%len(Colours)])
	update = append(append(update, padding[:updateSize-len(update)-3]...), `"}}`...)
	for _, seat := range t.seats {
		seat <- update
	}
}

var padding = strings.Repeat(".", updateSize)
