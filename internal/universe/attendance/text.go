package attendance

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
)

// These are in columns. A paragraph's later lines hang further in than its first.
const textWidth, dayIndent, workIndent, hanging = 79, 2, 4, 2

// WriteText writes the report for a person to read.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	paragraph := func(indent int, text string) {
		for i, line := range game.Wrap(text, textWidth-indent-hanging) {
			if i > 0 && indent > 0 {
				line = strings.Repeat(" ", hanging) + line
			}
			fmt.Fprintf(out, "%*s%s\n", indent, "", line)
		}
	}
	if len(r.people) == 0 {
		paragraph(0, fmt.Sprintf(`Nobody is known to have come %s. For every day, use "universe report all".`, r.days))
	} else {
		paragraph(0, fmt.Sprintf("Who was there %s", r.days))
	}
	for i, p := range r.people {
		if i == 0 || r.people[i-1].kind != p.kind {
			fmt.Fprintf(out, "\n%s\n", r.heading(p.kind))
		}
		if !r.days.isOne() {
			fmt.Fprintln(out)
			paragraph(0, p.heading())
		}
		for _, d := range p.days() {
			label := d.date.Format(dayLayout)
			if r.days.isOne() {
				label = p.heading()
			}
			paragraph(dayIndent, label+": "+d.describeVisits())
			for _, line := range d.describeWork() {
				paragraph(workIndent, line)
			}
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(out)
		paragraph(0, note)
	}
	return out.Flush()
}

// heading counts those of a kind who came. Somebody can hand in a game without coming.
func (r *Report) heading(k kind) string {
	came := 0
	for _, p := range r.people {
		if p.kind == k && slices.ContainsFunc(p.days(), (*day).came) {
			came++
		}
	}
	switch k {
	case human:
		return "People who came: " + strconv.Itoa(came)
	case bot:
		return "Bots: " + strconv.Itoa(came)
	}
	return "Games were also handed in under names that no player has:"
}

// heading has the person's totals, if they came on more than one day.
func (p *person) heading() string {
	heading, days, minutes := p.name, 0, 0
	if p.removed {
		heading += " (removed)"
	}
	for _, d := range p.byDay {
		if minutes += d.minutes(); d.came() {
			days++
		}
	}
	if days > 1 {
		if heading += ": " + count(days, "day"); minutes > 0 {
			heading += ", " + duration(minutes)
		}
	}
	return heading
}

func (d *day) describeVisits() string {
	switch {
	case !d.came():
		return "not connected"
	case len(d.visits) == 0:
		return "times not known"
	}
	text := d.listVisits() + " (" + duration(d.minutes()) + ")"
	if len(d.plays) == 0 {
		text += ", did not play"
	}
	return text
}

func (d *day) listVisits() string {
	return list(d.visits, ", ", func(v visit) string { return v.arrived.Format("15:04") + "-" + v.departed.Format("15:04") })
}

func (d *day) describeWork() (lines []string) {
	for _, g := range d.games() {
		results, moves := g.game+": "+g.describeResults(), fmt.Sprintf("%s, %d by a stand-in", count(g.own, "own move"), g.standIn)
		if line := results + "; " + moves; game.Width(line) <= textWidth-workIndent-hanging {
			lines = append(lines, line)
		} else {
			lines = append(lines, results, g.game+": "+moves)
		}
	}
	if len(d.handIns) > 0 {
		lines = append(lines, "handed in: "+d.listHandIns())
	}
	if len(d.places) > 0 {
		lines = append(lines, "tournament: "+d.listPlaces())
	}
	return lines
}

func (d *day) listHandIns() string {
	times := map[string]int{}
	games := slices.DeleteFunc(slices.Clone(d.handIns), func(game string) bool {
		times[game]++
		return times[game] > 1
	})
	return list(games, ", ", func(game string) string {
		if times[game] > 1 {
			return fmt.Sprintf("%s (%d times)", game, times[game])
		}
		return game
	})
}

func (d *day) listPlaces() string {
	return list(d.places, "; ", func(p place) string {
		text := fmt.Sprintf("%s, place %d of %d", p.game, p.place, p.entrants)
		if !p.final {
			text += " so far"
		}
		return text
	})
}

// total sums some plays. A tournament can have hundreds in a day.
type total struct {
	game                 string
	tables, own, standIn int
	outcomes             map[outcome]int
	best                 int
}

func sum(plays []*play) total {
	t := total{tables: len(plays), outcomes: map[outcome]int{}}
	var scores []int
	for _, p := range plays {
		t.game, t.own, t.standIn = p.game, t.own+p.own, t.standIn+p.standIn
		if t.outcomes[p.outcome]++; p.score != nil {
			scores = append(scores, *p.score)
		}
	}
	if len(scores) > 0 {
		t.best = slices.Max(scores)
	}
	return t
}

// games has a total for each game, in the order that they were first played.
func (d *day) games() (totals []total) {
	for _, first := range d.plays {
		if !slices.ContainsFunc(totals, func(t total) bool { return t.game == first.game }) {
			totals = append(totals, sum(slices.DeleteFunc(slices.Clone(d.plays), func(p *play) bool { return p.game != first.game })))
		}
	}
	return totals
}

func (t total) describeResults() string {
	var parts []string
	for _, o := range outcomes {
		if n := t.outcomes[o]; n > 0 && t.tables == 1 {
			parts = append(parts, string(o))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", o, n))
		}
	}
	if t.best != 0 && t.tables == 1 {
		parts = append(parts, "score "+strconv.Itoa(t.best))
	} else if t.best != 0 {
		parts = append(parts, "best score "+strconv.Itoa(t.best))
	}
	return strings.Join(parts, ", ")
}

func list[T any](items []T, separator string, describe func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return strings.Join(texts, separator)
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func duration(minutes int) string {
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %02d min", minutes/60, minutes%60)
}
