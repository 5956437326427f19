// Package clock holds a world's time, in ticks and microseconds, and its timers.
package clock

import "math"

// Second is a second in microseconds.
const Second = 1_000_000

// Longest is the longest duration, about 31 years. Longer ones are cut to it, so sums cannot overflow.
const Longest = 1_000_000_000 * Second

// Clock counts ticks. Tick n is at ⌊n × 10⁶ ÷ Rate⌋ µs.
type Clock struct {
	// Rate is in ticks a second.
	Rate int64
	Tick int64
	// Now is the time of Tick, in microseconds.
	Now int64
}

// Advance moves on one tick.
func (c *Clock) Advance() {
	c.Tick++
	c.Now = c.Tick * Second / c.Rate
}

// TickAt returns the first tick at or after a time.
func (c *Clock) TickAt(time int64) int64 {
	// Whole seconds and the rest are scaled apart, so that the product cannot overflow.
	return time/Second*c.Rate + (time%Second*c.Rate+Second-1)/Second
}

// Micros rounds seconds to the nearest microsecond, from zero to Longest.
func Micros(seconds float64) int64 {
	micros := float64(seconds * Second)
	whole := int64(micros)
	if micros > 0 && micros < Longest && float64(whole) == micros {
		return whole // most durations need no rounding, which is slower
	}
	return int64(math.Round(max(0, min(micros, Longest))))
}

// RoundUp rounds a length up to whole seconds. A clock that counts events has one of them to a second.
func RoundUp(micros int64) int64 { return (micros + Second - 1) / Second * Second }

// Seconds converts from microseconds.
func Seconds(micros int64) float64 { return float64(micros) / Second }
