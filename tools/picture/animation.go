package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"
)

// animation is a GIF in which each frame holds only the pixels that changed.
type animation struct {
	gif.GIF
	last *image.RGBA
}

func (a *animation) add(picture *image.RGBA) {
	const delay = int(frameTime / (10 * time.Millisecond))
	changed, uses := a.changes(picture)
	if len(changed) == 0 {
		a.Delay[len(a.Delay)-1] += delay
		return
	}
	var bounds image.Rectangle
	for _, p := range changed {
		bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	frame := image.NewPaletted(bounds, commonest(uses))
	nearest := map[color.RGBA]uint8{}
	for c := range uses {
		nearest[c] = uint8(1 + frame.Palette[1:].Index(c))
	}
	for _, p := range changed {
		frame.SetColorIndex(p.X, p.Y, nearest[picture.RGBAAt(p.X, p.Y)])
	}
	a.Image, a.Delay, a.Disposal = append(a.Image, frame), append(a.Delay, delay), append(a.Disposal, gif.DisposalNone)
	a.last = picture
}

// changes returns the pixels that differ from the last picture, and counts their colours.
func (a *animation) changes(picture *image.RGBA) (changed []image.Point, uses map[color.RGBA]int) {
	uses = map[color.RGBA]int{}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); a.last == nil || c != a.last.RGBAAt(x, y) {
				changed = append(changed, image.Pt(x, y))
				uses[c]++
			}
		}
	}
	return changed, uses
}

// commonest returns a palette whose first colour is transparent.
func commonest(uses map[color.RGBA]int) color.Palette {
	colours := slices.SortedFunc(maps.Keys(uses), func(a, b color.RGBA) int { return cmp.Compare(uses[b], uses[a]) })
	palette := color.Palette{color.Transparent}
	for _, c := range colours[:min(len(colours), 255)] {
		palette = append(palette, c)
	}
	return palette
}
