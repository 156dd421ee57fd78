package attendance

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/universe/universe/internal/engine/plaintext"
)

var (
	columns = []string{
		"date", "name", "kind", "came", "arrived", "left", "minutes", "visits", "games", "tables",
		"own moves", "stand-in moves", "won", "lost", "results", "handed in", "tournament places",
	}
	kindNames = map[kind]string{human: "person", bot: "bot", sender: "no player"}
)

// byteOrderMark tells Excel that the file is in UTF-8.
const byteOrderMark = "\ufeff"

// WriteCSV writes the report for a spreadsheet, with a row for each person and day.
func (r *Report) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, byteOrderMark, list(columns, ",", quote), "\r\n")
	for _, p := range r.people {
		for _, d := range p.days() {
			fmt.Fprint(out, list(row(p, d), ",", quote), "\r\n")
		}
	}
	return out.Flush()
}

// quote also quotes a cell that has a semicolon, unlike encoding/csv. LibreOffice can divide cells there too.
func quote(cell string) string {
	if strings.ContainsAny(cell, `,;"`) {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

// row leaves a cell empty if its value is not known.
func row(p *person, d *day) []string {
	var arrived, left, minutes string
	came := "yes"
	if !d.came() {
		came, minutes = "no", "0"
	} else if len(d.visits) > 0 {
		arrived, left, minutes = d.visits[0].arrived.Format("15:04"), d.visits[len(d.visits)-1].departed.Format("15:04"), strconv.Itoa(d.minutes())
	}
	all, games := sum(d.plays), d.games()
	return []string{
		d.date.Format(time.DateOnly), asText(p.name), kindNames[p.kind], came, arrived, left, minutes, d.listVisits(),
		asText(list(games, ", ", func(t total) string { return t.game })), strconv.Itoa(all.tables),
		strconv.Itoa(all.own), strconv.Itoa(all.standIn), strconv.Itoa(all.outcomes[won]), strconv.Itoa(all.outcomes[lost]),
		asText(list(games, "; ", func(t total) string { return t.game + ": " + t.describeResults() })),
		asText(d.listHandIns()), asText(d.listPlaces()),
	}
}

var (
	// notText matches what a spreadsheet may take for a formula, a number, a truth value or a date.
	notText = regexp.MustCompile(`(?i)^\s*(?:[-=+@#'.,(\pN\p{Sc}]|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[-\s./]*\d)`)
	// formulaAfterSemicolon matters where cells are divided by semicolons, as in much of Europe.
	formulaAfterSemicolon = regexp.MustCompile(`(;[\s"]*)([-=+@])`)
)

// asText puts an apostrophe before whatever a spreadsheet would not leave as it is. Quoting the
// cell would not be enough.
func asText(text string) string {
	text = formulaAfterSemicolon.ReplaceAllString(plaintext.Printable(text), "$1'$2")
	if notText.MatchString(norm.NFKC.String(plaintext.Visible(text))) {
		return "'" + text
	}
	return text
}
