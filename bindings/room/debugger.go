package room

import (
	"sync/atomic"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// debugStop is a stop of the game by a debugger.
type debugStop struct {
	// status is the message that tells of it, and nil while there is none. Any goroutine may read it.
	status atomic.Pointer[[]byte]
	began  time.Time
}

// tellOfDebugger is called as a debugger stops the game and as it lets it go on. The room's goroutine may be in the middle of
// anything, so it only sends the status. Requests wait in their queue meanwhile.
func (r *Room) tellOfDebugger(paused bool) {
	status := r.status
	if r.game != nil {
		status = r.sent.status
	}
	status.Paused = status.Paused || paused
	status.Debugging = paused
	message := protocol.Encode(&status)
	r.sendToAll(message)
	if paused {
		r.debugStop.began = r.config.Now()
		r.debugStop.status.Store(&message)
		return
	}

	r.debugStop.status.Store(nil)
	// A client that had lost its connection could not come back meanwhile.
	for _, s := range r.seats {
		if !s.lostAt.IsZero() {
			s.lostAt = s.lostAt.Add(r.config.Now().Sub(r.debugStop.began))
		}
	}
}

// answerInStop keeps a client from giving up on a room that a debugger has stopped: it tells a newcomer why nothing comes, and
// answers a ping. It reports whether that is all there is to do.
func (c *Client) answerInStop(request protocol.Request) (isDone bool) {
	status := c.room.debugStop.status.Load()
	if status == nil {
		return false
	}
	switch request.Body.(type) {
	case *protocol.Hello:
		c.send(*status)
	case *protocol.Ping:
		c.answer(request.ID, nil, nil)
		return true
	}
	return false
}
