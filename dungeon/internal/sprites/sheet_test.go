package sprites

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

func encode(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestEverySpriteIsDrawnAndDifferent(t *testing.T) {
	for art, side := range map[string]int{smallArt: 4, largeArt: 8} {
		for _, row := range strings.Fields(art) {
			if len(row) != side || strings.ContainsFunc(row, func(r rune) bool { return r != '.' && paints[r] == 0 }) {
				t.Errorf("%q is not a row of %d pixels", row, side)
			}
		}
		sheet, seen := paint(art), map[string]Sprite{}
		for sprite := range Sprite(Columns * Rows) {
			var pixels strings.Builder
			for i := range side * side {
				if pixel, ok := sheet.Pixel(sprite, side, i%side, i/side); ok {
					fmt.Fprint(&pixels, i, pixel)
				}
			}
			if twin, ok := seen[pixels.String()]; ok || pixels.Len() == 0 {
				t.Errorf("at %d pixels, sprite %d is blank or the same as %d", side, sprite, twin)
			}
			seen[pixels.String()] = sprite
		}
	}
}

func TestEveryColourModeIsRead(t *testing.T) {
	bounds := image.Rect(0, 0, 48, 24)
	for _, picture := range []draw.Image{
		image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewRGBA64(bounds), image.NewNRGBA64(bounds),
		image.NewGray(bounds), image.NewGray16(bounds), image.NewPaletted(bounds, palette.WebSafe),
		image.NewPaletted(bounds, color.Palette{color.Transparent, color.White}),
	} {
		picture.Set(6+2, 6+3, color.White)
		sheet, err := Read(encode(t, picture))
		if err != nil {
			t.Fatalf("%T: %v", picture, err)
		}
		if pixel, ok := sheet.Pixel(SealedStairs, 6, 2, 3); !ok || pixel != (color.NRGBA{255, 255, 255, 255}) {
			t.Errorf("%T: the white pixel is %v, %v", picture, pixel, ok)
		}
	}
}

func TestMagentaIsTransparent(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 32, 16))
	picture.Set(0, 0, seeThrough)
	if _, ok := (Sheet{picture}).Pixel(Wall, 4, 0, 0); ok {
		t.Error("magenta is drawn")
	}
}

func TestAWrongSheetIsRefusedWithTheSizeExpected(t *testing.T) {
	sized := func(width, height int) []byte { return encode(t, image.NewGray(image.Rect(0, 0, width, height))) }
	for _, file := range [][]byte{nil, []byte("GIF89a"), sized(64, 64), sized(65, 32), sized(16, 8), sized(512, 256), make([]byte, largestFile+1)} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), "64x32") {
			t.Errorf("a file of %d bytes got %v", len(file), err)
		}
	}
	if _, err := Read(sized(64, 32)[:50]); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("half a file got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encode(f, Small.picture))
	f.Add([]byte("\x89PNG\r\n\x1a\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if sheet, err := Read(file); err == nil {
			sheet.Pixel(Guardian, Smallest, Smallest-1, Smallest-1)
			if side := sheet.Side(); side < Smallest || side > Largest {
				t.Errorf("sprites of %d pixels were accepted", side)
			}
		}
	})
}
