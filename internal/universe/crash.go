package universe

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/summary"
)

// Some mistakes in a compiled-in game, like endless recursion, end the whole process. Go
// then writes a report, in which the runner's label names the table. The next start reads
// it and sets that table aside, or its returning players would end the process again.

// The logs in a data folder.
const (
	// LogFile is kept by whoever gives the universe its logger.
	LogFile       = "universe.log"
	crashFile     = "crash.log"
	lastCrashFile = "last-crash.log"
)

// IsLog reports whether a file in a data folder is a log, the older half of one, or a report of a crash.
func IsLog(name string) bool {
	return slices.Contains([]string{LogFile, LogFile + ".old", crashFile, lastCrashFile}, name)
}

// keepCrashes deals with the report of the last run, if it crashed, and arranges for the next.
func keepCrashes(s *store.Store, j *journal.Journal, log *slog.Logger) error {
	path, kept := filepath.Join(s.Dir(), crashFile), filepath.Join(s.Dir(), lastCrashFile)
	if report, _ := os.ReadFile(path); len(report) > 0 { // usually there is none
		name, fault := runner.Blame(string(report))
		if fault == nil {
			log.Error("the universe crashed when it last ran", "report", kept)
		} else {
			log.Error("a game crashed the universe when it last ran; setting its table aside", "table", name, "fault", fault.Error(), "report", kept)
			problem := "it crashed the universe: " + fault.Error()
			if _, err := summary.SaveAsBroken(s, j, name, problem, thisBuild()); err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
		}
		if err := wholefile.Rename(path, kept); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = os.Setenv("GODEBUG", os.Getenv("GODEBUG")+","+runner.ShowLabels)
	return errors.Join(err, debug.SetCrashOutput(file, debug.CrashOptions{}), file.Close())
}

func stopKeepingCrashes(s *store.Store) {
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // this cannot fail
	if path := filepath.Join(s.Dir(), crashFile); isEmptyFile(path) {
		_ = os.Remove(path) // an empty report means nothing
	}
}

func isEmptyFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}

// thisBuild changes when the program is built again, as it is after a game has been mended.
func thisBuild() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return "unknown"
	}
	return fmt.Sprint(info.Size(), " bytes, ", info.ModTime().UTC().Format(time.RFC3339))
}
