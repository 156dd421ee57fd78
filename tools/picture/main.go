// Command picture makes the README's animation, by filming a real world that plays on a
// real universe inside this process. Run it from the top of the checkout:
//
//	go run ./tools/picture
//
// The maps and the dice are seeded. Computers are not, so no two takes are quite alike.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/gif"
	"os"
	"time"

	"github.com/universe/universe/game"
)

var scenes = []scene{
	{
		game: "dungeon", settings: "computers=5 width=22 height=16 monsters=7 loot=6 walls=4 goal=both health=20 seed=gate",
		keys: explore, skip: 7 * time.Second, length: 8 * time.Second,
	},
	{
		game: "ludo", settings: "computers=3 head-start=2 pace=400 seed=race",
		keys: roll, skip: 25 * time.Second, length: 7 * time.Second,
	},
}

// explore sets out again whenever the hero stops, and strikes at what stopped them.
// Late in the scene, it changes to sprites.
func explore(frame int) []game.Key {
	if frame == 112 {
		return []game.Key{"t", "t"}
	}
	return map[int][]game.Key{0: {"x"}, 7: {"e"}}[frame%9]
}

// roll takes the pawn that is selected, whenever there is a choice.
func roll(frame int) []game.Key { return map[int][]game.Key{0: {game.KeyEnter}}[frame%7] }

func main() {
	path := flag.String("o", "docs/picture.gif", "the file to write")
	flag.Parse()
	if err := makePicture(*path, scenes); err != nil {
		fmt.Fprintln(os.Stderr, "picture:", err)
		os.Exit(1)
	}
}

func makePicture(path string, scenes []scene) error {
	frames, err := film(scenes)
	if err != nil {
		return err
	}
	p, err := newPainter()
	if err != nil {
		return err
	}
	var a animation
	for _, frame := range frames {
		a.add(p.paint(frame))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &a.GIF); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
