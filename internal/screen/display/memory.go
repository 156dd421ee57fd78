package display

import (
	"sync"

	"github.com/universe/universe/game"
)

// Memory is a [Display] for tests. Under testing/synctest, send it events, call
// synctest.Wait, and read what it shows.
type Memory struct {
	traits Traits
	events chan Event

	mu            sync.Mutex
	width, height int
	frame         Frame
}

// NewMemory returns a blank display.
func NewMemory(width, height int, traits Traits) *Memory {
	return &Memory{
		traits: traits, events: make(chan Event, waitingEvents),
		width: width, height: height, frame: Frame{Canvas: game.NewCanvas(width, height)},
	}
}

// Size implements [Display].
func (m *Memory) Size() (width, height int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.width, m.height
}

// Traits implements [Display].
func (m *Memory) Traits() Traits { return m.traits }

// Events implements [Display].
func (m *Memory) Events() <-chan Event { return m.events }

// Show implements [Display].
func (m *Memory) Show(frame Frame) {
	if m.traits.ASCII {
		frame.Canvas = asciiCanvas(frame.Canvas)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.frame = frame
}

// Frame returns what was last shown.
func (m *Memory) Frame() Frame {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.frame
}

// String returns the text that was last shown.
func (m *Memory) String() string { return m.Frame().Canvas.String() }

// Send reports an event.
func (m *Memory) Send(event Event) { m.events <- event }

// Press presses keys in turn.
func (m *Memory) Press(keys ...game.Key) {
	for _, key := range keys {
		m.Send(Pressed(key))
	}
}

// Type presses a key for each character.
func (m *Memory) Type(text string) {
	for _, r := range text {
		m.Press(game.Key(r))
	}
}

// Resize changes the size.
func (m *Memory) Resize(width, height int) {
	m.mu.Lock()
	m.width, m.height = width, height
	m.mu.Unlock()
	m.Send(Event{Kind: Resize})
}

// Close ends the events, as if the person had gone away.
func (m *Memory) Close() { close(m.events) }
