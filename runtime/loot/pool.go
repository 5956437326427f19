package loot

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/tag"
)

// once is the default of rolls and of counts.
var once = Range{Min: 1, Max: 1}

// pool is a [Pool] that is ready to roll.
type pool struct {
	Pool
	rolls   Range
	entries []entry
	// byChance is set if its entries have chances, and not weights.
	byChance bool
	// conditional lists the entries that have a When.
	conditional []int
	// hasQuality is set if luck changes the weight of some entry.
	hasQuality bool
	// fixed picks among all the entries, without luck. It is nil for a pool of chances, and for one without any weight.
	fixed *alias
	// drops holds what each entry gives, if the pool is its table's simple one.
	drops []fixedDrop
}

// fixedDrop is half the size of a [Drop], so more of a large table stays in the processor's cache.
type fixedDrop struct {
	item  string
	count int
}

// entry is an [Entry] that is ready to roll.
type entry struct {
	Entry
	count Range
	// among picks from Among, and is nil if that is empty.
	among *alias
	// counter is its key in [Counters]. It is empty unless the entry is smooth or has pity.
	counter string
	// streak is how its chance acts without luck.
	streak streak
	// rate is the long-run chance of one try, without luck.
	rate float64
	// grading is nil unless it has Rarities.
	grading *grading
	// isPlain is set if it has no bonus count, level or rarities.
	isPlain bool
	// isSteady is set if neither luck nor a counter changes its chance.
	isSteady bool
}

// newPool prepares a pool that has been checked. Index is its place in its table, counted from zero.
func newPool(tableID string, index int, from Pool) *pool {
	p := &pool{Pool: from, rolls: *cmp.Or(from.Rolls, &once), byChance: from.Entries[0].Chance != nil}
	p.Entries = slices.Clone(from.Entries)

	withKey := map[string]int{}
	for i, given := range from.Entries {
		e := newEntry(given)
		withKey[e.Key]++
		if e.Smooth || e.Pity != nil {
			// Counting only the entries of the same key lets a counter survive edits to the others.
			e.counter = fmt.Sprint(tableID, " ", index+1, " ", e.Key, " ", withKey[e.Key])
		}
		if e.When != nil {
			p.conditional = append(p.conditional, i)
		}
		p.hasQuality = p.hasQuality || e.Quality != 0
		p.entries = append(p.entries, e)
	}
	if !p.byChance {
		p.fixed = newAlias(p.weights(0, nil))
	}
	return p
}

// newEntry prepares an entry that has been checked, and fills in its default key.
func newEntry(from Entry) entry {
	e := entry{Entry: from, count: *cmp.Or(from.Count, &once)}
	if e.Table != nil {
		e.Key = cmp.Or(e.Key, e.Table.id)
	}
	e.Key = cmp.Or(e.Key, e.Item)

	if len(e.Among) > 0 {
		weights := make([]float64, len(e.Among))
		for i, share := range e.Among {
			weights[i] = share.Weight
		}
		e.Among = slices.Clone(e.Among)
		e.among = newAlias(weights)
	}
	if e.Chance != nil {
		e.prepareChance()
	}
	if len(e.Rarities) > 0 {
		e.grading = newGrading(e.Rarities, e.ItemRarities)
	}
	e.Rarities = maps.Clone(e.Rarities)
	e.ItemRarities = nil // The grading has all that counts of them.
	e.isPlain = e.BonusCount == 0 && e.Level == 0 && e.grading == nil
	e.isSteady = e.Quality == 0 && !e.Smooth && e.Pity == nil
	return e
}

// rollsDependOnLuck reports whether the pool has bonus rolls, or rolls an inner table with a bonus of either kind.
func (p *pool) rollsDependOnLuck() bool {
	isLuckyTable := func(e Entry) bool { return e.Table != nil && (e.Table.usesLuck || e.BonusCount != 0) }
	return p.BonusRolls != 0 || slices.ContainsFunc(p.Entries, isLuckyTable)
}

// weights returns each entry's weight. With nil tags, every entry takes part.
func (p *pool) weights(luck float64, tags *tag.Set) []float64 {
	weights := make([]float64, len(p.entries))
	for i := range p.entries {
		e := &p.entries[i]
		if tags == nil || e.When.Matches(tags) {
			weights[i] = max(0, min(e.Weight+float64(e.Quality*luck), math.MaxFloat64))
		}
	}
	return weights
}

// shares returns each entry's probability in one pick, or its long-run chance in one try.
func (p *pool) shares(luck float64, tags *tag.Set) []float64 {
	shares := make([]float64, len(p.entries))
	if !p.byChance {
		if a := newAlias(p.weights(luck, tags)); a != nil {
			return a.shares
		}
		return shares
	}
	for i := range p.entries {
		if p.entries[i].When.Matches(tags) {
			shares[i] = p.entries[i].rateAt(luck)
		}
	}
	return shares
}

// rollsAt returns the pool's rolls with some luck. They may be negative, which means none.
func (p *pool) rollsAt(luck float64) Range {
	return p.rolls.withBonus(p.BonusRolls, luck, 2*MaxPicks)
}

// countAt returns the entry's count with some luck. It may be negative, which means none.
func (e *entry) countAt(luck float64) Range {
	return e.count.withBonus(e.BonusCount, luck, float64(MaxCount-e.count.Max))
}

// withBonus moves a range by perLuck × luck, rounded down, but upwards by no more than most.
func (r Range) withBonus(perLuck, luck, most float64) Range {
	// Without the nudge, 0.1 × 30 would round down to 2.
	const nudge = 1e-9
	bonus := int(max(-MaxCount, min(math.Floor(float64(perLuck*luck)+nudge), most)))
	return Range{Min: r.Min + bonus, Max: r.Max + bonus}
}
