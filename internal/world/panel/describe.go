package panel

import (
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// describedEntries is how much of a log a web page is sent, until the person asks for all of it.
const describedEntries = 20

// describedLog is kept from frame to frame, since most frames bring no news.
type describedLog struct {
	version logVersion
	items   []display.Item
}

// logVersion changes whenever the log would look different.
type logVersion struct {
	added, repeats, hidden int
	theme                  game.Theme
}

func (l *Log) describe(f *ui.Frame) {
	latest := l.entries[max(len(l.entries)-describedEntries, 0):]
	version := logVersion{added: l.added, theme: f.Theme}
	for _, entry := range latest {
		if version.repeats += entry.repeats; entry.isHidden() {
			version.hidden++
		}
	}
	if version != l.described.version {
		l.described = describedLog{version, make([]display.Item, len(latest))}
		for i, entry := range latest {
			cells := f.Spans(entry.shown())
			if f.Traits.Touch && len(cells) == 1 { // chat has more spans, and stays as it was said
				cells[0].Text = buttons.RewordNews(f.Document, cells[0].Text)
			}
			l.described.items[i] = display.Item{ID: strconv.Itoa(entry.number), Cells: cells}
		}
	}
	f.Document.Log = &display.Part{Items: l.described.items}
}

// Takes reports whether an event is a line from a web page's own chat field.
func (l *Log) Takes(event display.Event) bool { return l.chat.Owns(event) && event.Done }

func (l *Log) sayLine(text string, say func(text string) bool) {
	line := ui.Field{Limit: longestChat}
	if line.Insert(text); line.Text() != "" && !say(line.Text()) {
		l.Warn("Not sent, as there is no connection: " + line.Text())
	}
}

func describeScores(f *ui.Frame, scores []game.Score, own game.Seat) {
	var rows []ui.Line
	for _, score := range scores {
		if score.Won {
			score.Name = "★ " + score.Name
		}
		rows = append(rows, ui.Styled(score.Name, game.Style{Bold: score.Seat == own}).Add(strconv.Itoa(score.Score), ui.Accent))
	}
	f.DescribeTable(ui.Rect{}, nil, rows)
}
