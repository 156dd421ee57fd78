package try

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/screen/ui"
)

// problem is a compile error or a fault, with the author's own lines.
type problem struct {
	heading, message string
	// source is the line that is to blame and those around it, and more is whatever else is known.
	source, more []ui.Line
}

var (
	// place is a file and a line, and perhaps a column, as in "./rules.go:12:3".
	place = regexp.MustCompile(`^(.+\.go):(\d+)`)
	// call is two lines of a Go stack trace: a function, then its file and line.
	call = regexp.MustCompile(`(?m)^(\S+)\(.*\n\t(.+\.go:\d+)`)
)

func explain(err error, folder string) *problem {
	if fault := runner.AsFault(err); fault != nil {
		p := &problem{heading: "A fault", message: ui.Sentence(fault), source: excerpt(folder, fault.Place)}
		if fault.Kind == runner.Panicked {
			p.heading = "A panic"
		}
		for _, found := range call.FindAllStringSubmatch(fault.Stack, -1) {
			if at := runner.PlaceIn(found[0]); at != "" {
				p.more = append(p.more, ui.Styled(ui.Pad(at, 20)+" ", ui.Plain).Add(path.Base(found[1]), ui.Faint))
			}
		}
		return p
	}
	failed, ok := errors.AsType[*pack.CompileError](err)
	if !ok {
		return &problem{heading: "The game cannot start", message: ui.Sentence(err)}
	}
	p := &problem{heading: "It does not compile"}
	for line := range strings.Lines(failed.Output) {
		switch line = strings.TrimPrefix(strings.TrimSpace(line), "./"); {
		case line == "" || strings.HasPrefix(line, "# "): // the package's name
		case p.message == "":
			p.message, p.source = line, excerpt(folder, line)
		default:
			p.more = append(p.more, ui.Styled(line, ui.Plain))
		}
	}
	return p
}

// excerpt returns the lines around a place in the source, if that can be found.
func excerpt(folder, at string) (lines []ui.Line) {
	const around = 2
	found := place.FindStringSubmatch(strings.ReplaceAll(at, `\`, "/"))
	if found == nil || folder == "" {
		return nil
	}
	// A fault names only the file, which may be in a folder of the game's.
	files := os.DirFS(folder)
	content, err := fs.ReadFile(files, found[1])
	for _, folders := range []string{"*/", "*/*/"} {
		if matches, _ := fs.Glob(files, folders+found[1]); err != nil && len(matches) > 0 {
			content, err = fs.ReadFile(files, matches[0])
		}
	}
	blamed, _ := strconv.Atoi(found[2])
	for i, text := range strings.Split(strings.TrimRight(string(content), "\n"), "\n") {
		mark, style := " ", ui.Faint
		if i+1 == blamed {
			mark, style = ">", ui.Strong
		}
		if err == nil && i+1 >= blamed-around && i+1 <= blamed+around {
			lines = append(lines, ui.Styled(fmt.Sprintf("%s%4d │ ", mark, i+1), style).Add(strings.ReplaceAll(text, "\t", "  "), style))
		}
	}
	return lines
}

func (p *problem) draw(f *ui.Frame, r ui.Rect) {
	r = f.Panel(r, p.heading, game.Style{FG: game.Red})
	_, r = r.CutTop(1)
	_, r = f.Paragraph(r, p.message, ui.Warning).CutTop(1)
	if p.source != nil {
		for y, line := range p.source {
			line.Draw(f.In(r), 0, y)
		}
		_, r = r.CutTop(len(p.source) + 1)
	}
	f.Lines(r, p.more)
}
