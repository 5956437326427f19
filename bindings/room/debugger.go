package room

import "github.com/lyrebird/lyrebird/bindings/internal/protocol"

// tellOfDebugger is called as a debugger stops the game and as it lets it go on. The room's goroutine may be in the middle of
// anything, so it only sends the status. Requests wait in their queue meanwhile.
func (r *Room) tellOfDebugger(paused bool) {
	status := r.sent.status
	if paused {
		r.debuggedAt = r.config.Now()
		status.Paused = true
		status.Debugging = true
	} else {
		// A client that lost its connection could not come back meanwhile.
		for _, s := range r.seats {
			if !s.lostAt.IsZero() {
				s.lostAt = s.lostAt.Add(r.config.Now().Sub(r.debuggedAt))
			}
		}
	}
	if r.game != nil {
		r.sendToAll(protocol.Encode(&status))
	}
}
