package launch

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/universe/attendance"
	"github.com/universe/universe/internal/universe/store"
)

type reportCommand struct {
	Days []string `arg:"" optional:"" help:"A day like 2026-10-05, \"5 Oct\", monday or yesterday; \"last week\", a month or all; or DAY..DAY (default: today)."`
	CSV  bool     `name:"csv" help:"Write for a spreadsheet, with a row for each person and day."`
	Out  string   `placeholder:"FILE" type:"path" help:"Write to this new file. A name that ends in .csv means --csv."`
	dataFlag
}

func (c *reportCommand) Run(p program) error {
	days, err := attendance.ParseDays(strings.Join(c.Days, " "), time.Now())
	if err != nil {
		return err
	}
	return c.reading(p, func(s *store.Store) error {
		report, err := attendance.Read(p.ctx, s, days)
		if err != nil {
			return err
		}
		write := report.WriteText
		if c.CSV || strings.EqualFold(filepath.Ext(c.Out), ".csv") {
			write = report.WriteCSV
			for _, note := range report.Notes { // a spreadsheet has no place for them
				printParagraph(os.Stderr, "", note)
			}
		}
		if c.Out == "" {
			return write(os.Stdout)
		}
		var text bytes.Buffer
		_ = write(&text) // a buffer cannot fail
		if err := wholefile.Create(c.Out, text.Bytes(), 0o600); err != nil {
			return explainExisting(c.Out, err)
		}
		printParagraph(os.Stdout, "", fmt.Sprintf("Wrote who was there %s to %s", days, c.Out))
		return nil
	})
}

// explainExisting says the way out if a new file's name was in use.
func explainExisting(path string, err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and was left as it is; choose a new name", path)
	}
	return err
}
