package war

import (
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

// local notes when each seat last turned up a card, so that it can be seen to turn.
type local struct{ turned map[game.Seat]game.Time }

type world = game.World[local, view]

const turning = 100 * game.Millisecond

var (
	grey = game.Style{FG: game.Grey}
	bold = game.Style{Bold: true}
)

// withSentCards returns the world with the cards that it has sent taken off its deck. A card that
// is refused is no longer pending, so it is back on the deck.
func withSentCards(w *world) *world {
	now, sent := *w, min(w.Pending, len(w.View.Cards))
	now.View.Cards, now.View.Players = w.View.Cards[sent:], slices.Clone(w.View.Players)
	for i := range now.View.Players {
		if p := &now.View.Players[i]; p.Seat == w.Seat && sent > 0 {
			// If the pot is empty, the cards that were laid are from the last round.
			p.Count, p.Due, p.Laid, p.Shown = p.Count-sent, max(p.Due-sent, 0), min(p.Laid, w.View.Pot)+sent, nil
		}
	}
	return &now
}

func key(w *world, k game.Key) (card, bool) {
	v := withSentCards(w).View
	due := v.Rules == "sample" || v.player(w.Seat).Due > 0
	if k != game.KeySpace && k != game.KeyEnter || !due || len(v.Cards) == 0 {
		return card{}, false
	}
	return v.Cards[0], true
}

func click(w *world, _, _ int) (card, bool) { return key(w, game.KeySpace) }

func update(w *world, previous view) {
	if w.Local.turned == nil {
		w.Local.turned = map[game.Seat]game.Time{}
		return
	}
	for _, p := range w.View.Players {
		if before := previous.player(p.Seat).Shown; p.Shown != nil && (before == nil || *before != *p.Shown) {
			w.Local.turned[p.Seat] = w.Clock + turning
		}
	}
}

func draw(w *world, c *game.Canvas) {
	width, height := c.Size()
	w, c = withSentCards(w), c.Sub(0, (height-18)/2, width, 18)
	v := w.View
	if v.Rules == "sample" {
		c.Centre(0, "The sample rules: every card comes back", grey)
	} else if v.Round > 0 {
		c.Centre(0, fmt.Sprintf("Round %d of %d", v.Round, v.Rounds), grey)
	}
	places := max(len(v.Players), 2)
	each := min(width/places, 30)
	for i := range places {
		p := playerView{Seat: game.Spectator}
		if i < len(v.Players) {
			p = v.Players[i]
		}
		drawPlace(w, p, c.Sub((width-places*each)/2+i*each, 1, each, 14))
	}
	text, style := headline(w)
	for y, line := range game.Wrap(text, width) {
		c.Centre(15+y, line, style)
		if y == 0 {
			c.SetCursor((width-game.Width(line))/2, 15)
		}
	}
	drawDeck(v.Cards, c.Sub(0, 17, width, 1))
}

// drawPlace draws a player's name, the card they turned up, and the size of their deck.
func drawPlace(w *world, p playerView, c *game.Canvas) {
	width, _ := c.Size()
	size := min(cardWidth, width-1) // six must fit on a phone
	left := (width - size) / 2
	slot := c.Sub(left, 2, size, cardHeight)
	if p.Seat == game.Spectator {
		slot.Box(grey).Centre(3, "empty", grey)
		return
	}
	name := game.Style{Bold: true, Dim: p.Out, Reverse: p.Seat == w.Seat}
	if p.Took {
		name.FG = game.Green
	}
	c.Centre(1, " "+game.Fit(p.Name, width-3)+" ", name)
	for under := min(p.Laid-1, left); under > 0; under-- {
		drawBack(c.Sub(left-under, 2, size, cardHeight))
	}
	switch {
	case p.Shown == nil && p.Laid == 0:
		slot.Box(grey)
	case p.Shown == nil || w.Clock < w.Local.turned[p.Seat]:
		drawBack(slot)
	default:
		drawFace(*p.Shown, slot)
	}
	share := w.View.share(p)
	filled := (share.Done*size + share.Of - 1) / share.Of
	x := c.Text(left, 11, strings.Repeat("━", filled), game.Style{FG: game.Blue})
	c.Text(x, 11, strings.Repeat("·", size-filled), grey)
	c.Centre(12, count(p.Count, "card"), game.Style{Dim: p.Out})
	if seconds := (p.Deadline - w.Now + game.Second - 1) / game.Second; p.Deadline > 0 && seconds <= 10 {
		c.Centre(13, fmt.Sprintf("%d s left", max(seconds, 0)), game.Style{FG: game.Orange})
	}
}

// headline says what has just happened, and what to do next.
func headline(w *world) (string, game.Style) {
	v, due := w.View, w.View.player(w.Seat).Due
	news, style := "", bold
	if v.Wars > 0 && v.Pot > 0 {
		news, style = fmt.Sprintf("WAR%s %d cards at stake. ", strings.Repeat("!", v.Wars), v.Pot), game.Style{FG: game.Red, Bold: true}
	}
	for _, p := range v.Players {
		if p.Took && p.Seat == w.Seat {
			news, style = "You take the cards. ", game.Style{FG: game.Green, Bold: true}
		} else if p.Took {
			news = p.Name + " takes the cards. "
		}
	}
	action := "Space"
	if w.Touch {
		action = "A tap"
	}
	switch {
	case w.Result != nil && slices.ContainsFunc(w.Result.Scores, func(s game.Score) bool { return s.Seat == w.Seat && s.Won }):
		return "★ You have the most cards!", game.Style{FG: game.Green, Bold: true}
	case w.Result != nil:
		return "", bold
	case v.Wanted > 0: // An older universe sends no waiting room.
		return "Waiting for " + count(v.Wanted, "more player") + ".", bold
	case w.Reviewing || len(v.Cards) == 0:
		return news, style
	case due > 1:
		return news + action + " lays " + count(due-1, "card") + " face down.", style
	case due == 1 || v.Rules == "sample":
		return news + action + " turns up your card.", style
	}
	return news + "Waiting for the others.", style
}

// describe says the cards that are turned up, and then the headline.
func describe(w *world) string {
	words := ""
	for _, p := range w.View.Players {
		if p.Shown != nil {
			words += fmt.Sprintf("%s shows the %s and has %s. ", p.Name, p.Shown.spoken(), count(p.Count, "card"))
		}
	}
	news, _ := headline(w)
	return words + news
}

// drawDeck shows a player the top of their own deck.
func drawDeck(cards []card, c *game.Canvas) {
	const label = "Your deck:"
	if len(cards) == 0 {
		return
	}
	width, _ := c.Size()
	shown := min((width-len(label)-4)/5, 12, len(cards))
	x := c.Text((width-len(label)-5*shown)/2, 0, label, grey)
	for _, next := range cards[:shown] {
		x = c.Text(x+1, 0, fmt.Sprintf("%3v ", next), cardStyle(next))
	}
	if len(cards) > shown {
		c.Text(x+1, 0, "…", grey)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
