// Package progress shows how much of a file has arrived, as a line or as a dialog.
package progress

import (
	"fmt"
	"strings"

	"github.com/universe/universe/internal/screen/ui"
)

// Dialog has a bar, for a file that is on its way.
type Dialog struct {
	loop   *ui.Loop
	dialog *ui.Dialog
	text   string
}

// Show opens a dialog. It calls closed when that goes, which Esc can cause.
func Show(loop *ui.Loop, text string, closed func()) *Dialog {
	d := &Dialog{loop, loop.Tell("Please wait", text), text}
	d.dialog.Stop = closed
	d.Set(0, 0)
	return d
}

// Set says how many bytes have arrived. A total of zero is not known yet.
func (d *Dialog) Set(done, total int64) { d.dialog.Text = d.text + "\n" + Bar(done, total) }

// Close takes the dialog away.
func (d *Dialog) Close() { d.loop.Close(d.dialog) }

// Bar draws how many bytes of a total have arrived, in a line that fits a phone.
func Bar(done, total int64) string {
	const width, mebibyte = 20, 1 << 20
	if total <= 0 {
		return strings.Repeat("░", width)
	}
	full := int(width * min(done, total) / total)
	return fmt.Sprintf("%s%s %.1f of %.1f MiB", strings.Repeat("█", full), strings.Repeat("░", width-full), float64(done)/mebibyte, float64(total)/mebibyte)
}
