package world

import (
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
)

// largestGuestReview is in bytes of record. A guest's review uses the universe's memory.
const largestGuestReview = 4 << 20

// review opens a finished game of this universe.
func (s *session) review(table string, seat game.Seat) {
	s.fetch(table, func(record string) {
		if s.w.home == nil && len(record) > largestGuestReview {
			s.w.tell("Review", "This game is too long to review here. Save it to a file, and open that with `world replay`.")
			return
		}
		s.w.openReview(seat, func() (runner.File, error) { return runner.Read(s.w.games, strings.NewReader(record)) })
	})
}

// save writes a game of this universe to a file, if there is anywhere to write.
func (s *session) save(table string) {
	switch home := s.w.home; {
	case s.w.download != nil:
		s.fetch(table, func(record string) {
			s.w.download(table, record)
			s.w.flash("The game is in your downloads.", game.Green)
		})
	case home == nil:
		s.w.tell("Save to a file", "This world runs on the universe's machine, so it has no files of yours.\n"+
			"In a browser, add /records/"+table+" to the universe's address to download the game.")
	case s.local != nil:
		home.export(s.local.profile.Dir(), table)
	default:
		s.fetch(table, func(record string) { home.saveAs(table, []byte(record)) })
	}
}

// fetch gets a finished game's record.
func (s *session) fetch(table string, then func(text string)) {
	if s.revive() {
		s.fetched = then
		s.client.Fetch(table)
	}
}

func (s *session) deliver(record string) {
	if then := s.fetched; then != nil {
		s.fetched = nil
		then(record)
	}
}
