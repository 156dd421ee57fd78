package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

func TestTheScenesShowGamesBeingPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		short := slices.Clone(scenes)
		for i := range short {
			short[i].skip, short[i].length = 0, 2*time.Second
		}
		frames, err := film(short)
		if err != nil || len(frames) != 40 {
			t.Fatal(len(frames), err)
		}
		for i, title := range []string{"Dungeon", "Ludo"} {
			first, last := frames[20*i+2].Canvas.String(), frames[20*i+19].Canvas.String()
			if !strings.Contains(last, title) || first == last {
				t.Errorf("the scene of %s is still, or shows something else:\n%s", title, last)
			}
		}
	})
}

func TestTheAnimationPlaysBackWhatWasPainted(t *testing.T) {
	p, err := newPainter()
	if err != nil {
		t.Fatal(err)
	}
	var a animation
	var painted *image.RGBA
	for _, text := range []string{"a╭▀★", "a╭▀★", "b╭░☺"} {
		c := game.NewCanvas(5, 2)
		c.Text(1, 1, text, game.Style{FG: game.Red, Bold: true})
		painted = p.paint(display.Frame{Canvas: c, Theme: game.Dark})
		a.add(painted)
	}
	screen := image.NewRGBA(painted.Rect)
	for _, frame := range a.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	if !bytes.Equal(screen.Pix, painted.Pix) || !slices.Equal(a.Delay, []int{20, 10}) {
		t.Errorf("the playback differs, or has the delays %v", a.Delay)
	}
	for _, glyph := range []string{"a", "╭", "▀", "★", "░", "⚑"} {
		if slices.Max(p.mask(letter{glyph: glyph}).Pix) == 0 {
			t.Errorf("%s is painted as a blank", glyph)
		}
	}
}

func TestThePictureInTheDocsIsSmall(t *testing.T) {
	file, err := os.ReadFile("../../docs/picture.gif")
	if err != nil {
		t.Fatal(err)
	}
	if size, err := gif.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != columns*cellWidth || len(file) > 600_000 {
		t.Errorf("it is %d pixels wide and takes %d bytes (%v)", size.Width, len(file), err)
	}
}
