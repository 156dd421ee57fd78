package console

import (
	"slices"
	"testing"
	"time"

	"github.com/skip2/go-qrcode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/universe"
)

// darkPixels is a frame as a camera sees it, with two pixels to a cell.
func darkPixels(frame display.Frame, traits display.Traits) picture {
	width, height := frame.Canvas.Size()
	pixels := make(picture, 2*height)
	for y := range pixels {
		for x := range width {
			cell := frame.Canvas.At(x, y/2)
			look := display.Resolve(frame.Theme, cell)
			colour := look.BG
			if cell.Glyph == []string{"▀", "▄"}[y%2] {
				colour = look.FG
			}
			_, green, _ := colour.Parts()
			// Without colours, a light terminal has its own ink and paper, the other way round.
			pixels[y] = append(pixels[y], green < 128 != (frame.Theme == game.Monochrome && traits.Light))
		}
	}
	return pixels
}

// hasCode reports whether pixels hold the whole QR code of a text, with its margin, dark
// on light, at a scale.
func hasCode(t *testing.T, pixels picture, text string, scale int) bool {
	code, err := qrcode.New(text, qrcode.Low)
	if err != nil {
		t.Fatal(err)
	}
	var want picture
	for _, row := range code.Bitmap() {
		var wide []bool
		for _, dark := range row {
			wide = append(wide, slices.Repeat([]bool{dark}, scale)...)
		}
		want = append(want, slices.Repeat(picture{wide}, scale)...)
	}
	for top := 0; top+len(want) <= len(pixels); top++ {
		for left := 0; left+len(want) <= len(pixels[0]); left++ {
			if slices.EqualFunc(pixels[top:top+len(want)], want, func(row, wanted []bool) bool {
				return slices.Equal(row[left:left+len(wanted)], wanted)
			}) {
				return true
			}
		}
	}
	return false
}

func TestTheCodeIsDarkOnLightInEveryTheme(t *testing.T) {
	const url = "http://192.168.100.200:4560/"
	for _, traits := range []display.Traits{{}, {Light: true}, {Monochrome: true}, {ASCII: true}} {
		onBench(t, setUp{traits: traits}, func(t *testing.T, b *bench) {
			for range display.Themes {
				b.Resize(80, 24)
				if b.keys(display.KeyF2); traits.ASCII {
					b.shows("Enlarge the window for a QR code.")
				} else if !hasCode(t, darkPixels(b.Frame(), traits), url, 1) {
					t.Errorf("no code with %+v in the %s theme:\n%s", traits, b.Frame().Theme, b)
				}
				b.Resize(160, 50)
				if b.settle(); !hasCode(t, darkPixels(b.Frame(), traits), url, 2) {
					t.Errorf("no large code with %+v in the %s theme:\n%s", traits, b.Frame().Theme, b)
				}
			}
		})
	}
	onBench(t, setUp{traits: display.Traits{Monochrome: true}}, func(t *testing.T, b *bench) {
		if b.keys("i"); !hasCode(t, darkPixels(b.Frame(), display.Traits{Light: true}), url, 1) {
			t.Errorf("the code was not inverted for a terminal that is light without saying so:\n%s", b)
		}
	})
}

func TestTheAddressFollowsTheNetwork(t *testing.T) {
	onBench(t, setUp{config: universe.Config{Password: "sesame"}}, func(t *testing.T, b *bench) {
		b.shows("world 192.168.100.200", "Ask the teacher for the password.", "race, with no password")
		b.hides("sesame", "Only this machine")
		b.host.Store("127.0.0.1")
		time.Sleep(addressesEvery)
		b.shows("ssh -p 2222 NAME@127.0.0.1", "Only this machine")
		if !hasCode(t, darkPixels(b.Frame(), display.Traits{}), "http://127.0.0.1:4560/", 1) {
			t.Errorf("the code is not the new address's:\n%s", b)
		}
		b.keys("a")
		b.shows("http://[fd00::7]:4560/")
	})
}
