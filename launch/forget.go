package launch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/forget"
	"github.com/universe/universe/internal/universe/store"
)

type forgetCommand struct {
	Name      []string `arg:"" optional:"" help:"The player's name."`
	Everybody bool     `env:"-" help:"Forget the whole class: its players, tables, games and log."`
	Yes       bool     `env:"-" help:"Do not ask first."`
	dataFlag
}

func (c *forgetCommand) Run(p program) error {
	// With --yes nobody is asked, so a name that a script left out must not mean the whole class.
	wholeClass := c.Everybody || len(c.Name) == 0 && c.Class != "" && !c.Yes
	if wholeClass == (len(c.Name) > 0) {
		return errors.New("name the player to forget, or else give --everybody to forget the whole class")
	}
	dir := c.folder(p)
	if !store.Exists(dir) {
		return c.explainMissing(p, fmt.Errorf("no universe has kept anything in %s", dir))
	}
	var err error
	if wholeClass {
		err = c.forgetClass(p, dir)
	} else {
		err = c.forgetPlayer(p, dir)
	}
	if errors.Is(err, store.ErrLocked) {
		return fmt.Errorf("nobody was forgotten, because a universe is running in %s; stop it, and give the command again", dir)
	} else if err != nil {
		return err
	}
	for _, path := range forget.Backups(dir) {
		printParagraph(os.Stdout, "", "The backup "+path+" was left as it is. Delete it yourself.")
	}
	printParagraph(os.Stdout, "", "Any backups, reports and records that you made earlier are as they were.")
	return nil
}

func (c *forgetCommand) forgetClass(p program, dir string) error {
	err := forget.Class(dir, func() error {
		printParagraph(os.Stdout, "", "This deletes every player, table, visit, tournament and handed-in game in "+dir+", and its log. The SSH host key and other classes stay.")
		return c.confirm(p.ctx, "everybody")
	})
	if err == nil {
		fmt.Println("The class is forgotten: its database and its log are deleted.")
	}
	return err
}

func (c *forgetCommand) forgetPlayer(p program, dir string) error {
	s, err := store.Open(dir)
	if err != nil {
		return err
	}
	plan, err := forget.Player(p.ctx, s, p.allGames(), strings.Join(c.Name, " "))
	if err == nil {
		printList("Forgetting "+plan.Name+" does this:", plan.Effects)
		printList("Some things stay:", plan.Kept)
		err = c.confirm(p.ctx, plan.Name)
	}
	if err == nil {
		err = plan.Do()
	}
	if err = errors.Join(err, s.Close()); err != nil {
		return err
	}
	printParagraph(os.Stdout, "", plan.Name+" is forgotten.")
	if !plan.HasSeats {
		return nil
	}
	// Only a table's rules can give a seat up, so that classmates do not wait for ever.
	return c.writing(p, func(s *store.Store) error {
		u, err := universe.New(universe.Config{Games: p.games, Loader: loader, Store: s})
		if err != nil {
			return err
		}
		defer u.Close()
		return u.Remove(plan.Alias)
	})
}

// confirm returns nil if the answer is yes. No answer, or Ctrl+C, means no.
func (c *forgetCommand) confirm(ctx context.Context, whom string) error {
	if c.Yes {
		return nil
	}
	fmt.Printf("This cannot be undone. Forget %s? (y/N) ", game.Fit(whom, 40))
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- answer
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") || !term.IsTerminal(int(os.Stdin.Fd())) { // nothing has ended the line
		fmt.Println()
	}
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nobody was forgotten; answer y, or give --yes")
	}
	return nil
}

func printList(heading string, items []string) {
	if len(items) > 0 {
		printParagraph(os.Stdout, "", heading)
	}
	for _, item := range items {
		printParagraph(os.Stdout, "  - ", item)
	}
}

// printParagraph fits some text in 80 columns, with a mark before its first line.
func printParagraph(w io.Writer, mark, text string) {
	for _, line := range game.Wrap(text, 79-len(mark)) {
		fmt.Fprintln(w, mark+line)
		mark = strings.Repeat(" ", len(mark))
	}
}
