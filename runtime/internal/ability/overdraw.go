package ability

import "math"

// Damage lowers a base, which stops at the minimum. So with a lasting +50 Health, a pawn would stay at 50 however often
// it was hit. An attribute with overdraw lets its base go below the minimum, just far enough to bring the current value
// down to it. When the bonus ends, the base is held to the minimum again.

// clampBase is clamp for a base, which may be overdrawn.
func (a *Actor) clampBase(at *attribute, value float64) float64 {
	clamped := a.clamp(at, value)
	if clamped <= value || !at.rules.Def.Overdraw || at.modifiers == 0 {
		return clamped
	}
	return max(value, a.lowestBase(at, clamped))
}

// lowestBase returns the base that the lasting modifiers lift to just the minimum, or the minimum if they lift nothing.
func (a *Actor) lowestBase(at *attribute, floor float64) float64 {
	trial := *at
	currentAt := func(base float64) float64 {
		trial.base = base
		return a.modifiedValue(&trial)
	}

	// Modifiers only add and scale, so two points give the whole line. An override makes it flat.
	atFloor := currentAt(floor)
	surplus := atFloor - floor
	slope := currentAt(floor+1) - atFloor
	if surplus <= 0 || slope <= 0 {
		return floor
	}
	lowest := saturate(floor - surplus/slope)

	// Rounding may leave the current value a hair above the minimum, and a pawn would live on that.
	const margin = 1e-9
	if currentAt(lowest) > floor {
		lowest = saturate(lowest - float64(margin*max(1, math.Abs(lowest))))
	}
	return lowest
}
