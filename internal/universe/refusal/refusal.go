// Package refusal makes the errors that are sent to a world as [protocol.Refused].
package refusal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/protocol"
)

// New returns a refusal. Its reason may quote what a player typed, so it is cleaned.
func New(code protocol.Code, format string, args ...any) error {
	return protocol.Refused{Code: code, Reason: plaintext.Line(fmt.Sprintf(format, args...))}
}

// From turns any error into a refusal, with a code for an error that has none.
func From(err error, otherwise protocol.Code) protocol.Refused {
	if refused, ok := errors.AsType[protocol.Refused](err); ok {
		return refused
	}
	return protocol.Refused{Code: otherwise, Reason: plaintext.Line(err.Error())}
}

// Is reports whether an error is a refusal with one of some codes.
func Is(err error, codes ...protocol.Code) bool {
	refused, ok := errors.AsType[protocol.Refused](err)
	return ok && slices.Contains(codes, refused.Code)
}
