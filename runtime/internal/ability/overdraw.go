package ability

import "math"

// clampBase is clamp for a base. One that may be overdrawn goes below the minimum, as far as it takes to bring the
// current value down to that.
func (a *Actor) clampBase(at *attribute, value float64) float64 {
	held := a.clamp(at, value)
	if held <= value || !at.rules.Def.Overdraw || at.modifiers == 0 {
		return held
	}
	return max(value, a.lowestBase(at, held))
}

// lowestBase returns the base that the lasting modifiers lift to just the minimum, or the minimum if they lift nothing.
func (a *Actor) lowestBase(at *attribute, floor float64) float64 {
	trial := *at
	lifted := func(base float64) float64 {
		trial.base = base
		return a.modified(&trial)
	}
	// Modifiers only add and scale, so two points give the whole line. An override makes it flat.
	atFloor := lifted(floor)
	surplus, slope := atFloor-floor, lifted(floor+1)-atFloor
	if surplus <= 0 || slope <= 0 {
		return floor
	}
	lowest := saturate(floor - surplus/slope)
	// Rounding may leave a crumb, on which a pawn would live.
	const crumb = 1e-9
	if lifted(lowest) > floor {
		lowest = saturate(lowest - float64(crumb*max(1, math.Abs(lowest))))
	}
	return lowest
}
