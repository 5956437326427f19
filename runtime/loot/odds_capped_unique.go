package loot

import "strings"

// hands holds the sets of entries that the rolls of a unique pool may have taken so far. What comes next depends only on the set,
// so all the orders of one share a series, whose probabilities add up to that of the set.
type hands struct {
	// picked lists the sets in the order found, which fixes the order of sums. Each has a byte for each entry, as a [hand] does.
	picked []string
	drops  map[string]*series
}

// uniquePool returns what all the rolls of a unique pool give. Shares and entries are of the entries that can come up.
func (c capped) uniquePool(byChance bool, shares []float64, entries []*series, rolls Range) *series {
	result := &series{}
	// atLeast returns the probability of n rolls or more.
	atLeast := func(n int) float64 { return float64(rolls.Max-max(n, rolls.Min)+1) / float64(rolls.size()) }
	open := &hands{}
	c.deal(open, strings.Repeat("\x00", len(entries)), noDrops(), 1)
	c.mix(result, noDrops(), 1-atLeast(1))

	for n := 1; n <= rolls.Max && len(open.picked) > 0 && !c.isSpent(); n++ {
		if byChance {
			open = c.afterTries(open, shares, entries)
		} else {
			open = c.afterPick(open, shares, entries)
		}

		var stillOpen []string
		for _, picked := range open.picked {
			drops := open.drops[picked]
			// Further rolls add nothing to a hand that has every entry, or has no room.
			if !strings.Contains(picked, "\x00") || drops.isFull(c.room) {
				c.mix(result, drops, atLeast(n))
				continue
			}
			if n >= rolls.Min {
				c.mix(result, drops, 1/float64(rolls.size()))
			}
			stillOpen = append(stillOpen, picked)
		}
		open.picked = stillOpen
	}
	return result
}

// deal adds one way to reach a set of entries.
func (c capped) deal(h *hands, picked string, drops *series, probability float64) {
	if probability == 0 || !c.spend(0, float64(len(picked))) {
		return
	}
	if h.drops == nil {
		h.drops = map[string]*series{}
	}
	if h.drops[picked] == nil {
		h.picked = append(h.picked, picked)
		h.drops[picked] = &series{}
	}
	c.mix(h.drops[picked], drops, probability)
}

// afterPick returns the hands that one more pick by weight leads to.
func (c capped) afterPick(h *hands, shares []float64, entries []*series) *hands {
	next := &hands{}
	for _, picked := range h.picked {
		untaken := untakenShare(picked, shares)
		for i, share := range shares {
			if c.isSpent() {
				return next
			}
			if picked[i] == 0 {
				c.deal(next, withEntry(picked, i), c.then(h.drops[picked], entries[i]), share/untaken)
			}
		}
	}
	return next
}

// afterTries returns the hands that one more try of each chance leads to.
func (c capped) afterTries(h *hands, rates []float64, entries []*series) *hands {
	for i, rate := range rates {
		next := &hands{}
		for _, picked := range h.picked {
			drops := h.drops[picked]
			if picked[i] != 0 || drops.isFull(c.room) {
				c.deal(next, picked, drops, 1)
				continue
			}
			c.deal(next, picked, drops, 1-rate)
			c.deal(next, withEntry(picked, i), c.then(drops, entries[i]), rate)
		}
		h = next
	}
	return h
}
