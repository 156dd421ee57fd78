package simulation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// fillWithAbsentees gives three seats to throwaway names that never return.
func fillWithAbsentees(t *testing.T, u *universe.Universe, join protocol.Join) {
	for range 3 {
		w := universetest.Register(t, u, "Gone")
		w.Join(join)
		w.Conn.Close(link.Goodbye)
	}
	time.Sleep(roster.LongAbsence + time.Second)
}

// pest is a student at the class's own address who asks for the teacher's name, floods the
// chat, opens tables to watch, and connects again and again to be allowed more.
type pest struct {
	dial  link.Dialer
	r     *rand.Rand
	token string

	// The rest is what the pest got away with.
	name                       string
	lines, tables, longestList int
}

func (p *pest) run(ctx context.Context, stop <-chan struct{}) {
	for round := 0; ; round++ {
		select {
		case <-stop:
			return
		case <-time.After(time.Duration(p.r.IntN(1000)) * time.Millisecond):
		}
		if conn, err := p.dial(ctx); err == nil {
			p.visit(conn, round)
		}
	}
}

func (p *pest) visit(conn link.Conn, round int) {
	messages := []protocol.Message{protocol.Register{Protocol: protocol.Version, Name: "T\u0435acher", Token: p.token}, protocol.List{}}
	for range 15 {
		messages = append(messages, protocol.Say{Text: "class is cancelled"})
	}
	for i := range 4 {
		seed := protocol.Settings{"seed": strings.Repeat("x", 1000)}
		messages = append(messages, protocol.Join{Game: "relay", Table: fmt.Sprint("pest ", round, " ", i), Settings: seed, Watch: true})
	}
	var frames [][]byte
	for _, m := range messages {
		frame, _ := protocol.Encode(m) // these always can be
		frames = append(frames, frame)
	}
	time.AfterFunc(500*time.Millisecond, func() { conn.Close(link.Goodbye) })
	_ = conn.Write(frames...) // if the cable is cut, reading fails too
	for frame, err := conn.Read(); err == nil; frame, err = conn.Read() {
		message, _ := protocol.Decode(frame)
		switch m := message.(type) {
		case protocol.Welcome:
			p.token, p.name = m.Token, m.Name
		case protocol.Said:
			p.lines++
		case protocol.Joined:
			p.tables++
		case protocol.Tables:
			p.longestList = max(p.longestList, len(frame))
		}
	}
}

// check requires the pest to have had one player's allowance for each start of the universe.
func (p *pest) check(t *testing.T, starts int, lasted time.Duration) {
	seconds := int(lasted.Seconds()) + 2
	if p.lines > 20*starts+2*seconds || p.tables > min(60*starts+seconds, lobby.TablesPerPlayer) || p.longestList > lobby.ListedBytes+200 {
		t.Errorf("UNLIMITED: in %d s and %d starts, one player said %d lines, opened %d tables and made a list of %d bytes",
			seconds, starts, p.lines, p.tables, p.longestList)
	}
	if p.name != "" && !strings.HasPrefix(p.name, "Player ") {
		t.Errorf("IMPOSTOR: a player is called %q", p.name)
	}
}
