package protocol

// Lag says how the teacher is disturbing this world's link and timer, for a lesson. It comes
// unasked whenever that changes, to a world whose [Register] had Lag. The zero value ends it.
type Lag struct {
	// The universe holds each message, either way, for Delay milliseconds and up to Jitter more.
	Delay  int `json:"delay,omitempty"`
	Jitter int `json:"jitter,omitempty"`
	// Cut is how many milliseconds from now it will hold all messages.
	Cut int `json:"cut,omitempty"`
	// Drift is how many per cent faster the world should run its own timer. Below 0 is slower.
	Drift int `json:"drift,omitempty"`
}

// Type returns "lag".
func (Lag) Type() string { return "lag" }
