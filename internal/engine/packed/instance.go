package packed

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"runtime"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
)

// instance implements [runner.Instance]. Its process starts at the first call that needs one.
type instance struct {
	program *program
	process process
	cleanup runtime.Cleanup
	// ended is the answer to every call once the process has gone.
	ended   *runner.Fault
	encoded bytes.Buffer

	// status is the match after the last reply, which the next must follow from.
	status match.Status
	// files were last sent to the screen. cells were last drawn by it, and are on the canvas.
	files  map[string][]byte
	cells  []byte
	canvas *game.Canvas
	frames frameCache
}

func (i *instance) Call(request runner.Request) runner.Reply {
	switch screen := request.Screen; {
	case request.Computer != nil, request.Progress != nil, request.Default != nil, request.CheckFile != nil:
		return i.program.callShared(request)
	case request.Apply != nil && len(request.Apply.Move) > 0 && !json.Valid(request.Apply.Move):
		return runner.Reply{Refusal: "the move is not JSON"}
	case screen == nil || i.ended != nil:
		return i.call(request)
	case screen.Tick && !i.program.hasTick:
		reply := runner.Reply{FollowsViews: i.frames.followsViews(screen.Context.Clock)}
		reply.CopyContext(&screen.Context)
		return reply
	default:
		return i.frames.answer(screen, func() runner.Reply { return i.call(request) })
	}
}

func (i *instance) call(request runner.Request) runner.Reply {
	message := abi.Request{Request: request}
	if request.Screen != nil {
		screen := *request.Screen
		if message.SameFiles = maps.EqualFunc(screen.Context.Files, i.files, bytes.Equal); message.SameFiles {
			screen.Context.Files = nil
		} else {
			i.files = maps.Clone(screen.Context.Files)
		}
		message.Screen = &screen
	}
	untrusted, cells, fault := i.exchange(&message)
	if fault != nil {
		return runner.Reply{Fault: fault}
	}
	reply, err := verify(&i.program.info, i.status, &request, &untrusted.Reply)
	if err == nil && reply.Fault == nil && reply.Refusal == "" && request.Screen != nil && request.Screen.Draw != nil {
		reply.Canvas, err = i.draw(*request.Screen.Draw, cells)
	}
	if err != nil {
		return runner.Reply{Fault: i.end(err)}
	}
	if reply.Status != nil {
		i.status = *reply.Status
	}
	if reply.Fault != nil {
		reply.Fault.Place, reply.Fault.Output = i.program.placeIn(reply.Fault.Stack), lastOutput(i.process.Output())
	}
	return reply
}

// exchange sends a request to the process, and decodes its reply without checking what it says.
func (i *instance) exchange(request *abi.Request) (reply abi.Reply, cells []byte, fault *runner.Fault) {
	if i.ended != nil {
		return reply, nil, i.ended
	}
	if err := i.start(); err != nil {
		return reply, nil, i.end(err)
	}
	var view []byte
	if request.Screen != nil {
		view, request.Screen.Update = request.Screen.Update, nil
	}
	i.encoded.Reset()
	if err := abi.Encode(&i.encoded, request); err != nil {
		reply.Refusal = match.Refusal("that cannot be sent to the game: " + err.Error())
		return reply, nil, nil
	}
	i.encoded.Write(view)
	limit := i.program.limits.rules
	if request.Screen != nil || request.Progress != nil {
		limit = i.program.limits.screen
	}
	answer, err := i.process.Call(i.encoded.Bytes(), limit)
	i.print()
	if err != nil {
		return reply, nil, i.end(err)
	}
	line, cells, _ := bytes.Cut(answer, []byte("\n"))
	if !utf8.Valid(line) {
		line = bytes.ToValidUTF8(line, []byte("\uFFFD"))
	}
	// A few bytes of JSON can decode to a large struct, so the size alone is not limit enough.
	if bytes.Count(line, []byte(",")) > mostValues {
		return reply, nil, i.end(tooLarge("its answer has more than %d values", mostValues))
	}
	if err := json.Unmarshal(line, &reply); err != nil {
		return reply, nil, i.end(impossible("%v", err))
	}
	return reply, cells, nil
}

func (i *instance) start() error {
	if i.process != nil {
		return nil
	}
	i.process = i.program.newProcess()
	// The process's memory is outside Go's heap, so an instance that nobody closed would keep it for ever.
	i.cleanup = runtime.AddCleanup(i, process.Close, i.process)
	defer i.print()
	return i.process.Start(i.program.limits.start)
}

func (i *instance) print() {
	if p, printed := i.program, i.process.Output(); p.output != nil && len(printed) > 0 {
		p.printing.Lock()
		defer p.printing.Unlock()
		_, _ = io.WriteString(p.output, plaintext.Lines(string(printed))) // The game goes on without it.
	}
}

// draw returns a canvas with some cells on it. Most frames are the same as the one before.
func (i *instance) draw(size runner.Point, cells []byte) (*game.Canvas, error) {
	var width, height int
	var hasCursor bool
	if i.canvas != nil {
		width, height = i.canvas.Size()
		_, _, hasCursor = i.canvas.Cursor()
	}
	sameSize := i.canvas != nil && size == runner.Point{X: width, Y: height}
	if sameSize && bytes.Equal(cells, i.cells) {
		return i.canvas, nil
	}
	if !sameSize || hasCursor { // A canvas cannot forget its cursor.
		i.canvas = game.NewCanvas(size.X, size.Y)
	}
	i.frames.pictures++
	i.cells = append(i.cells[:0], cells...)
	if err := abi.DrawCells(i.canvas, cells); err != nil {
		return nil, impossible("%v", err)
	}
	return i.canvas, nil
}

// end closes the process because of an error, and returns that as a fault.
func (i *instance) end(err error) *runner.Fault {
	printed, sites := i.process.Output(), i.process.Sites()
	i.Close()
	fault := i.program.explain(err, printed, sites)
	i.ended = new(*fault)
	i.ended.Repeated = true
	return fault
}

func (i *instance) Close() {
	if i.process != nil {
		i.cleanup.Stop()
		i.process.Close()
		i.process = nil
	}
	if i.ended == nil {
		i.ended = &runner.Fault{Kind: runner.Exited, Message: "it was closed", Repeated: true}
	}
}
