package attendance

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

// wednesday is 6 January 2027, late in the evening, when it is Thursday in UTC.
var wednesday = time.Date(2027, 1, 6, 22, 0, 0, 0, time.FixedZone("", -5*60*60))

func TestDaysAreReadAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"on Wed 6 Jan 2027":                      {"", "Today", "wed", "2027-01-06", "20270106", "2027/1/6", "6 Jan", "January 6th, 2027", "6th of january", "Wed 6 Jan 2027"},
		"on Tue 5 Jan 2027":                      {"yesterday", "Tues", "last tuesday"},
		"on Wed 30 Dec 2026":                     {"30 dec", "30/12", "12/30", "30.12.2026", "12/30/26", "30-Dec-2026", "last wednesday"},
		"on Thu 29 Feb 2024":                     {"29 feb"},
		"from Mon 4 Jan 2027 to Fri 8 Jan 2027":  {"mon..fri", "from Monday to Friday", "4 jan - 8 jan", "2027-01-04 2027-01-08", "2027-01-04...2027-01-08"},
		"from Mon 28 Dec 2026 to Sun 3 Jan 2027": {"last week", "28 dec until 3 jan"},
		"from Thu 31 Dec 2026 to Wed 6 Jan 2027": {"7 days", "last 1 week"},
		"from Tue 1 Dec 2026 to Thu 31 Dec 2026": {"December", "dec 2026", "2026-12", "last month"},
		"from Tue 1 Sep 2026 to Sun 31 Jan 2027": {"sept to jan"},
		"from Tue 1 Sep 2026 to Sun 28 Feb 2027": {"sep to feb"},
		"from Mon 4 Jan 2027 on":                 {"since monday", "2027-01-04.."},
		"up to Tue 5 Jan 2027":                   {"..yesterday", "until yesterday"},
		"on any day":                             {"all"},
	} {
		for _, text := range texts {
			if days, err := ParseDays(text, wednesday); err != nil || days.String() != want {
				t.Errorf("%q is %v (%v), want %s", text, days, err, want)
			}
		}
	}
	for text, want := range map[string]string{
		"3/4/2026": "2026-04-03 or 2026-03-04", "3/4": "2026-04-03 or 2026-03-04", "2026-02-30": "is not a day", "soon": "is not a day", "0 days": "is not a day",
		"today..yesterday": "earlier day first", "2026-12-02..2026-12-01": "earlier day first",
	} {
		if days, err := ParseDays(text, wednesday); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %v (%v), want %q", text, days, err, want)
		}
	}
}

func TestADayFollowsSummerTime(t *testing.T) {
	for zone, date := range map[string]string{"Europe/London": "2026-03-29", "America/Santiago": "2026-09-06"} {
		location, err := time.LoadLocation(zone)
		if err != nil {
			t.Fatal(err)
		}
		days, err := ParseDays(date, wednesday.In(location))
		if err != nil || days.End.Sub(days.Start) != 23*time.Hour || days.Start.Format(time.DateOnly) != date {
			t.Errorf("in %s the day lasts from %v to %v (%v)", zone, days.Start, days.End, err)
		}
	}
}

func FuzzParseDays(f *testing.F) {
	for _, seed := range []string{"mon..fri", "3/4", "last 3 weeks", "since 1st Sept", "9999 weeks"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if days, err := ParseDays(text, wednesday); err == nil && (!days.Start.Before(days.End) || days.Start.Hour()+days.End.Hour() != 0) {
			t.Errorf("%q lasts from %v to %v", text, days.Start, days.End)
		}
	})
}
