package packed_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/testing/testenv"
)

// BenchmarkFrame times each call that one step of Light Cycles needs.
func BenchmarkFrame(b *testing.B) {
	file := must(pack.Build(b.Context(), filepath.Join(testenv.Root(b), "examples", "cycles")))
	g := must(packed.Load(file, packed.Options{}))
	m := must(g.Open(must(g.NewHeader(nil))))
	defer m.Close()
	for seat, name := range []string{"Ann", "Bob"} {
		must(m.Apply(match.Event{Kind: match.Join, Seat: game.Seat(seat), Name: name}))
	}
	var views []json.RawMessage
	for step := range 12 {
		must(m.Apply(match.Event{Kind: match.Wake, Time: 3*game.Second + game.Time(125*step)}))
		views = append(views, must(m.View(0)))
	}
	screen, canvas, n := g.NewScreen(&game.Context{Width: 80, Height: 18}), game.NewCanvas(80, 18), 0
	defer screen.Close()
	update := func() { n++; must(0, screen.Update(views[n%len(views)])) }
	update()
	for _, call := range []struct {
		name string
		run  func()
	}{
		{"Move", func() { must(m.Apply(match.Event{Kind: match.Move, Move: json.RawMessage(`"right"`)})) }},
		{"View", func() { must(m.View(0)) }},
		{"Key", func() { must(screen.Key("x")) }},
		{"Update", update},
		{"UpdateAndMyTurn", func() { update(); must(screen.MyTurn()) }},
		{"UpdateAndDraw", func() { update(); must(0, screen.Draw(canvas)); must(screen.Controls()) }},
	} {
		b.Run(call.name, func(b *testing.B) {
			for b.Loop() {
				call.run()
			}
		})
	}
}
