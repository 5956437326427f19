package loot

import "math"

// Counters holds, for one looter, the failed tries of each smooth or pity entry since its last success.
// A key stays the same while the table's ID, the pool's place and the entry's key do.
type Counters map[string]int

// prepareChance works out the entry's slope and rate, and gives it its own copies of its chance and its pity.
func (e *entry) prepareChance() {
	e.rate = *e.Chance
	switch {
	case e.Smooth:
		e.slope = smoothSlope(e.rate)
	case e.Pity != nil:
		e.Pity = new(*e.Pity)
		e.rate = 1 / e.pityTries()
	}
	e.Chance = new(*e.Chance)
}

// chanceAt returns the chance of the n-th try since the last success, counted from 1.
func (e *entry) chanceAt(n int) float64 {
	switch {
	case e.Smooth:
		return float64(e.slope * float64(n))
	case e.Pity == nil:
		return *e.Chance
	case e.Pity.Guarantee > 0 && n >= e.Pity.Guarantee:
		return 1
	}
	return *e.Chance + float64(e.Pity.Step*float64(max(0, n-e.Pity.After)))
}

// negligible is a probability too small to change a sum of tries.
const negligible = 1e-18

// pityTries returns the mean number of tries to a success.
func (e *entry) pityTries() float64 {
	// While the chance is constant the tries are geometric, and need no loop.
	flatTries := math.MaxInt
	if e.Pity.Step > 0 {
		flatTries = e.Pity.After
	}
	if e.Pity.Guarantee > 0 {
		flatTries = min(flatTries, e.Pity.Guarantee-1)
	}
	if flatTries == math.MaxInt {
		return 1 / *e.Chance
	}
	earlySuccess := atLeastOnce(*e.Chance, flatTries)
	tries := float64(flatTries)
	if *e.Chance > 0 {
		tries = earlySuccess / *e.Chance
	}

	// Each later try counts by the probability that all before it have failed.
	failing := 1 - earlySuccess
	for n := flatTries + 1; failing > negligible; n++ {
		tries += failing
		failing = float64(failing * (1 - e.chanceAt(n)))
	}
	return tries
}

// smoothSlope returns the C for which a chance of C × n on the n-th try succeeds at a rate in the long run.
// It bisects until no float64 lies between the bounds.
func smoothSlope(rate float64) float64 {
	low, high := float64(rate*rate), rate
	for {
		middle := (low + high) / 2
		if middle <= low || middle >= high {
			return high
		}
		if float64(smoothTries(middle)*rate) > 1 {
			low = middle
		} else {
			high = middle
		}
	}
}

// smoothTries returns the mean number of tries to a success.
func smoothTries(slope float64) (tries float64) {
	// The sum is Ramanujan's Q(1/slope). Its asymptotic series is as exact as a float64 for a slope this small.
	if slope < 1e-6 {
		root := math.Sqrt(math.Pi / 2 / slope)
		return root - 1.0/3 + float64(root*slope)/12 - float64(4*slope)/135 + float64(float64(root*slope)*slope)/288
	}
	failing := 1.0
	for n := 1.0; failing > negligible; n++ {
		tries += failing
		failing = float64(failing * (1 - float64(slope*n)))
	}
	return tries
}

// either returns the chance of one or both of two independent things. It keeps tiny chances exact,
// as 1 − (1 − a)(1 − b) would not.
func either(a, b float64) float64 { return a + float64(b*(1-a)) }

// atLeastOnce returns the chance of a success in some independent tries.
func atLeastOnce(chance float64, tries int) (result float64) {
	// Each round, chance comes to stand for twice as many tries.
	for ; tries > 0; tries /= 2 {
		if tries%2 == 1 {
			result = either(result, chance)
		}
		chance = either(chance, chance)
	}
	return result
}
