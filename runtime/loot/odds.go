package loot

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Odds are one item's, for one roll of a table. With smooth and pity entries they are long-run figures.
type Odds struct {
	// Chance is that of at least one, and Mean the average count.
	Chance, Mean float64
	// Margin is zero when the figures are exact. Otherwise they come from samples, and the true chance is
	// within Margin of Chance, 19 times in 20.
	Margin float64
}

// RollsFor returns how many independent rolls give at least one of the item with some confidence below 1.
// It is infinite if the item never drops.
func (o Odds) RollsFor(confidence float64) float64 {
	if o.Chance >= confidence {
		return 1
	}
	// perRoll is −ln(1 − chance). The subtraction would lose a tiny chance, so that takes the start of the series.
	perRoll := o.Chance + float64(float64(o.Chance*o.Chance)/2)
	if o.Chance > 1e-6 {
		perRoll = -geom.Log(1 - o.Chance)
	}
	return math.Ceil(-geom.Log(1-confidence)/perRoll - 1e-9)
}

// Odds computes the odds of every item that can drop. It fails where Roll would. Where exact figures would take too
// long, or depend on the order of smooth or pity tries, it samples with a fixed seed: see [Odds.Margin]. It neither
// reads nor changes the looter's counters.
func (t *Table) Odds(looter Looter) (map[string]Odds, error) {
	if err := t.checkLuck(looter.Luck); err != nil {
		return nil, err
	}
	looter.Tags = cmp.Or(looter.Tags, &noTags)
	c := calculation{Looter: looter, known: map[*Table]tally{}}
	computed := c.table(t)

	odds := map[string]Odds{}
	needsSample := false
	for item, f := range computed {
		if f.Mean > 0 || f.inexact {
			odds[item] = f.Odds
		}
		needsSample = needsSample || f.inexact
	}
	if needsSample {
		t.estimate(looter, computed, odds)
	}
	return odds, nil
}

// figures are an item's odds from some part of a table.
type figures struct {
	Odds
	// counted is set if a smooth or pity entry can give the item. Its tries are then not independent.
	counted bool
	// inexact is set if only a sample can give the odds.
	inexact bool
}

// tally holds figures by item. Each item's sums are made in the order of the entries, so the order in
// which items are visited does not matter.
type tally map[string]figures

// relation says how a part of a table stands to those that a tally already has.
type relation bool

const (
	// independent parts may both happen, as two pools may.
	independent relation = false
	// exclusive parts rule each other out, as the entries of one pick do.
	exclusive relation = true
)

// merge adds what another part gives, which happens with some probability.
func (t tally) merge(other tally, probability float64, how relation) {
	if probability == 0 {
		return
	}
	for item, f := range other {
		sum := t[item]
		chance := float64(probability * f.Chance)
		if how == exclusive {
			sum.Chance = min(1, sum.Chance+chance)
		} else {
			sum.Chance = either(sum.Chance, chance)
		}
		sum.Mean += float64(probability * f.Mean)

		mayShareCounter := sum.counted && f.counted && how == independent
		sum.inexact = sum.inexact || f.inexact || mayShareCounter
		sum.counted = sum.counted || f.counted
		t[item] = sum
	}
}

// repeat returns what a part gives when it is rolled a number of times, of which negative ones are none.
func (t tally) repeat(times Range) tally {
	result := tally{}
	ways := float64(times.Max - times.Min + 1)
	least := max(1, times.Min)
	for item, f := range t {
		var sumOfChances, sumOfRolls float64
		chance := atLeastOnce(f.Chance, least)
		for n := least; n <= times.Max; n++ {
			sumOfChances += chance
			sumOfRolls += float64(n)
			chance = either(chance, f.Chance)
		}
		result[item] = figures{
			Odds:    Odds{Chance: sumOfChances / ways, Mean: float64(f.Mean * (sumOfRolls / ways))},
			counted: f.counted,
			inexact: f.inexact || f.counted && times.Max > 1,
		}
	}
	return result
}

// calculation works out the odds of tables for one looter.
type calculation struct {
	Looter
	known map[*Table]tally
}

// table returns what one roll of a table gives. The caller must not change it.
func (c *calculation) table(t *Table) tally {
	if c.known[t] == nil {
		all := tally{}
		for _, p := range t.pools {
			if p.When.Matches(c.Tags) {
				all.merge(c.pool(p), 1, independent)
			}
		}
		c.known[t] = all
	}
	return c.known[t]
}

// pool returns what all the rolls of a pool give.
func (c *calculation) pool(p *pool) tally {
	among := exclusive
	if p.byChance {
		among = independent
	}
	// These hold only the entries that can come up.
	var shares []float64
	var entries []tally
	oneRoll := tally{}
	for i, share := range p.shares(c.Luck, c.Tags) {
		if share > 0 {
			given := c.entry(&p.entries[i])
			shares = append(shares, share)
			entries = append(entries, given)
			oneRoll.merge(given, share, among)
		}
	}

	rolls := p.rollsAt(c.Luck)
	withRepeats := oneRoll.repeat(rolls)
	if !p.Unique || rolls.Max <= 1 {
		return withRepeats
	}

	withoutRepeats := uniquePicks
	if p.byChance {
		withoutRepeats = uniqueTries
	}
	result, affordable := withoutRepeats(shares, entries, rolls)
	for item, f := range withRepeats {
		if !affordable || f.inexact {
			f.inexact = true
			result[item] = f
		}
	}
	return result
}

// entry returns what an entry gives once it has come up.
func (c *calculation) entry(e *entry) tally {
	result := tally{}
	if e.Table != nil {
		result = c.table(e.Table).repeat(e.count)
	}

	notZero := float64(e.count.Max-max(1, e.count.Min)+1) / float64(e.count.Max-e.count.Min+1)
	ofItem := figures{Odds: Odds{Chance: notZero, Mean: e.count.mean()}}
	if e.Item != "" {
		result[e.Item] = ofItem
	}
	for i, share := range e.Among {
		result.merge(tally{share.Item: ofItem}, e.among.shares[i], exclusive)
	}

	for item, f := range result {
		f.counted = f.counted || e.counter != ""
		result[item] = f
	}
	return result
}
