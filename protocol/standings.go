package protocol

// Standings is the state of a tournament. It comes unasked whenever that changes, to a world
// whose [Register] had Standings. Other worlds get the news as [Said].
type Standings struct {
	// Tournament is a number that tells it from this universe's other tournaments.
	Tournament int64  `json:"tournament"`
	Title      string `json:"title"`
	// Round is the latest to have begun, and Rounds is 0 in a knock-out.
	Round  int  `json:"round"`
	Rounds int  `json:"rounds,omitempty"`
	Over   bool `json:"over,omitempty"`
	// Next tells everybody what happens next, and You tells this player how they stand.
	Next string `json:"next"`
	You  string `json:"you,omitempty"`
	// Entrants has the leaders and the player, best first, and More counts the rest.
	Entrants []Entrant `json:"entrants"`
	More     int       `json:"more,omitempty"`
}

// Entrant is one row of the [Standings].
type Entrant struct {
	Place  int     `json:"place"`
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Games  int     `json:"games"`
	// Share is the percentage of their opponents that they have beaten. Low and High are the
	// ends of its 95% confidence interval.
	Share int `json:"share"`
	Low   int `json:"low"`
	High  int `json:"high"`
	// Table is where their game is being played, until it ends.
	Table string `json:"table,omitempty"`
	// Out is true once they have been knocked out.
	Out bool `json:"out,omitempty"`
}

// Type returns "standings".
func (Standings) Type() string { return "standings" }
