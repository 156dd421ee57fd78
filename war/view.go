package war

import "github.com/universe/universe/game"

// view is what one seat sees: its own deck, and what lies on the table.
type view struct {
	Rules   string       `json:"rules"`
	Cards   []card       `json:"cards"` // top first; empty for a spectator
	Players []playerView `json:"players"`
	Wanted  int          `json:"wanted"` // the players still to come before the deal
	Round   int          `json:"round"`
	Rounds  int          `json:"rounds"`
	Wars    int          `json:"wars"`
	Pot     int          `json:"pot"`
}

type playerView struct {
	Seat  game.Seat `json:"seat"`
	Name  string    `json:"name"`
	Count int       `json:"count"` // the cards in the deck
	Due   int       `json:"due"`
	Laid  int       `json:"laid"`
	Shown *card     `json:"shown,omitempty"`
	// Took marks who took the cards that are still shown from the last round.
	Took     bool      `json:"took,omitempty"`
	Out      bool      `json:"out,omitempty"`
	Deadline game.Time `json:"deadline,omitempty"` // when a person's clock runs out
}

func viewFor(s *state, table game.Table, seat game.Seat) view {
	set := table.Settings()
	v := view{Rules: set["rules"], Cards: []card{}, Players: []playerView{}, Round: s.round, Wars: s.wars, Pot: len(s.pot)}
	if !s.sample {
		v.Wanted, v.Rounds = set.Int("players")-len(s.players), set.Int("rounds")
	}
	for _, p := range s.players {
		if p.seat == seat {
			v.Cards = append(v.Cards, p.deck[p.sent:]...)
		}
		seen := playerView{
			Seat: p.seat, Name: table.Name(p.seat), Count: len(p.deck),
			Due: p.due, Laid: p.laid, Shown: p.shown, Took: p == s.taker, Out: p.out,
		}
		if p.due > 0 && !table.IsComputer(p.seat) {
			seen.Deadline = table.Deadline(p.seat)
		}
		v.Players = append(v.Players, seen)
	}
	return v
}

// share returns how many of the cards in play a player holds.
func (v view) share(p playerView) game.Gauge {
	all := v.Pot
	for _, other := range v.Players {
		all += other.Count
	}
	return game.Gauge{Label: p.Name, Colour: game.Blue, Done: p.Count, Of: max(all, 1)}
}

func progress(v view) (shares []game.Gauge) {
	for _, p := range v.Players {
		shares = append(shares, v.share(p))
	}
	return shares
}

// player returns what is seen of a seat, or the zero value for one that is not playing.
func (v view) player(seat game.Seat) playerView {
	for _, p := range v.Players {
		if p.Seat == seat {
			return p
		}
	}
	return playerView{}
}
