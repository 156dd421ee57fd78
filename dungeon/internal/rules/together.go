package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// together is the mode of rooms since version 2 of the rules. Everybody starts in one hall,
// explores its wings in groups, and shares the team's lives (lives.go).
type together struct {
	difficulty
	// setLives is the setting "lives", or 0 for auto.
	setLives int
	// timed is true if each level ends after [levelTime].
	timed bool
	// mostHeroes is the most that were ever seated at once. The team's lives grow with it.
	mostHeroes, livesSpent int
}

type difficulty struct {
	// lives is what a hero alone gets. A team has one more, and another for every heroesForLife.
	lives, heroesForLife int
	// toughness is the percentage that is added to every monster's health.
	toughness int
	// company is the percentage of the usual extra danger that a group meets.
	company int
}

var difficulties = map[string]difficulty{
	"easy":   {lives: 5, heroesForLife: 2, company: 50},
	"normal": {lives: 2, heroesForLife: 10, company: 100},
	"hard":   {lives: 2, heroesForLife: 10, toughness: 40, company: 100},
}

const (
	// groupSize is the number of heroes who are sent to each wing.
	groupSize = 4
	levelTime = 60 * game.Second
)

// A group is far stronger than a hero alone, so it meets more danger. Each friend adds these
// percentages: to the number of monsters, and for each level down to the fifth to their health.
const (
	monstersForFriend  = 60
	toughnessForFriend = 22
)

// friends is how many others a hero usually has beside them.
func friends(heroes int) int { return min(max(heroes, 1), groupSize) - 1 }

// danger is 100 for each friend in a group. A class has no spare wings, so each hero in the other
// groups adds a little more.
func (t *together) danger(heroes int) int {
	others := min(heroes, groupSize*generate.MostWings) - 1 - friends(heroes)
	return (100*friends(heroes) + 2*max(0, others)) * t.company / 100
}

func (t *together) layOut(s *State, step game.Step, number int) {
	s.Plan.Theme = catalogue.ThemeOf(number, s.Levels)
	layout, contents := generate.NewHall(s.Plan, step.Rand())
	s.Level = board.Level{Layout: layout, Number: number, Theme: s.Plan.Theme}
	s.Level.Stock(s.Plan, contents)
	s.Level.RevealHall()
	if t.timed {
		s.Level.Deadline = step.Now() + levelTime
	}
	t.grow(s, step)
	t.gather(s, step)
}

// grow adds wings until there is one for each group, and one to spare.
func (t *together) grow(s *State, step game.Step) {
	l, plan, heroes := &s.Level, s.Plan, s.Connected()
	danger, depth := t.danger(heroes), min(l.Number, 5)
	plan.Monsters += plan.Monsters * monstersForFriend * danger / 100 / 100
	plan.Tools = 2 + friends(heroes)/2
	for !l.Cleared && len(l.Hall.Wings) < min(1+(heroes+2)/groupSize, generate.MostWings, mostParts(plan)) {
		l.Stock(plan, l.AddWing(plan, l.Number, step.Rand()))
	}
	l.Toughen(t.toughness + toughnessForFriend*depth*danger/100)
	l.Fury = l.Theme.Burn() + (depth-1)*danger/4/100 // on the fifth level, 1 for each friend
}

// gather brings everybody to the hall in groups. Those who have fallen get up, at no cost.
func (t *together) gather(s *State, step game.Step) {
	before := 0
	for _, h := range s.Heroes {
		s.Release(h)
		if h.Fallen() {
			s.raise(step, h, s.Health)
		}
		t.muster(s, h, before)
		if h.Connected {
			before++
		}
	}
}

// muster gives a hero a wing, by the number of heroes before them, and puts them in the hall.
func (t *together) muster(s *State, h *board.Hero, before int) {
	h.Wing = before / groupSize % len(s.Level.Hall.Wings)
	enterHall(s, h)
}

// enterHall puts a hero with their group, on a tile of their own so that they can be seen.
func enterHall(s *State, h *board.Hero) {
	h.At = s.Level.Stairs // out of the way, so that their own tile counts as free
	at, _ := s.NearestTile(s.Level.Muster(h.Wing), s.IsFree)
	s.Place(h, at, 1)
}

func (t *together) admit(s *State, step game.Step, h *board.Hero) {
	h.Connected = true
	t.mostHeroes = max(t.mostHeroes, s.Seated())
	t.grow(s, step)
	t.muster(s, h, s.Connected()-1)
}

// raiseGuardian calls the whole team to the hall, so that nobody misses the fight.
func (t *together) raiseGuardian(s *State, step game.Step) {
	at, _ := s.NearestTile(s.Level.Stairs, s.IsFree)
	health := catalogue.Guardian.Health(s.Level.Number) * (100 + t.toughness) / 100 * (1 + 2*max(1, s.Present()))
	s.Level.AddMonster(catalogue.Guardian, at, health).Phase = 1
	t.gather(s, step)
}

// offerGifts offers a hero three, if they have fewer gifts than the team has taken stairs.
func (t *together) offerGifts(s *State, step game.Step, h *board.Hero) {
	earned := s.Level.Number - 1
	if s.Level.Descent != 0 {
		earned++
	}
	if h.Offer != nil || len(h.Gifts) >= earned {
		return
	}
	gifts := slices.Clone(catalogue.Gifts)
	if s.Seated() > 1 {
		gifts = append(gifts, catalogue.FriendlyGifts...)
	}
	gifts = slices.DeleteFunc(gifts, h.Has)
	step.Rand().Shuffle(len(gifts), func(i, j int) { gifts[i], gifts[j] = gifts[j], gifts[i] })
	h.Offer = append(h.Offer, gifts[:min(len(gifts), catalogue.GiftsOffered)]...)
}

func (t *together) addToView(s *State, table game.Table, v *wire.View) {
	l := &s.Level
	v.Lives = wire.Lives{Left: t.allLives() - t.livesSpent, Of: t.allLives()}
	v.Map.Dug, v.Fury = l.Hall.Dug, l.Fury
	if l.Tiles.At(l.Hall.Gate) == terrain.Gate {
		v.Vault = &wire.Vault{Gate: l.Hall.Gate, Plates: l.Hall.Plates}
	}
	if g := l.Guardian(); g != nil {
		v.Goal.Guardian = wire.Guardian{Health: g.Health, FullHealth: g.FullHealth, Phase: g.Phase, Guards: l.Guards()}
	}
	if s.over {
		v.Awards = awards(s.Heroes, table)
	}
}
