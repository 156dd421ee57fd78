package protocol

// Packed is a game on offer that is not built into the programs. A world can fetch its file
// by its digest, and draw it. Any other program plays it like a built-in game.
type Packed struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Digest is the SHA-256 of the version that is offered now, in hex.
	Digest string `json:"digest"`
}

// Receipt is the answer to a game that is handed in by POST /games. It is not a [Message].
type Receipt struct {
	// Game is what the universe calls it. A name in use is given a number.
	Game   string `json:"game"`
	Digest string `json:"digest"`
	// Problem says why it failed the self-check, if it did.
	Problem string `json:"problem,omitempty"`
	// Offered is true if the teacher has accepted this very version already.
	Offered bool `json:"offered,omitempty"`
}
