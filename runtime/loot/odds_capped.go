package loot

import "math"

// mostCappedWork bounds the steps that one calculation spends on caps.
const mostCappedWork = 60_000_000

// underCap returns what one roll of a table gives, if its cap can be reached. It returns nil if the cap changes nothing,
// and also, with exact unset, if only a sample can tell.
func (c *calculation) underCap(t *Table, from inherited) (result tally, exact bool) {
	if t.maxDrops == 0 {
		return nil, true
	}
	most := c.extentOf(t)
	if most.drops <= float64(t.maxDrops) {
		return nil, true
	}
	// Under a cap each try bears on all later drops. One smooth or pity try is independent of the rest, but two are not,
	// even if the second is outside the cap: it may have the same counter.
	if most.countedTries > 0 && c.extentOf(c.root).countedTries > 1 {
		return nil, false
	}
	s := capped{calculation: c, room: t.maxDrops}.table(t, from)
	if c.isSpent() {
		return nil, false
	}
	return s.tally(most.countedTries > 0), true
}

// isSpent reports whether caps have taken too many steps. All series are meaningless from then on.
func (c *calculation) isSpent() bool { return c.work > mostCappedWork }

// extent bounds what one roll can do.
type extent struct {
	// drops counts inner tables up to their caps, but ignores the table's own.
	drops float64
	// countedTries are those of smooth and pity entries.
	countedTries float64
}

func (c *calculation) extentOf(t *Table) extent {
	most, known := c.extents[t]
	if known {
		return most
	}
	for _, p := range t.pools {
		if p.When.Matches(c.Tags) {
			ofPool := c.extentOfPool(p)
			most.drops += ofPool.drops
			most.countedTries += ofPool.countedTries
		}
	}
	c.extents[t] = most
	return most
}

func (c *calculation) extentOfPool(p *pool) extent {
	var all, largest extent
	for i, share := range p.shares(c.Luck, c.Tags) {
		if share > 0 {
			one := c.extentOfEntry(&p.entries[i])
			all.drops += one.drops
			all.countedTries += one.countedTries
			largest.drops = max(largest.drops, one.drops)
			largest.countedTries = max(largest.countedTries, one.countedTries)
		}
	}

	perRoll := largest
	if p.byChance {
		perRoll = all
	}
	most := perRoll.times(p.rollsAt(c.Luck).Max)
	if p.Unique {
		most.drops = min(most.drops, all.drops)
	}
	return most
}

func (c *calculation) extentOfEntry(e *entry) (most extent) {
	if e.Table != nil {
		most = c.extentOf(e.Table)
		if e.Table.maxDrops > 0 {
			most.drops = min(most.drops, float64(e.Table.maxDrops))
		}
		most = most.times(e.countAt(c.Luck).Max)
	} else if e.Item != "" || e.among != nil {
		most.drops = 1
	}
	if e.counter != "" {
		most.countedTries++
	}
	return most
}

// times stays finite, since a table that is rolled zero times may hold any number of picks.
func (e extent) times(n int) extent {
	scale := float64(max(0, n))
	return extent{drops: min(float64(e.drops*scale), math.MaxFloat32), countedTries: min(float64(e.countedTries*scale), math.MaxFloat32)}
}

// capped works out the series of the parts of a table, as far as their first drops. The caller must not change one.
type capped struct {
	*calculation
	// room is how many drops can count.
	room int
}

// cappedVisit is a table, with what passes down to it and the room that it has.
type cappedVisit struct {
	visit
	room int
}

func (c capped) table(t *Table, from inherited) *series {
	if t.maxDrops > 0 {
		c.room = min(c.room, t.maxDrops)
	}
	key := cappedVisit{visit: visit{table: t, inherited: from}, room: c.room}
	if known := c.series[key]; known != nil {
		return known
	}
	var pools []*series
	for _, p := range t.pools {
		if p.When.Matches(c.Tags) && !c.isSpent() {
			pools = append(pools, c.pool(p, from))
		}
	}
	c.series[key] = c.inOrder(pools)
	return c.series[key]
}

func (c capped) pool(p *pool, from inherited) *series {
	// These hold only the entries that can come up.
	var shares []float64
	var entries []*series
	for i, share := range p.shares(c.Luck, c.Tags) {
		if share > 0 {
			shares = append(shares, share)
			entries = append(entries, c.entry(&p.entries[i], from))
		}
	}

	rolls := p.rollsAt(c.Luck)
	switch {
	case entries == nil:
		return noDrops()
	case p.Unique && rolls.Max > 1:
		return c.uniquePool(p.byChance, shares, entries, rolls)
	case p.byChance:
		for i, share := range shares {
			entries[i] = c.either(entries[i], share, noDrops())
		}
		return c.repeat(c.inOrder(entries), rolls)
	}
	onePick := &series{}
	for i, share := range shares {
		c.mix(onePick, entries[i], share)
	}
	return c.repeat(onePick, rolls)
}

func (c capped) entry(e *entry, from inherited) *series {
	from = from.below(e)
	if e.Table != nil {
		return c.repeat(c.table(e.Table, from), e.countAt(c.Luck))
	}
	chance, _ := e.countAt(c.Luck).positive()
	if chance == 0 || e.Item == "" && e.among == nil {
		return noDrops()
	}
	s := &series{length: curve{1 - chance, chance}, outcomes: map[Outcome]places{}}
	for outcome, f := range c.drop(e, from) {
		s.outcomes[outcome] = places{present: curve{0, f.Chance}, first: curve{f.Chance}, count: curve{f.Mean}}
	}
	return s
}

// stepsPerOutcome is about how many multiplications take as long as finding an outcome and making its curves.
const stepsPerOutcome = 200

// spend counts the steps of going through some outcomes, and reports whether they can be afforded.
func (c capped) spend(outcomes int, stepsForEach float64) bool {
	steps := float64(float64(1+outcomes) * (stepsPerOutcome + stepsForEach))
	c.work = int(min(float64(c.work)+steps, mostCappedWork+1))
	return !c.isSpent()
}

// mix is [series.mix], if that can be afforded.
func (c capped) mix(s, other *series, probability float64) {
	if probability > 0 && c.spend(len(other.outcomes), float64(3*len(other.length))) {
		s.mix(other, probability)
	}
}

// then is [series.then], if that can be afforded.
func (c capped) then(s, next *series) *series {
	if !c.spend(len(s.outcomes)+len(next.outcomes), float64(2*float64(len(s.length))*float64(len(next.length)))) {
		return noDrops()
	}
	return s.then(next, c.room)
}

// either returns one series with some probability, and otherwise another.
func (c capped) either(s *series, probability float64, otherwise *series) *series {
	result := &series{}
	c.mix(result, s, probability)
	c.mix(result, otherwise, 1-probability)
	return result
}

// inOrder returns independent parts one after another. It joins halves, so that each outcome is copied only a few times.
func (c capped) inOrder(parts []*series) *series {
	switch len(parts) {
	case 0:
		return noDrops()
	case 1:
		return parts[0]
	}
	half := len(parts) / 2
	return c.then(c.inOrder(parts[:half]), c.inOrder(parts[half:]))
}

// repeat returns a part that is rolled a number of times, of which negative ones are none.
func (c capped) repeat(s *series, times Range) *series {
	if times.Max <= 0 {
		return noDrops()
	}
	least := max(1, times.Min)
	ways := times.Max - least + 1
	some := c.power(s, least)
	if ways > 1 {
		some = c.then(some, c.fewerThan(s, ways))
	}
	if ways == times.size() {
		return some
	}
	return c.either(some, float64(ways)/float64(times.size()), noDrops())
}

// power returns a part that is rolled n times, which is at least once.
func (c capped) power(s *series, n int) *series {
	switch {
	case n == 1:
		return s
	case n%2 == 1:
		return c.then(s, c.power(s, n-1))
	}
	half := c.power(s, n/2)
	return c.then(half, half)
}

// fewerThan returns a part that is rolled from 0 to n − 1 times, each as likely as the others.
func (c capped) fewerThan(s *series, n int) *series {
	switch {
	case n == 1:
		return noDrops()
	case n%2 == 1:
		return c.either(noDrops(), 1/float64(n), c.then(s, c.fewerThan(s, n-1)))
	}
	lowerHalf := c.fewerThan(s, n/2)
	return c.either(lowerHalf, 0.5, c.then(c.power(s, n/2), lowerHalf))
}
