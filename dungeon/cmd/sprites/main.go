// Command sprites writes the dungeon's built-in sprite sheet, as a template to paint over.
package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/internal/engine/wholefile"
)

type command struct {
	File  string `arg:"" help:"The PNG file to make."`
	Small bool   `help:"Write the sprites of 4x4 pixels, not those of 8x8."`
}

func main() {
	var c command
	kong.Parse(&c, kong.Description("Write the dungeon's sprite sheet, as a template.")).FatalIfErrorf(c.write())
}

func (c *command) write() error {
	sheet := sprites.Large
	if c.Small {
		sheet = sprites.Small
	}
	content, err := sheet.PNG()
	if err != nil {
		return err
	}
	err = wholefile.Create(c.File, content, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and may be somebody's work; choose another name", c.File)
	}
	return err
}
