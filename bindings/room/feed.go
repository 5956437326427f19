package room

// feed is what one client has been told of the world on show, and how often it wants more.
type feed struct {
	// rate is in messages a second, or zero for one with each frame.
	rate float64
}
