package navmesh

// Cause says why there is no path.
type Cause uint8

// The causes. Saves hold their numbers, so a new one goes last.
const (
	Found Cause = iota
	NoWay
	TooFar
	StartIsOffTheMap
	StartIsInside
	StartHasNoRoom
	startIsInTheAir
	GoalIsOffTheMap
	GoalIsInside
	GoalHasNoRoom
	GoalIsInTheAir
	// Stuck is for who follows a path. No search gives it.
	Stuck
)

var explanations = [...]string{
	NoWay:            "no way that is wide and high enough leads from the start to the goal",
	TooFar:           "the search reached its limit; go by way of a nearer point",
	StartIsOffTheMap: "there is no floor under the start, or it is over 40,000 km out",
	StartIsInside:    "the start is inside a box or a structure",
	StartHasNoRoom:   "there is no room to stand at the start",
	GoalIsOffTheMap:  "there is no floor under the goal, or it is over 40,000 km out",
	GoalIsInside:     "the goal is inside a box or a structure",
	GoalHasNoRoom:    "there is no room to stand at the goal",
	GoalIsInTheAir:   "the goal is in the air, higher above its floor than the walker is tall",
	Stuck:            "it makes no headway along its path",
}

// String explains the cause to a modder. It is empty for Found, and for a number that is no cause.
func (c Cause) String() string {
	if int(c) >= len(explanations) {
		return ""
	}
	return explanations[c]
}

// ofGoal turns a cause about the start into the same about the goal.
func (c Cause) ofGoal() Cause { return c + GoalIsOffTheMap - StartIsOffTheMap }
