package game

// Seating declares how many play a game. The universe then runs a waiting room for it: it
// shows who has come, lets the host add computers, refuses moves, and calls [Rules.Begin]
// when the table is full. The host is the person who has waited longest: see [Table.Host].
//
// A game that leaves it zero calls [Step.Begin] and [Step.SetRoom] itself.
type Seating struct {
	// Least and Most are numbers of players, computers included. If they differ, the game
	// takes the setting "players", which says how many fill one table.
	Least, Most int
	// HostStarts lets the host start before the table is full. If fewer than Least have
	// come, computers make up the number.
	HostStarts bool
	// OwnRoom is for a game that draws its own waiting room. Its [Screen] and [Rules.Move]
	// then run before play begins too, and it calls [Step.Begin] when the host says so.
	OwnRoom bool
}
