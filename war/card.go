package war

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
)

// card is a playing card, and also the only move. On the wire it is [12, "hearts"].
type card struct {
	rank int // from 2 to ace
	suit string
}

const (
	ace      = 14
	packSize = 52
)

var (
	suits   = []string{"clubs", "diamonds", "hearts", "spades"}
	symbols = map[string]string{"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
	faces   = strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A")

	errNotCard = errors.New(`a move is a card like [12,"hearts"]: a rank from 2 to 14, then clubs, diamonds, hearts or spades`)
)

// shuffledPack returns all 52 cards.
func shuffledPack(r *rand.Rand) []card {
	pack := make([]card, packSize)
	for i, n := range r.Perm(packSize) {
		pack[i] = card{rank: 2 + n/len(suits), suit: suits[n%len(suits)]}
	}
	return pack
}

func (c card) face() string { return faces[c.rank-2] }

func (c card) String() string { return c.face() + symbols[c.suit] }

// spoken names a card in whole words, for a screen reader.
func (c card) spoken() string {
	return strings.NewReplacer("J", "jack", "Q", "queen", "K", "king", "A", "ace").Replace(c.face()) + " of " + c.suit
}

func (c card) MarshalJSON() ([]byte, error) { return json.Marshal([]any{c.rank, c.suit}) }

func (c *card) UnmarshalJSON(data []byte) error {
	pair := []any{&c.rank, &c.suit}
	err := json.Unmarshal(data, &pair)
	c.suit = strings.ToLower(strings.TrimSpace(c.suit))
	if err != nil || len(pair) != 2 || c.rank < 2 || c.rank > ace || !slices.Contains(suits, c.suit) {
		return errNotCard
	}
	return nil
}
