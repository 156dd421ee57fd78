package ui

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/screen/display"
)

// Field is a line of text that is being typed.
type Field struct {
	// Limit is in characters as a person counts them. Zero means a generous one.
	Limit int
	// Secret shows stars in place of the text.
	Secret bool
	// Placeholder is shown while the field is empty.
	Placeholder string

	// before and after are the text on each side of the cursor.
	before, after string
	widget        display.Widget
}

const (
	usualLimit = 1000
	// mostBytes limits the text too, since one character can have any number of accents.
	mostBytes = 4096
)

// Text returns what was typed, without spaces around it.
func (d *Field) Text() string { return strings.TrimSpace(d.Typed()) }

// Typed returns the text exactly as it is.
func (d *Field) Typed() string { return d.before + d.after }

// Set replaces the text, and puts the cursor after it.
func (d *Field) Set(text string) { d.before, d.after = text, "" }

// Handle edits the text.
func (d *Field) Handle(event display.Event) Outcome {
	if d.widget.Owns(event) {
		return d.edit(event)
	}
	switch event.Key {
	case game.KeyEnter:
		return Chosen
	case game.KeyEscape:
		return Cancelled
	case game.KeyLeft:
		last := lastGlyph(d.before)
		d.before, d.after = strings.TrimSuffix(d.before, last), last+d.after
	case game.KeyRight:
		first, rest, _, _ := uniseg.FirstGraphemeClusterInString(d.after, -1)
		d.before, d.after = d.before+first, rest
	case game.KeyHome:
		d.before, d.after = "", d.before+d.after
	case game.KeyEnd:
		d.Set(d.before + d.after)
	case game.KeyBackspace:
		d.before = strings.TrimSuffix(d.before, lastGlyph(d.before))
	case game.KeyDelete:
		_, d.after, _, _ = uniseg.FirstGraphemeClusterInString(d.after, -1)
	case display.KeyClear:
		d.Set("")
	default:
		if event.Kind != display.Paste && !display.IsCharacter(event.Key) {
			return Ignored
		}
		d.Insert(string(event.Key) + strings.TrimSpace(event.Text))
	}
	return Handled
}

// Insert types some text at the cursor, as far as the limit allows.
func (d *Field) Insert(text string) {
	text = plaintext.Printable(text)
	// An accent joins the character before it, so the limit is applied afterwards.
	room := cmp.Or(d.Limit, usualLimit) - len(glyphs(d.after))
	typed := glyphs(d.before + text)
	if longer := strings.Join(typed[:max(min(room, len(typed)), 0)], ""); len(longer) > len(d.before) && len(longer) <= mostBytes {
		d.before = longer
	}
}

// Draw paints the field on one row, scrolled so that the cursor is in sight.
func (d *Field) Draw(f *Frame, r Rect) {
	if f.Describes() {
		d.describe(f, r)
		return
	}
	r.H = min(r.H, 1)
	c, style := f.In(r), game.Style{BG: game.Panel, Underline: f.Theme == game.Monochrome}
	c.Fill(style)
	before, after := d.before, d.after
	if d.Secret {
		before, after = strings.Repeat("*", len(glyphs(before))), strings.Repeat("*", len(glyphs(after)))
	}
	x := c.Text(min(r.W-1-game.Width(before), 0), 0, before, style)
	c.Text(x, 0, after, style)
	if before+after == "" {
		style.FG, style.Dim = game.Grey, f.Theme == game.Monochrome
		c.Text(0, 0, game.Fit(d.Placeholder, r.W), style)
	}
	f.Typing, f.Cursor = true, &display.Point{X: r.X + x, Y: r.Y}
}

func glyphs(text string) []string {
	var all []string
	for g := uniseg.NewGraphemes(text); g.Next(); {
		all = append(all, g.Str())
	}
	return all
}

func lastGlyph(text string) string {
	if all := glyphs(text); len(all) > 0 {
		return all[len(all)-1]
	}
	return ""
}
