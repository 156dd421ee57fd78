package runner

import (
	"sync"

	"github.com/universe/universe/internal/engine/conversation"
)

// Conversation returns the game of Racket worlds and their own server. It is in no [List], but
// [List.Find] finds it, so that every program can watch such a table and read its record.
var Conversation = sync.OnceValue(func() *Game { return Compiled(conversation.Game()) })
