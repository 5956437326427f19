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

func (q *queue) takeAll() []func() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	work := q.work
	q.work = nil
	return work
}

// dispatch has the room's goroutine run a function later, unless the room is closed by then. Any goroutine may call it.
func (r *Room) dispatch(work func()) {
	unlessClosed := func() {
		if !r.closed.Load() {
			work()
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
