package server

import "testing"

func TestWorkNeverBlocksWhileADebuggerHasStoppedAndKeepsItsOrder(t *testing.T) {
	l := &loop{work: make(chan func(), maxQueuedWork)}
	done := 0
	sent := 0
	for range 2 {
		l.holdForDebugger(true)
		for range 2 * maxQueuedWork {
			place := sent
			l.dispatch(func() {
				if place != done {
					t.Fatalf("work %d was done after %d others", place, done)
				}
				done++
			})
			sent++
		}
		l.holdForDebugger(false)
	}

	l.doHeldWork()
	for len(l.work) > 0 {
		l.doQueuedWork()
	}
	if done != sent {
		t.Errorf("%d of %d were done", done, sent)
	}
}
