// Package universe holds the source code that a game is built with. It is at the top of the
// module because a package can embed only the files below it.
//
// To write a game, see the package game.
package universe

import "embed"

// Source is for the commands "universe new" and "universe pack". Which files it has may change.
//
//go:embed LICENSE game/*.go gametest/*.go protocol/*.go internal/engine/*/*.go internal/engine/packed/abi/*.go
var Source embed.FS
