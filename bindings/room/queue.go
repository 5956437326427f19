package room

import "sync"

// queue holds the work that waits for the next Update, in a room whose host has no Dispatch.
type queue struct {
	mutex sync.Mutex
	work  []func()
}

func (q *queue) add(work func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.work = append(q.work, work)
}

// runWaiting runs the work that is there now. It takes one piece at a time, so that a panic in a function of the host's
// costs no other client its request.
func (q *queue) runWaiting() {
	q.mutex.Lock()
	waiting := len(q.work)
	q.mutex.Unlock()
	for range waiting {
		q.takeOldest()()
	}
}

func (q *queue) takeOldest() func() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	oldest := q.work[0]
	q.work[0] = nil
	q.work = q.work[1:]
	return oldest
}

// dispatch has the room's goroutine run a function later, unless the room is closed by then. Any goroutine may call it.
func (r *Room) dispatch(work func()) {
	unlessClosed := func() {
		if !r.closed.Load() {
			work()
			r.tendAccounts()
		}
	}
	switch {
	case r.closed.Load():
	case r.config.Dispatch != nil:
		r.config.Dispatch(unlessClosed)
	default:
		r.queue.add(unlessClosed)
	}
}
