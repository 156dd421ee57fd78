package ui

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Page is one screen in a [Loop]'s stack. Only the top page is given events. Pages are
// compared, so a page is a pointer. It may also implement the interfaces below.
type Page interface {
	Draw(f *Frame)
	Handle(event display.Event)
}

// Ticker is a page that changes with time, even when another is above it.
type Ticker interface {
	// Tick is called every [IdleTick], or every [TickEvery] while it returns true.
	Tick() (animated bool)
}

// Closer is a page that has something to free when it leaves the stack.
type Closer interface{ Close() }

// Overlay is a page that covers only part of the screen, so the page below is drawn first.
type Overlay interface{ Overlay() }

// BannerDrawer is a page with news that must be seen, even when others are above it.
type BannerDrawer interface{ DrawBanner(f *Frame) }

// InputDelayer is a page that can make events wait, when it would have to drop them now.
type InputDelayer interface{ DelaysInput() bool }

// Tracker is a page that follows held keys and the mouse. Other pages never see those events.
type Tracker interface {
	// Track is given each [display.Motion] while the page is on top and sets Frame.Motion. It is
	// given one [display.Release] for each key that came to Handle with Releases set, even if
	// the window lost the focus or another page opened meanwhile.
	Track(event display.Event)
}

// KeyUser is a page whose keys should work on every keyboard layout, such as a game's.
type KeyUser interface {
	// Keys returns all that it uses, or none while text is being typed. Another key that is in
	// the place of one of them comes to Handle as that one.
	Keys() []game.Key
}

// Top returns the page that is given events, or nil if there is none.
func (l *Loop) Top() Page {
	if len(l.pages) == 0 {
		return nil
	}
	return l.pages[len(l.pages)-1]
}

// Open puts a page on top. It removes the notice, which was about the page before.
func (l *Loop) Open(p Page) { l.pages, l.notice = append(l.pages, p), notice{} }

// IsOpen reports whether a page is in the stack.
func (l *Loop) IsOpen(p Page) bool { return slices.Contains(l.pages, p) }

// Close closes a page and those above it. It does nothing if the page is not open.
func (l *Loop) Close(p Page) {
	if i := slices.Index(l.pages, p); i >= 0 {
		l.keep(i)
	}
}

// CloseAbove makes a page the top one.
func (l *Loop) CloseAbove(p Page) {
	if i := slices.Index(l.pages, p); i >= 0 {
		l.keep(i + 1)
	}
}

// CloseAll closes every page, which ends [Loop.Run].
func (l *Loop) CloseAll() { l.keep(0) }

// keep closes pages from the top until some number are left.
func (l *Loop) keep(count int) {
	for len(l.pages) > count {
		l.input.releaseAll()
		top := l.Top()
		l.pages = slices.Delete(l.pages, len(l.pages)-1, len(l.pages))
		if closer, ok := top.(Closer); ok {
			closer.Close()
		}
	}
}

// drawPages draws the highest page that fills the screen, the overlays above it, and
// then every page's banner. Of several dialogs, only the top one is drawn.
func (l *Loop) drawPages(f *Frame) {
	lowest := 0
	for i, p := range l.pages {
		if _, isOverlay := p.(Overlay); !isOverlay {
			lowest = i
		}
	}
	for _, p := range l.pages[lowest:] {
		if _, isDialog := p.(*Dialog); !isDialog || p == l.Top() {
			p.Draw(f)
		}
	}
	for _, p := range l.pages {
		if drawer, ok := p.(BannerDrawer); ok {
			drawer.DrawBanner(f)
		}
	}
}
