package launch

// This file has the universe's commands that work on what is stored.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/attendance"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// reading uses the store without its lock, so the universe may be running.
func (f dataFlag) reading(p program, use func(*store.Store) error) error {
	s, err := store.OpenReadOnly(f.folder(p))
	if errors.Is(err, store.ErrNotFound) {
		return f.explainMissing(p, err)
	} else if err != nil {
		return err
	}
	if loss := s.Loss(); loss != nil {
		fmt.Fprintln(os.Stderr, "warning:", loss)
	}
	return errors.Join(use(s), s.Close())
}

func (f dataFlag) writing(p program, use func(*store.Store) error) error {
	s, err := f.open(p)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

type tablesCommand struct{ dataFlag }

func (c *tablesCommand) Run(p program) error {
	return c.reading(p, func(s *store.Store) error {
		tables, err := s.Tables(store.Filter{})
		if err != nil {
			return err
		}
		return printTables(s, tables)
	})
}

func printTables(s *store.Store, tables []store.Table) error {
	former, err := renames.Read(s)
	if err != nil {
		return err
	}
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "TABLE\tGAME\tSTATUS\tLAST PLAYED\tPLAYERS")
	for _, t := range tables {
		t.Table = former.Line(t.Table)
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\n",
			plaintext.Printable(t.Name()), plaintext.Printable(t.Game), storedStatus(t), time.Unix(t.Updated, 0).Format("2006-01-02 15:04"), plaintext.Printable(strings.Join(t.Players, ", ")))
	}
	return columns.Flush()
}

type exportCommand struct {
	Table string `arg:"" help:"The table's name, as \"universe tables\" lists it."`
	dataFlag
}

func (c *exportCommand) Run(p program) error {
	return c.reading(p, func(s *store.Store) error {
		out := plaintext.JSONWriter(os.Stdout)
		return errors.Join(s.Export(c.Table, out), out.Close())
	})
}

type importCommand struct {
	File string `arg:"" help:"The file, or - for standard input."`
	dataFlag
}

func (c *importCommand) Run(p program) error {
	file, err := p.readRecord(c.File)
	if err != nil {
		return err
	}
	return c.writing(p, func(s *store.Store) error {
		u, err := universe.New(universe.Config{Games: p.games, Store: s})
		if err != nil {
			return err
		}
		defer u.Close()
		name, err := u.Import(file)
		if err == nil {
			fmt.Println(name)
		}
		return err
	})
}

// readRecord reads and replays a record or a save, and warns of a cut-off last line.
func (p program) readRecord(path string) (file runner.File, err error) {
	err = withFile(path, func(content io.Reader) (string, error) {
		file, err = runner.Read(p.allGames(), content)
		return file.Warning, err
	})
	return file, err
}

// withFile reads a file, or standard input for -, and puts its name on any error or warning.
func withFile(path string, read func(io.Reader) (warning string, err error)) (err error) {
	var content io.ReadCloser = os.Stdin
	if path != "-" {
		if content, err = os.Open(path); err != nil {
			return err
		}
		defer content.Close()
	}
	warning, err := read(content)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if warning != "" {
		fmt.Fprintf(os.Stderr, "warning: %s: %s\n", path, plaintext.Printable(warning))
	}
	return nil
}

type deleteCommand struct {
	Tables    []string `arg:"" optional:"" name:"table" help:"The tables to delete."`
	OlderThan int      `placeholder:"DAYS" env:"-" help:"Delete every table that has not been played for this many days."`
	DryRun    bool     `help:"Only list what would be deleted."`
	dataFlag
}

func (c *deleteCommand) Run(p program) error {
	if (len(c.Tables) > 0) == (c.OlderThan > 0) {
		return errors.New("name the tables to delete, or else give --older-than a number of days")
	}
	if c.DryRun {
		return c.reading(p, func(s *store.Store) error {
			tables, err := c.choose(s)
			if err != nil {
				return err
			}
			return printTables(s, tables)
		})
	}
	return c.writing(p, func(s *store.Store) error {
		tables, err := c.choose(s)
		if err != nil {
			return err
		}
		summary, unread := attendance.Summarise(p.ctx, s, tables)
		if p.ctx.Err() != nil {
			return errors.New("nothing was deleted")
		}
		if err := s.Delete(tables); err != nil {
			return err
		}
		fmt.Printf("Tables deleted: %d. High scores were kept.\n", len(tables))
		if err := errors.Join(unread, s.Commit(&summary)); err != nil {
			fmt.Fprintln(os.Stderr, "warning: reports may leave those tables out:", err)
		}
		return nil
	})
}

func (c *deleteCommand) choose(s *store.Store) ([]store.Table, error) {
	if c.OlderThan > 0 {
		return s.Tables(store.Filter{Before: max(1, time.Now().AddDate(0, 0, -min(c.OlderThan, 100_000)).Unix())})
	}
	tables := make([]store.Table, len(c.Tables))
	for i, name := range c.Tables {
		var err error
		if tables[i], err = s.Table(name); err != nil {
			return nil, fmt.Errorf("nothing was deleted: the table %q: %w", name, err)
		}
	}
	return tables, nil
}

type backupCommand struct {
	File string `arg:"" type:"path" help:"The new file. To restore it, put it in an empty folder as universe.db."`
	dataFlag
}

func (c *backupCommand) Run(p program) error {
	return c.reading(p, func(s *store.Store) error { return explainExisting(c.File, s.Backup(c.File)) })
}

// storedStatus calls a game idle if nothing has happened in it lately. The store does not know who is there.
func storedStatus(t store.Table) protocol.Status {
	if t.Status == protocol.Playing && time.Since(time.Unix(t.Updated, 0)) > 5*time.Minute {
		return protocol.Idle
	}
	return t.Status
}
