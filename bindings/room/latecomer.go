package room

import "slices"

// attendance is whether people have had any part in the live game. One from a save counts as seen and played.
type attendance struct {
	seen   bool // a client was connected
	played bool // a client had a player
}

// restartFor starts a playground's game again if its bots finished it before a client came, which would
// otherwise find nothing left to do. It never takes a game from a designer who is looking at it.
func (r *Room) restartFor(latecomer *Client) {
	watched := slices.ContainsFunc(r.clients, func(c *Client) bool { return c.designer && c != latecomer })
	if !r.isPlayground() || !r.status.Finished || r.past != nil || watched {
		return
	}
	r.note("the game ended before anyone played it, so it starts again")
	faults := r.start(r.withFreshSeed(r.setup))
	if faults.Failed() {
		r.reportFaults(faults)
	}
}
