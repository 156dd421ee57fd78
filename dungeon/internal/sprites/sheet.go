// Package sprites holds the dungeon's pixel art, and reads people's own from a PNG
// sheet. It knows nothing of how a sprite reaches the screen.
package sprites

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
)

// Sprite is a place on a sheet, counted row by row.
type Sprite int

// The sprites, eight to a row.
const (
	Wall Sprite = iota
	Floor
	Hallway
	Scorched
	Pillar
	Rubble
	Door
	OpenDoor

	LockedDoor
	SealedStairs
	Stairs
	Spikes
	Alarm
	Portal
	Mark
	Grave

	Loot
	Key
	Chest
	Potion
	Weapon
	Armour
	You
	Friend

	Monster
	Rat
	Goblin
	Jackal
	Archer
	Thief
	Ogre
	Guardian

	Gate
	Plate
	Grass
	Lava
	Bomb
	Blink
	Horn
	Bait
)

// The shape of a sheet, in sprites, and the limits of a sprite's side, in pixels.
const (
	Columns = 8
	Rows    = 5
	// leastRows is for a sheet without the last row, whose sprites are then the built-in ones.
	leastRows = 4
	Smallest  = 4
	Largest   = 32

	largestFile = 1 << 20
)

// Sheet is a picture of every sprite.
type Sheet struct{ picture image.Image }

// Read decodes a PNG sheet in any colour mode.
func Read(file []byte) (Sheet, error) {
	expected := fmt.Sprintf("a sprite sheet is a PNG of %d by %d or %d square sprites of %d to %d pixels, such as %dx%d or %dx%d",
		Columns, leastRows, Rows, Smallest, Largest, Columns*8, leastRows*8, Columns*8, Rows*8)
	if len(file) > largestFile {
		return Sheet{}, fmt.Errorf("the file is over %d KiB; %s", largestFile>>10, expected)
	}
	// The size is checked first, since a small file can unpack to a huge picture.
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return Sheet{}, fmt.Errorf("the file is not a PNG; %s", expected)
	}
	if side := size.Width / Columns; side < Smallest || side > Largest || size.Width != side*Columns ||
		size.Height != side*Rows && size.Height != side*leastRows {
		return Sheet{}, fmt.Errorf("the picture is %dx%d; %s", size.Width, size.Height, expected)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return Sheet{}, fmt.Errorf("the PNG is damaged (%w); save it again", err)
	}
	return Sheet{picture}, nil
}

// PNG returns the sheet as a file.
func (s Sheet) PNG() ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, s.picture)
	return file.Bytes(), err
}

// Side is the width and height of a sprite.
func (s Sheet) Side() int { return s.picture.Bounds().Dx() / Columns }

// seeThrough stands for transparency in a picture that cannot have any.
var seeThrough = color.NRGBA{R: 255, B: 255, A: 255}

// Pixel returns one pixel of a sprite that is scaled to a side, or false where the
// sprite is transparent.
func (s Sheet) Pixel(sprite Sprite, side, x, y int) (color.NRGBA, bool) {
	if int(sprite)/Columns*s.Side() >= s.picture.Bounds().Dy() {
		s = Large
	}
	own := s.Side()
	x = int(sprite)%Columns*own + (2*x+1)*own/(2*side)
	y = int(sprite)/Columns*own + (2*y+1)*own/(2*side)
	pixel, _ := color.NRGBAModel.Convert(s.picture.At(x, y)).(color.NRGBA)
	return pixel, pixel.A >= 128 && pixel != seeThrough
}
