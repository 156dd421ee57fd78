package pace

import "time"

// ViewGap is the least time between two views that a world gets because of what others do.
// Each move sends a view to every player, so the work grows with the square of their
// number. The gap therefore widens in a crowd.
func ViewGap(viewRate, worlds int) time.Duration {
	if viewRate <= 0 {
		return 0
	}
	crowd := min(time.Duration(worlds)*5*time.Millisecond, 250*time.Millisecond)
	return max(time.Second/time.Duration(viewRate), crowd)
}

// BatchPause is how long a crowded table lets requests gather once it has caught up. Waking
// the processor and the disk for each of hundreds a second would cost more than playing them.
func BatchPause(viewRate, worlds int) time.Duration {
	const crowd = 10
	if viewRate <= 0 || worlds < crowd {
		return 0
	}
	return min(time.Duration(worlds)*time.Millisecond, 25*time.Millisecond)
}
