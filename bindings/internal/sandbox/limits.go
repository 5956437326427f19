package sandbox

import (
	"fmt"
	"math"
	"time"
)

// Limits bound what scripts may use. Zero means the default, and a negative
// value means no limit.
type Limits struct {
	CallInstructions int64         // for a callback, or a task between two waits; 2 million
	LoadInstructions int64         // to load a feature or run a test; 50 million
	CallTime         time.Duration // of wall-clock time for one call; 5 s
	StringBytes      int64         // in one string; 16 MB
	MemoryBytes      int64         // that one State's scripts keep alive; 256 MB
	SourceBytes      int64         // in one source file; 4 MB
	TickInstructions int64         // that one feature sets off in a tick, which the world counts; see [Limits.Tick]
	TrialTicks       int64         // for the trials that one feature asks for in a tick, which package api counts; 36,000
}

// The values of Error.Limit. A configurable limit has the name of its flag.
const (
	LimitBudget     = "budget"
	LimitLoadBudget = "load-budget"
	LimitTickBudget = "tick-budget"
	LimitTrialTicks = "trial-ticks"
	LimitCallTime   = "call-time"
	LimitString     = "max-string"
	LimitMemory     = "max-memory"
	LimitSource     = "max-source"
	LimitStack      = "stack"
	LimitComplexity = "complexity"
)

const megabyte = 1 << 20

// DefaultLimits returns the limits that zero values stand for.
func DefaultLimits() Limits { return Limits{}.resolved() }

// resolved returns the limits with no zero and no negative value. It leaves out TickInstructions, which the world enforces.
func (l Limits) resolved() Limits {
	return Limits{
		CallInstructions: resolve(l.CallInstructions, 2_000_000),
		LoadInstructions: resolve(l.LoadInstructions, 50_000_000),
		CallTime:         resolve(l.CallTime, 5*time.Second),
		StringBytes:      resolve(l.StringBytes, 16*megabyte),
		MemoryBytes:      resolve(l.MemoryBytes, 256*megabyte),
		SourceBytes:      resolve(l.SourceBytes, 4*megabyte),
		TrialTicks:       resolve(l.TrialTicks, 36_000),
	}
}

// Tick returns TickInstructions, or a negative value for no limit. Unless it is given it is 50 million, or room for 25
// calls if that is more: whoever raises the budget of a call means it to be used.
func (l Limits) Tick() int64 {
	const usual, calls = 50_000_000, 25
	call := l.resolved().CallInstructions
	switch {
	case l.TickInstructions != 0:
		return l.TickInstructions
	case call > unlimited/calls:
		return -1
	default:
		return max(usual, calls*call)
	}
}

// unlimited is never reached, and leaves room to add without overflow.
const unlimited = math.MaxInt64 / 4

// resolve gives a limit of zero its default, and a negative one the value unlimited.
func resolve[N ~int64](value, standard N) N {
	switch {
	case value == 0:
		return standard
	case value < 0:
		return unlimited
	}
	return min(value, unlimited)
}

func formatBytes(n int64) string {
	if n >= megabyte && n%megabyte == 0 {
		return fmt.Sprintf("%d MB", n/megabyte)
	}
	return fmt.Sprintf("%d bytes", n)
}
