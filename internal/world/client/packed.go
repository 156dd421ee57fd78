package client

import (
	"slices"
	"strings"

	"github.com/universe/universe/protocol"
)

// Packed returns the packed game that is on offer under a name, if there is one.
func (c *Client) Packed(name string) (offer protocol.Packed, ok bool) {
	i := slices.IndexFunc(c.welcome.Packed, func(p protocol.Packed) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return offer, false
	}
	return c.welcome.Packed[i], true
}

// replacePacked keeps the games in the welcome up to date.
func (c *Client) replacePacked(offers []protocol.Packed) {
	names := slices.DeleteFunc(slices.Clone(c.welcome.Games), func(name string) bool {
		_, packed := c.Packed(name)
		return packed
	})
	for _, offer := range offers {
		names = append(names, offer.Name)
	}
	c.welcome.Games, c.welcome.Packed = names, offers
}
