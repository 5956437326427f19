package work

// These are what the world's own work counts as, in instructions. Each is about the time that it takes, or more for
// what also takes memory. A runaway should meet the limit on work first, since the tick at which it meets the limit on
// memory differs from run to run.
const (
	Callback  = 100
	Timer     = 300
	Task      = 4000
	Spawn     = 600
	Input     = 50
	Execution = 25
	Toggle    = 100_000
	// Solid is for an added box, or each step of one.
	Solid = 200
	// Ray is for each one that a line of sight takes, and each box that is tested against a cone or a box.
	Ray = 10
	// TreePart is for each node, cell, option and stack of a screen.
	TreePart = 20
	// Hashing is for each entity.
	Hashing = 100
)

// Scan returns the work of looking through a list.
func Scan(length int) int64 { return int64(length / 4) }

// These estimate the bytes that the world takes to keep something, without its texts and tables.
const (
	TimerBytes   = 400
	GrantBytes   = 250
	EffectBytes  = 250
	StackBytes   = 300
	RespawnBytes = 200
	MetricBytes  = 300
	PlanBytes    = 4000
	ScreenBytes  = 50
)

// These tell what a feature was switched off for from what a game means to have.
const (
	// Crowd is too many tasks to wait for one thing on one entity.
	Crowd = 100
	// Runaway is too many timers or executions of one kind for one tick, once that tick is over its budget.
	Runaway = 1000
)
