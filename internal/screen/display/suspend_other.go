//go:build !unix

package display

import "errors"

const hasJobControl = false

func stopJob() error { return errors.ErrUnsupported }
