package play

import "time"

const (
	// On a link slower than noticeableDelay, a move is marked as sent at once. On a faster one
	// the mark would only flicker, so it is kept for an answer that is late.
	noticeableDelay = 40 * time.Millisecond
	lateAnswer      = 100 * time.Millisecond
)

// status is the right-hand end of the title bar.
func (p *Page) status() string {
	status := p.Place.Who(p.Client)
	switch {
	case p.Table.IsOut() && p.Watching():
		return "out, watching · " + status
	case p.Watching():
		return "watching · " + status
	case p.Client.Pending() > 0 && (p.Client.RoundTrip() >= noticeableDelay || p.Client.Unanswered() >= lateAnswer):
		return "sent… · " + status
	}
	return status
}
