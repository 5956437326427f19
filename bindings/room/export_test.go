package room

import "time"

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
