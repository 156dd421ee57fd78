package world

import (
	"slices"

	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// page is one screen. Only the top page of the stack is given events.
type page interface {
	draw(f *ui.Frame)
	handle(event display.Event)
}

// ticker is a page that changes with time, even beneath another.
type ticker interface{ tick() }

// closer is a page that holds something, which it frees when it leaves the stack.
type closer interface{ close() }

func (w *world) top() page { return w.pages[len(w.pages)-1] }

// open puts a page on top. News that was flashed on the last would be stale there.
func (w *world) open(p page) { w.pages, w.flashed = append(w.pages, p), flash{} }

func (w *world) isOpen(p page) bool { return slices.Contains(w.pages, p) }

// close closes a page and those above it.
func (w *world) close(p page) {
	for w.isOpen(p) {
		w.closeTop()
	}
}

// closeAbove makes a page the top one.
func (w *world) closeAbove(p page) {
	for w.isOpen(p) && w.top() != p {
		w.closeTop()
	}
}

func (w *world) closeAll() {
	for len(w.pages) > 0 {
		w.closeTop()
	}
}

func (w *world) closeTop() {
	top := w.top()
	w.pages = w.pages[:len(w.pages)-1]
	if holder, ok := top.(closer); ok {
		holder.close()
	}
}
