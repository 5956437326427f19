package loot

import "strings"

// mostWork bounds the steps of one exact calculation for a unique pool.
const mostWork = 2_000_000

// uniqueTries returns what a pool gives whose chances each succeed at most once, and whether working that out was
// affordable. Entries holds what each entry gives.
func uniqueTries(rates []float64, entries []tally, rolls Range) (tally, bool) {
	result := tally{}
	ways := rolls.Max - rolls.Min + 1
	if ways*len(rates) > mostWork {
		return result, false
	}
	for n := max(1, rolls.Min); n <= rolls.Max; n++ {
		given := tally{}
		for i, rate := range rates {
			given.merge(entries[i], atLeastOnce(rate, n), independent)
		}
		result.merge(given, 1/float64(ways), exclusive)
	}
	return result, true
}

// hand is a set of entries that some picks without replacement may have taken.
type hand struct {
	// picked has a byte for each entry, which is 1 if it was taken and otherwise 0.
	picked      string
	probability float64
}

// uniquePicks is uniqueTries for picks by weight. It follows the probability of each hand, one pick at a time.
func uniquePicks(shares []float64, entries []tally, rolls Range) (tally, bool) {
	n := len(shares)
	ways := float64(rolls.Max - rolls.Min + 1)
	result := tally{}

	// With as many rolls as entries, or more, every entry comes up.
	if rolls.Max >= n {
		full := hand{picked: strings.Repeat("\x01", n), probability: 1}
		result.addHand(full, entries, float64(rolls.Max-max(n, rolls.Min)+1)/ways)
	}
	if rolls.Min >= n {
		return result, true
	}

	hands := []hand{{picked: strings.Repeat("\x00", n), probability: 1}}
	work := 0
	for size := 1; size <= min(rolls.Max, n-1); size++ {
		work += len(hands) * n * (1 + n/16)
		if work > mostWork {
			return result, false
		}
		hands = afterOnePick(hands, shares)
		if size >= rolls.Min {
			for _, h := range hands {
				result.addHand(h, entries, 1/ways)
			}
		}
	}
	return result, true
}

// addHand adds what the entries of a hand give. Weight is the probability of the rolls that lead to hands of its size.
func (t tally) addHand(h hand, entries []tally, weight float64) {
	given := tally{}
	for i, entry := range entries {
		if h.picked[i] != 0 {
			given.merge(entry, 1, independent)
		}
	}
	t.merge(given, float64(h.probability*weight), exclusive)
}

// afterOnePick returns the hands that one more pick leads to.
func afterOnePick(hands []hand, shares []float64) (next []hand) {
	indexOf := map[string]int{}
	for _, h := range hands {
		untaken := untakenShare(h.picked, shares)
		for i, share := range shares {
			if h.picked[i] != 0 {
				continue
			}
			picked := withEntry(h.picked, i)
			if _, ok := indexOf[picked]; !ok {
				indexOf[picked] = len(next)
				next = append(next, hand{picked: picked})
			}
			next[indexOf[picked]].probability += float64(h.probability * (share / untaken))
		}
	}
	return next
}

// untakenShare adds up the shares of the entries that a hand lacks.
func untakenShare(picked string, shares []float64) (untaken float64) {
	for i, share := range shares {
		untaken += float64(share * float64(1-picked[i]))
	}
	return untaken
}

// withEntry returns a hand's entries with one more.
func withEntry(picked string, i int) string { return picked[:i] + "\x01" + picked[i+1:] }
