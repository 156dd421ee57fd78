package packed

import (
	"time"

	"github.com/universe/universe/internal/engine/runner"
)

// LoadImpatient is Load with short time limits, for tests of loops.
func LoadImpatient(file []byte, limit time.Duration) (*runner.Game, error) {
	return load(file, Options{}, timeLimits{start: usualLimits.start, rules: limit, screen: limit})
}

// Reseal returns a file with any manifest, and any sections after it.
var Reseal = seal
