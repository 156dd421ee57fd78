package browser

import (
	"image"
	"slices"

	"github.com/universe/universe/game"
)

const (
	// largestImage is the longest side of an image that is sent, in pixels.
	largestImage = 64
	// mostImages is how many images a page keeps. If a frame needs more, it starts again.
	mostImages = 512
)

// sentImage is an image's pixels, which the page keeps under a number.
type sentImage struct {
	Number int    `json:"number"`
	Width  int    `json:"width"`
	RGBA   []byte `json:"rgba"`
}

// strip is one image several times in a row: its number, then x, y, width and height in cells,
// and how many times.
type strip [6]int

// pictureChange replaces the page's strips, apart from the first few.
type pictureChange struct {
	Keep   int         `json:"keep"`
	Strips []strip     `json:"strips,omitzero"`
	Images []sentImage `json:"images,omitzero"`
}

// pictureState is what a page has been told of pictures.
type pictureState struct {
	numbers map[*image.NRGBA]int
	strips  []strip
}

// change returns what the page needs in order to show some pictures, or nil if it shows them.
func (s *pictureState) change(pictures []game.Picture) *pictureChange {
	first := s.numbers == nil // the page may still have an earlier connection's pictures
	if first || len(s.numbers) >= mostImages {
		s.numbers = map[*image.NRGBA]int{}
	}
	var change pictureChange
	strips := make([]strip, 0, len(s.strips)+16)
	for _, p := range pictures {
		number, known := s.numbers[p.Image]
		if !known {
			if !canSend(p.Image) || len(s.numbers) >= mostImages {
				continue
			}
			number = len(s.numbers)
			s.numbers[p.Image] = number
			change.Images = append(change.Images, pixelsOf(p.Image, number))
		}
		if last := len(strips) - 1; last >= 0 && strips[last] == (strip{number, p.X - strips[last][5]*p.Width, p.Y, p.Width, p.Height, strips[last][5]}) {
			strips[last][5]++
		} else {
			strips = append(strips, strip{number, p.X, p.Y, p.Width, p.Height, 1})
		}
	}
	if !first && change.Images == nil && slices.Equal(strips, s.strips) {
		return nil
	}
	for change.Keep < min(len(strips), len(s.strips)) && strips[change.Keep] == s.strips[change.Keep] {
		change.Keep++
	}
	change.Strips, s.strips = strips[change.Keep:], strips
	return &change
}

func canSend(picture *image.NRGBA) bool {
	return picture != nil && !picture.Rect.Empty() && max(picture.Rect.Dx(), picture.Rect.Dy()) <= largestImage
}

func pixelsOf(picture *image.NRGBA, number int) sentImage {
	sent := sentImage{Number: number, Width: picture.Rect.Dx()}
	for y := range picture.Rect.Dy() {
		sent.RGBA = append(sent.RGBA, picture.Pix[y*picture.Stride:][:4*sent.Width]...)
	}
	return sent
}
