package launch

// This file has the universe's commands for students who write a game.

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/universe/universe/internal/engine/trace"
	"github.com/universe/universe/internal/kit/scaffold"
)

type traceCommand struct {
	File  string `arg:"" help:"A record, or - for standard input."`
	Text  bool   `help:"Draw in plain text instead of Mermaid."`
	Views bool   `help:"Also draw the views that follow each event."`
	From  int    `placeholder:"N" help:"The first event to draw, counting from 1."`
	To    int    `placeholder:"N" help:"The last event to draw."`
}

func (c *traceCommand) Run(p program) error {
	return withFile(c.File, func(content io.Reader) (string, error) {
		return trace.Draw(os.Stdout, p.allGames(), content, trace.Options{Text: c.Text, Views: c.Views, From: c.From, To: c.To})
	})
}

type newCommand struct {
	Name   []string `arg:"" optional:"" help:"The game's name, which is also its folder's."`
	Source string   `placeholder:"DIR" type:"path" help:"Build against this checkout of Universe, and give the game its own two commands."`
	Update bool     `help:"Make no new game, but give the one in that folder, or this one, a fresh copy of Universe."`
}

func (c *newCommand) Run() error {
	if c.Update {
		return scaffold.Update(os.Stdout, cmp.Or(strings.Join(c.Name, " "), "."))
	}
	return scaffold.New(os.Stdout, strings.Join(c.Name, " "), c.Source)
}
