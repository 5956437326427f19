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

// Outcome is an item of one rarity, or with an empty Rarity the item whatever its rarity.
type Outcome struct{ Item, Rarity string }

// Compare orders outcomes by item and then by rarity, so an item comes just before its rarities.
func (o Outcome) Compare(other Outcome) int {
	return cmp.Or(cmp.Compare(o.Item, other.Item), cmp.Compare(o.Rarity, other.Rarity))
}

// Odds computes the odds of every item that can drop. It fails where Roll would. Where exact figures would take too
// long, or depend on the order of smooth or pity tries, it samples with a fixed seed: see [Odds.Margin]. It neither
// reads nor changes the looter's counters.
func (t *Table) Odds(looter Looter) (map[string]Odds, error) {
	outcomes, err := t.Outcomes(looter)
	if err != nil {
		return nil, err
	}
	odds := map[string]Odds{}
	for outcome, o := range outcomes {
		if outcome.Rarity == "" {
			odds[outcome.Item] = o
		}
	}
	return odds, nil
}

// Outcomes is Odds, and also has the odds of each item with each rarity that [Entry.Rarities] can give it.
// It never has a rarity without its item.
func (t *Table) Outcomes(looter Looter) (map[Outcome]Odds, error) {
	if err := cmp.Or(t.checkLuck(looter.Luck), checkLevel(looter.Level)); err != nil {
		return nil, err
	}
	looter.Tags = cmp.Or(looter.Tags, &noTags)
	computed := newCalculation(t, looter).table(t, inherited{level: looter.Level})

	odds := map[Outcome]Odds{}
	needsSample := false
	for outcome, f := range computed {
		if f.Mean > 0 || f.inexact {
			odds[outcome] = f.Odds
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
type tally map[Outcome]figures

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
	// root is the table that was asked about.
	root    *Table
	known   map[visit]tally
	extents map[*Table]extent
	// series holds what the tables under a cap give, and work counts the steps that those have taken.
	series map[cappedVisit]*series
	work   int
}

func newCalculation(root *Table, looter Looter) *calculation {
	return &calculation{
		Looter:  looter,
		root:    root,
		known:   map[visit]tally{},
		extents: map[*Table]extent{},
		series:  map[cappedVisit]*series{},
	}
}

// visit is a table, with what passes down to it.
type visit struct {
	table *Table
	inherited
}

// table returns what one roll of a table gives. The caller must not change it.
func (c *calculation) table(t *Table, from inherited) tally {
	key := visit{table: t, inherited: from}
	if known := c.known[key]; known != nil {
		return known
	}
	all, exact := c.underCap(t, from)
	if all == nil {
		all = tally{}
		for _, p := range t.pools {
			if p.When.Matches(c.Tags) {
				all.merge(c.pool(p, from), 1, independent)
			}
		}
	}
	// Without its cap the table still says what may drop, for a sample to say how often.
	if !exact {
		for outcome, f := range all {
			f.inexact = true
			all[outcome] = f
		}
	}
	c.known[key] = all
	return all
}

// pool returns what all the rolls of a pool give.
func (c *calculation) pool(p *pool, from inherited) tally {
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
			given := c.entry(&p.entries[i], from)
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
func (c *calculation) entry(e *entry, from inherited) tally {
	from = from.below(e)
	var result tally
	if e.Table != nil {
		result = c.table(e.Table, from).repeat(e.countAt(c.Luck))
	} else {
		result = c.drop(e, from)
	}
	for item, f := range result {
		f.counted = f.counted || e.counter != ""
		result[item] = f
	}
	return result
}

// drop returns what an entry gives that is no table. From includes what the entry itself sets.
func (c *calculation) drop(e *entry, from inherited) tally {
	var odds Odds
	odds.Chance, odds.Mean = e.countAt(c.Luck).positive()
	if e.Item != "" {
		return graded(e.Item, odds, from)
	}
	result := tally{}
	for i, share := range e.Among {
		result.merge(graded(share.Item, odds, from), e.among.shares[i], exclusive)
	}
	return result
}

// graded returns the outcomes of one drop of an item: the item, and the item with each rarity that it can get.
func graded(item string, odds Odds, from inherited) tally {
	result := tally{{Item: item}: {Odds: odds}}
	grades, choice := from.grades(item)
	for i, g := range grades {
		result.merge(tally{{Item: item, Rarity: g.Name}: {Odds: odds}}, choice.shares[i], exclusive)
	}
	return result
}
