package store

import (
	"database/sql/driver"
	"fmt"
	"strings"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"

	"github.com/universe/universe/internal/engine/plaintext"
)

// Key is the form in which names are compared: two with the same key are one name.
func Key(name string) string {
	return cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " ")))
}

// Skeleton is the same for names that look the same, such as Cleo with a Latin or a Cyrillic
// C. It follows Unicode's table of confusable characters (UTS #39). Stored players may
// share a skeleton, but a new player never gets one that is in use. Skeletons are stored, so a
// change here needs a migration that makes them again.
func Skeleton(name string) string {
	// The table is used before and after folding, as a letter's two cases have different twins.
	return confusables.Skeleton(Key(confusables.Skeleton(norm.NFKC.String(plaintext.Visible(name)))))
}

// A migration uses skeleton(name) in SQL.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("skeleton", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		return Skeleton(fmt.Sprint(args[0])), nil
	})
}
