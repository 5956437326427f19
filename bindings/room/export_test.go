package room

import (
	"context"
	"runtime"
	"time"
)

// NewWithKeyframes is New with another bound on keyframes, and another stopwatch to pace them by.
func NewWithKeyframes(config Config, maxBytes int64, stopwatch func() time.Time) (*Room, error) {
	return open(config, &keyframes{maxBytes: maxBytes, stopwatch: stopwatch})
}

// Keyframes returns the ticks of the keyframes, and their memory.
func (r *Room) Keyframes() (ticks []int64, bytes int64) {
	r.keyframes.mutex.Lock()
	defer r.keyframes.mutex.Unlock()
	for _, k := range r.keyframes.list {
		ticks = append(ticks, k.tick())
	}
	return ticks, r.keyframes.bytes()
}

// AwaitStore returns when the store has answered all that the room has to ask it for now.
func (r *Room) AwaitStore() {
	for r.ledger.Wait(context.Background()) {
		r.accountsDue = true
		r.tendAccounts()
	}
}

// AwaitAnswer returns when the store has answered the call that is under way, which the next Update takes in.
func (r *Room) AwaitAnswer() {
	for !r.ledger.HasAnswer() {
		runtime.Gosched()
	}
}

// RenewClaims does at once what the room does every two seconds.
func (r *Room) RenewClaims() { r.ledger.Renew() }
