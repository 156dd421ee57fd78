package abi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/runner"
)

// Server is the game's side of the interface.
type Server struct {
	handler runner.Handler
	hasTick bool
	files   map[string][]byte
	out     bytes.Buffer
}

// NewServer returns a server for a game. It panics if the game is declared wrongly.
func NewServer[S, M, V, L any](g game.Game[S, M, V, L]) *Server {
	return &Server{handler: runner.Handler{Game: anygame.Of(g)}, hasTick: g.Screen.Tick != nil}
}

// Answer turns an encoded request into an encoded reply, which is good until the next call.
func (s *Server) Answer(encoded []byte) []byte {
	var request Request
	var reply Reply
	line, view, _ := bytes.Cut(encoded, []byte("\n"))
	switch err := json.Unmarshal(line, &request); {
	case err != nil:
		panic(err)
	case request.Describe:
		info := s.handler.Game.Info
		reply.Info = &Info{info, describe(info.Settings), describe(info.Preferences), s.hasTick}
	case request.Locate != nil:
		reply.Text = locate(request.Locate)
	default:
		if screen := request.Screen; screen != nil {
			if !request.SameFiles {
				s.files = screen.Context.Files
			}
			if screen.Context.Files = s.files; len(view) > 0 {
				screen.Update = view
			}
		}
		s.handler.Handle(&request.Request, &reply.Reply)
	}
	s.out.Reset()
	if err := Encode(&s.out, &reply); err != nil {
		panic(err)
	}
	if reply.Canvas != nil {
		s.out.Write(AppendCells(s.out.AvailableBuffer(), reply.Canvas))
	}
	return s.out.Bytes()
}

func describe(declared []game.Setting) (described []Setting) {
	for _, setting := range declared {
		described = append(described, Setting{setting, setting.DefaultFrom != nil, setting.File != nil})
	}
	return described
}

func locate(sites []Site) string {
	// In WebAssembly, Go makes a program counter from these two numbers, and counts functions from here.
	const firstFunction = 0x1000
	var trace []byte
	for _, site := range sites {
		pc := uintptr(firstFunction+site.Function)<<16 | uintptr(site.Block)
		// With a second address, Go also gives the callers of a function that was inlined.
		frames := runtime.CallersFrames([]uintptr{pc + 1, 0})
		for frame, _ := frames.Next(); frame.PC != 0; frame, _ = frames.Next() {
			trace = fmt.Appendf(trace, "%s(...)\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
		}
	}
	return string(trace)
}
