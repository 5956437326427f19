package server

// maxHeldWork is what a client that never stops aiming sends in some five hours.
const maxHeldWork = 1_000_000

// holdForDebugger is called on the loop's goroutine, as a debugger stops the game and as it lets it go on. Meanwhile another
// goroutine empties the queue. A connection that found it full could not read the answers to its pings, and would be dropped.
func (l *loop) holdForDebugger(paused bool) {
	l.health.setDebugged(paused)
	if !paused {
		l.held = l.stopHolding()
		return
	}

	held := l.held
	stop := make(chan struct{})
	result := make(chan []func())
	l.stopHolding = func() []func() {
		close(stop)
		return <-result
	}
	go func() {
		defer func() { result <- held }()
		for len(held) < maxHeldWork {
			select {
			case work := <-l.work:
				held = append(held, work)
			case <-stop:
				return
			}
		}
	}()
}

// doHeldWork must come before anything is taken from the queue, so that each client's requests stay in order.
func (l *loop) doHeldWork() {
	for len(l.held) > 0 {
		work := l.held[0]
		l.held = l.held[1:]
		work() // a debugger may stop in it, and hold more
	}
	l.held = nil
}
