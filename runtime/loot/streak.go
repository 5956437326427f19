package loot

import "math"

// Counters holds, for one looter, the failed tries of each smooth or pity entry since its last success.
// A key stays the same while the table's ID, the pool's place and the entry's key do.
type Counters map[string]int

// streak says how likely each try of an entry is, under some luck.
type streak struct {
	chance float64
	// slope is the chance that each try adds, if they are smooth.
	slope  float64
	smooth bool
	pity   *Pity
}

// prepareChance works out the entry's streak and rate, and gives it its own copies of its chance and its pity.
func (e *entry) prepareChance() {
	e.Chance = new(*e.Chance)
	if e.Pity != nil {
		e.Pity = new(*e.Pity)
	}
	e.streak = streak{chance: *e.Chance, smooth: e.Smooth, pity: e.Pity}
	if e.Smooth {
		e.streak.slope = smoothSlope(*e.Chance)
	}
	e.rate = e.streak.rate()
}

// luckyChance returns the entry's chance with what some luck adds.
func (e *entry) luckyChance(luck float64) float64 {
	return max(0, min(*e.Chance+float64(e.Quality*luck), 1))
}

// rateAt returns the long-run chance of one try with some luck.
func (e *entry) rateAt(luck float64) float64 {
	if e.Quality == 0 || luck == 0 {
		return e.rate
	}
	lucky := e.streak
	lucky.chance = e.luckyChance(luck)
	return lucky.rate()
}

// rate returns the long-run chance of one try.
func (s *streak) rate() float64 {
	if s.pity == nil {
		return s.chance
	}
	return 1 / s.pityTries()
}

// chanceAt returns the chance of the n-th try since the last success, counted from 1.
func (s *streak) chanceAt(n int) float64 {
	switch {
	case s.smooth:
		return float64(s.slope * float64(n))
	case s.pity == nil:
		return s.chance
	case s.pity.Guarantee > 0 && n >= s.pity.Guarantee:
		return 1
	}
	return s.chance + float64(s.pity.Step*float64(max(0, n-s.pity.After)))
}

// negligible is a probability too small to change a sum of tries.
const negligible = 1e-18

// pityTries returns the mean number of tries to a success.
func (s *streak) pityTries() float64 {
	// While the chance is constant the tries are geometric, and need no loop.
	flatTries := math.MaxInt
	if s.pity.Step > 0 {
		flatTries = s.pity.After
	}
	if s.pity.Guarantee > 0 {
		flatTries = min(flatTries, s.pity.Guarantee-1)
	}
	if flatTries == math.MaxInt {
		return 1 / s.chance
	}
	earlySuccess := atLeastOnce(s.chance, flatTries)
	mean := float64(flatTries)
	if s.chance > 0 {
		mean = earlySuccess / s.chance
	}

	// Each later try counts by the probability that all before it have failed.
	failing := 1 - earlySuccess
	for n := flatTries + 1; failing > negligible; n++ {
		mean += failing
		failing = float64(failing * (1 - s.chanceAt(n)))
	}
	return mean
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
