package server

import "sync"

// mailbag holds the messages of a frame back until all have been made. Posted one by one, each would wake another core for
// a single write. With 200 clients that took about 7% of the server's time. Any goroutine may use it.
type mailbag struct {
	mutex     sync.Mutex
	isHolding bool
	held      []letter
}

type letter struct {
	to      *connection
	message outgoing
}

func (b *mailbag) post(to *connection, message outgoing) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.isHolding {
		b.held = append(b.held, letter{to: to, message: message})
	} else {
		to.enqueue(message)
	}
}

func (b *mailbag) hold() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.isHolding = true
}

// release posts what has been held, in its order.
func (b *mailbag) release() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, l := range b.held {
		l.to.enqueue(l.message)
	}
	clear(b.held)
	b.held = b.held[:0]
	b.isHolding = false
}
