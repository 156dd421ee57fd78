package ui

import (
	"fmt"
	"strings"
)

// Progress is a dialog with a bar, for a file that is on its way.
type Progress struct {
	dialog *Dialog
	text   string
}

// ShowProgress opens a progress bar. It calls closed when the bar goes, which Esc can cause.
func (l *Loop) ShowProgress(text string, closed func()) *Progress {
	p := &Progress{l.Tell("Please wait", text), text}
	p.dialog.stop = closed
	p.Set(0, 0)
	return p
}

// Set says how many bytes have arrived. A total of zero is not known yet.
func (p *Progress) Set(done, total int64) { p.dialog.Text = p.text + "\n" + ProgressBar(done, total) }

// Close takes the bar away.
func (p *Progress) Close() { p.dialog.loop.Close(p.dialog) }

// ProgressBar draws how many bytes of a total have arrived, in a line that fits a phone.
func ProgressBar(done, total int64) string {
	const width, mebibyte = 20, 1 << 20
	if total <= 0 {
		return strings.Repeat("░", width)
	}
	full := int(width * min(done, total) / total)
	return fmt.Sprintf("%s%s %.1f of %.1f MiB", strings.Repeat("█", full), strings.Repeat("░", width-full), float64(done)/mebibyte, float64(total)/mebibyte)
}
