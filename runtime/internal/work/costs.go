package work

// What the world's own work counts as, in instructions. Each is about the time that it takes, or more for what also
// takes memory: work that doubles should meet this limit first, since that on memory strikes at no fixed tick.
const (
	Callback  = 100
	Timer     = 300
	Task      = 4000
	Spawn     = 600
	Input     = 50
	Execution = 25
	Toggle    = 100_000
	// Hashing is for each entity.
	Hashing = 100
)

// Scan returns the work of looking through a list.
func Scan(length int) int64 { return int64(length / 4) }

// The bytes that the world takes to keep something, without its texts and tables, as estimates.
const (
	TimerBytes   = 400
	GrantBytes   = 250
	EffectBytes  = 250
	StackBytes   = 300
	RespawnBytes = 200
	MetricBytes  = 300
	PlanBytes    = 4000
)

// Crowd is more than any game means to have of tasks that wait for one thing on one entity. Runaway is more timers or
// executions of one kind than it means to have in one tick, once that tick is over its budget.
const (
	Crowd   = 100
	Runaway = 1000
)
