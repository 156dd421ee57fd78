package game

import "image"

// Picture is an image that covers some cells of a [Canvas].
type Picture struct {
	Image               *image.NRGBA
	X, Y, Width, Height int
}

// PictureGlyph is in each cell in which a picture can be seen. It looks like a space.
const PictureGlyph = "\u00a0"

// Picture stretches an image over the whole canvas, with sharp pixels. Use it with [Canvas.Sub]
// for a tile. It lies over earlier pictures, and later text lies over it.
//
// Pictures are shown only where [Context.Pictures] is true. Each image is sent to the player
// once, so make it once and do not change it. It may have up to 64 by 64 pixels.
func (c *Canvas) Picture(picture *image.NRGBA) {
	if c.clip.left >= c.clip.right || c.clip.top >= c.clip.bottom {
		return
	}
	for y := c.clip.top; y < c.clip.bottom; y++ {
		row := c.span(c.clip.left, c.clip.right, y)
		for x := range row {
			row[x].Glyph = PictureGlyph
		}
	}
	width, height := c.Size()
	*c.pictures = append(*c.pictures, Picture{picture, c.area.left, c.area.top, width, height})
}

// Pictures returns the pictures that were drawn, the lowest first. The result is good until
// the next drawing, and must not be changed.
func (c *Canvas) Pictures() []Picture {
	if c.pictures == nil {
		return nil
	}
	if c.area.left == 0 && c.area.top == 0 {
		return *c.pictures
	}
	pictures := append([]Picture(nil), *c.pictures...)
	for i := range pictures {
		pictures[i].X -= c.area.left
		pictures[i].Y -= c.area.top
	}
	return pictures
}

// copyPictures adds another canvas's pictures, whose cells are being copied. If they cover the
// whole grid, the earlier pictures are gone.
func (c *Canvas) copyPictures(from *Canvas) {
	if c.pictures == nil {
		return
	}
	if c.pictures != from.pictures && c.area == from.area && c.isWhole() && (c.area.right-c.area.left)*(c.area.bottom-c.area.top) == len(c.cells) {
		*c.pictures = (*c.pictures)[:0]
	}
	for _, picture := range from.Pictures() {
		picture.X, picture.Y = picture.X+c.area.left, picture.Y+c.area.top
		*c.pictures = append(*c.pictures, picture)
	}
}
