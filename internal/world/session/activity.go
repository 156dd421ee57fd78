package session

import (
	"github.com/universe/universe/internal/world/review"
	"github.com/universe/universe/protocol"
)

// Activity is what a player is in the middle of. A guest's world ends with its connection, so
// their door keeps this for the next one.
type Activity struct {
	// Reviewed is the table whose review is open, if any. Over is the table from which it was
	// opened, or empty for the lobby.
	Over     string          `json:"over,omitzero"`
	Reviewed string          `json:"reviewed,omitzero"`
	Bookmark review.Bookmark `json:"bookmark,omitzero"`
	// Chatting is true while the chat line is open, with Draft in it. A web page has its own line.
	Chatting bool   `json:"chatting,omitzero"`
	Draft    string `json:"draft,omitzero"`
}

// Tick implements [ui.Ticker]. It reports a change of activity, and opens the standings when they are due.
func (s *Session) Tick() (animated bool) {
	inMenu := s.loop.Top() != s && s.loop.Top() != s.table
	s.standings.OpenIfDue(s.table != nil && !s.table.Over(), inMenu || s.log().Typing() || s.client.Joining() || s.resuming != nil)
	var now Activity
	if s.records.bookmark != nil && s.records.bookmark.Open {
		now.Reviewed, now.Over, now.Bookmark = s.records.reviewed, s.tableName(), *s.records.bookmark
	}
	s.report(now)
	return false
}

// report adds the chat line to an activity, and tells the owner if that is a change.
func (s *Session) report(now Activity) {
	now.Draft, now.Chatting = s.log().Draft()
	if s.config.OnActivity != nil && s.welcomed && s.resuming == nil && now != s.activity {
		s.activity = now
		s.config.OnActivity(now)
	}
}

// resume brings back the line that a player was typing, and returns the table where they were, if any.
func (s *Session) resume(player string) *protocol.Join {
	var table *protocol.Join
	if table, s.resuming = s.config.Resume(player); s.resuming != nil {
		s.log().SetDraft(s.resuming.Draft, s.resuming.Chatting)
	}
	return table
}

// resumeReview opens the review again, once the player is back where they opened it. They may
// have followed a link to somewhere else instead.
func (s *Session) resumeReview() {
	if s.resuming == nil || !s.welcomed || s.client.Joining() {
		return
	}
	if s.activity, s.resuming = *s.resuming, nil; s.activity.Reviewed != "" && s.activity.Over == s.tableName() {
		s.records.reviewAt(s.activity.Reviewed, s.activity.Bookmark)
	}
}

func (s *Session) tableName() string {
	if s.table == nil {
		return ""
	}
	return s.table.Table.Name
}
