package attendance

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Days are some days that follow one another. Start is the first moment of the first, and End
// the first moment after the last. Their time zone is the report's.
type Days struct{ Start, End time.Time }

// midnight returns the start of the day that is some days after a time's.
func midnight(t time.Time, later int) time.Time {
	noon := time.Date(t.Year(), t.Month(), t.Day()+later, 12, 0, 0, 0, t.Location())
	start := time.Date(noon.Year(), noon.Month(), noon.Day(), 0, 0, 0, 0, t.Location())
	if start.Day() != noon.Day() { // in some places, summer time skips midnight
		return start.Add(time.Hour)
	}
	return start
}

func daysFrom(first time.Time, count int) Days {
	return Days{midnight(first, 0), midnight(first, count)}
}

func (d Days) contains(t time.Time) bool { return !t.Before(d.Start) && t.Before(d.End) }

func (d Days) isOne() bool { return midnight(d.Start, 1).Equal(d.End) }

// everyDay is longer than any universe has run.
func everyDay(zone *time.Location) Days {
	return Days{time.Date(1971, 1, 1, 0, 0, 0, 0, zone), time.Date(3000, 1, 1, 0, 0, 0, 0, zone)}
}

const dayLayout = "Mon 2 Jan 2006"

// String is for the end of a sentence.
func (d Days) String() string {
	first, last, all := d.Start.Format(dayLayout), midnight(d.End, -1).Format(dayLayout), everyDay(d.Start.Location())
	switch {
	case d.isOne():
		return "on " + first
	case d.Start.Equal(all.Start) && d.End.Equal(all.End):
		return "on any day"
	case d.Start.Equal(all.Start):
		return "up to " + last
	case d.End.Equal(all.End):
		return "from " + first + " on"
	}
	return "from " + first + " to " + last
}

var (
	rangeMark = regexp.MustCompile(`\s*(?:\.\.+|–|\s-\s|\b(?:to|until)\b)\s*`)
	ordinal   = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b|\bof\b`)
	lastDays  = regexp.MustCompile(`^(?:last )?(\d{1,4}) (day|week)s?$`)
)

// ParseDays reads a day, a week or a month, or a range between two of them, as people type them.
// No text means today. A date that lacks its year is the latest such date that has begun.
func ParseDays(text string, now time.Time) (Days, error) {
	text = strings.TrimSpace(strings.ToLower(text))
	if text == "" {
		return daysFrom(now, 1), nil
	}
	text = strings.TrimPrefix(text, "from ")
	if since, ok := strings.CutPrefix(text, "since "); ok {
		text = since + ".."
	}
	ends := rangeMark.Split(text, 2)
	if words := strings.Fields(text); len(ends) == 1 {
		days, err := parseOne(text, now)
		if err == nil || len(words) != 2 {
			return days, err
		}
		if days, failed := parseRange(words[0], words[1], now); failed == nil {
			return days, nil
		}
		return days, err
	}
	return parseRange(ends[0], ends[1], now)
}

// parseRange leaves an end open if its text is empty.
func parseRange(from, to string, now time.Time) (Days, error) {
	first, last := everyDay(now.Location()), everyDay(now.Location())
	var err error
	if from != "" {
		if first, err = parseOne(from, now); err != nil {
			return Days{}, err
		}
	}
	if to != "" {
		if last, err = parseOne(to, now); err != nil {
			return Days{}, err
		}
	}
	// "Monday to Friday" on a Wednesday ends with the Friday that is still to come.
	for _, ahead := range []int{6, 183} {
		if later, err := parseOne(to, midnight(now, ahead)); err == nil && !last.End.After(first.Start) && isNamedDay(to) {
			last = later
		}
	}
	if !last.End.After(first.Start) {
		return Days{}, fmt.Errorf("%.40q is before %.40q; put the earlier day first", to, from)
	}
	return Days{first.Start, last.End}, nil
}

// isNamedDay is false of words like "yesterday", which count from today.
func isNamedDay(text string) bool {
	return !slices.ContainsFunc([]string{"today", "yesterday", "week", "month", "days", "last"}, func(word string) bool { return strings.Contains(text, word) })
}

func parseOne(text string, now time.Time) (Days, error) {
	words := strings.Fields(ordinal.ReplaceAllString(strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ").Replace(text), "$1"))
	if i := slices.Index(words, "sept"); i >= 0 {
		words[i] = "sep"
	}
	if days, ok := parseWords(strings.Join(words, " "), now); ok {
		return days, nil
	}
	if len(words) > 1 && weekday(words[0]) >= 0 {
		words = words[1:] // as a report prints a date
	}
	switch found := parseDate(strings.Join(words, " "), now); len(found) {
	case 0:
		return Days{}, fmt.Errorf(`%.40q is not a day; write it like %s, "%s", monday, yesterday or "last week", and a range as DAY..DAY`,
			text, now.Format(time.DateOnly), now.Format("2 Jan"))
	case 1:
		return found[0], nil
	default:
		return Days{}, fmt.Errorf("%.40q could be %s or %s; write one of those", text, found[0].Start.Format(time.DateOnly), found[1].Start.Format(time.DateOnly))
	}
}

// parseWords reads the days that are counted from today. A week begins on Monday.
func parseWords(text string, now time.Time) (Days, bool) {
	since := func(day time.Weekday) int { return (int(now.Weekday()-day) + 7) % 7 }
	thisMonth := midnight(now, 1-now.Day())
	switch text {
	case "all":
		return everyDay(now.Location()), true
	case "today":
		return daysFrom(now, 1), true
	case "yesterday":
		return daysFrom(midnight(now, -1), 1), true
	case "week", "this week":
		return daysFrom(midnight(now, -since(time.Monday)), 7), true
	case "last week":
		return daysFrom(midnight(now, -since(time.Monday)-7), 7), true
	case "month", "this month":
		return monthOf(now), true
	case "last month":
		return monthOf(midnight(thisMonth, -1)), true
	}
	if parts := lastDays.FindStringSubmatch(text); parts != nil {
		count, _ := strconv.Atoi(parts[1]) // it is a few digits
		if parts[2] == "week" {
			count *= 7
		}
		return daysFrom(midnight(now, 1-count), count), count > 0
	}
	name, isLast := strings.CutPrefix(text, "last ")
	day := weekday(name)
	if isLast && day == now.Weekday() {
		return daysFrom(midnight(now, -7), 1), true
	}
	return daysFrom(midnight(now, -since(day)), 1), day >= 0
}

// weekday is negative unless a word is at least three letters of a day's name.
func weekday(word string) time.Weekday {
	for day := range time.Weekday(7) {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), word) {
			return day
		}
	}
	return -1
}

func monthOf(t time.Time) Days {
	return daysFrom(midnight(t, 1-t.Day()), time.Date(t.Year(), t.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day())
}

// The layouts are those of [time.Parse]. A month's name may be short or long.
var (
	dayLayouts   = []string{"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2"}
	monthLayouts = []string{"2006 1", "Jan 2006"}
)

// parseDate returns each thing that a date could mean. 3/4/2026 is in April or in March, depending
// on the country, and a guess would give a report of the wrong day.
func parseDate(text string, now time.Time) (found []Days) {
	if found = parseWithYear(text, now.Location()); len(found) > 0 || strings.Count(text, " ") > 1 {
		return found
	}
	for year := now.Year(); year > now.Year()-4; year-- { // which reaches a 29 February
		for _, days := range parseWithYear(text+" "+strconv.Itoa(year), now.Location()) {
			isKnown := func(other Days) bool { return other.Start.Format("01-02") == days.Start.Format("01-02") }
			if !days.Start.After(now) && !slices.ContainsFunc(found, isKnown) {
				found = append(found, days)
			}
		}
	}
	return found
}

func parseWithYear(text string, zone *time.Location) (found []Days) {
	for _, layout := range slices.Concat(dayLayouts, monthLayouts) {
		t, err := time.Parse(layout, text)
		if err != nil {
			t, err = time.Parse(strings.Replace(layout, "Jan", "January", 1), text)
		}
		noon := time.Date(t.Year(), t.Month(), t.Day(), 12, 0, 0, 0, zone)
		days := daysFrom(noon, 1)
		if slices.Contains(monthLayouts, layout) {
			days = monthOf(noon)
		}
		if err == nil && everyDay(zone).contains(noon) && !slices.Contains(found, days) {
			found = append(found, days)
		}
	}
	return found
}
