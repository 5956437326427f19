package loot

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Drop is some of one item.
type Drop struct {
	Item  string
	Count int
}

// Looter is who a table is rolled for. The zero value has no luck and no tags.
type Looter struct {
	// Luck is what [Pool.BonusRolls] and [Entry.Quality] are multiplied by. It may be negative.
	Luck float64
	// Tags is what the conditions of pools and entries test. Nil is no tags.
	Tags *tag.Set
	// Counters is changed by each roll. If it is nil, the Roller keeps the count.
	Counters Counters
}

var noTags tag.Set

// Roller rolls tables. It keeps what it has worked out for each mix of luck and conditions, so one
// goroutine at a time may use it. The zero value is ready to use.
type Roller struct {
	variants map[variant]*alias
	// counters serves the looters that have none of their own.
	counters Counters
	// checked is the last table and luck that passed checkLuck.
	checked struct {
		table *Table
		luck  float64
	}

	// The rest is the state of the roll in progress.
	random rand.Source
	looter Looter
	drops  []Drop
	// taken is a stack, with a flag for each entry of each unique pool that is being rolled.
	taken []bool
}

// variant is a pool's weights under some luck. Mask has a bit for each of its conditional entries that takes part.
type variant struct {
	pool *pool
	luck float64
	mask uint64
}

// Roll rolls a table once, and appends a drop for each pick that gave an item, so an item may be in several. It fails
// only on luck that is not finite or would exceed MaxPicks, and then draws no random number.
func (r *Roller) Roll(drops []Drop, t *Table, random rand.Source, looter Looter) ([]Drop, error) {
	// A single pick among fixed drops is by far the commonest table.
	p := t.simple
	if p == nil || looter.Luck != 0 {
		return r.rollFully(drops, t, random, looter)
	}
	drop := &p.drops[p.fixed.pick(random.Uint64())]
	if drop.Count > 0 {
		drops = append(drops, *drop)
	}
	return drops, nil
}

// rollFully is Roll for any table and any looter.
func (r *Roller) rollFully(drops []Drop, t *Table, random rand.Source, looter Looter) ([]Drop, error) {
	if looter.Luck != 0 && (r.checked.table != t || r.checked.luck != looter.Luck) {
		if err := t.checkLuck(looter.Luck); err != nil {
			return drops, err
		}
		r.checked.table = t
		r.checked.luck = looter.Luck
	}
	if t.simple != nil {
		return r.Roll(drops, t, random, Looter{}) // Luck changes nothing in such a table.
	}

	r.drops = drops
	r.random = random
	r.looter = looter
	r.looter.Tags = cmp.Or(looter.Tags, &noTags)
	r.rollTable(t)

	drops = r.drops
	r.drops = nil
	return drops, nil
}

// drawFrom returns a number of a range. If there is only one, it draws no random number.
func (r *Roller) drawFrom(span Range) int {
	if span.Min == span.Max {
		return span.Min
	}
	offset, _ := bits.Mul64(r.random.Uint64(), uint64(span.Max-span.Min+1))
	return span.Min + int(offset)
}

// drawFraction returns a number from [0, 1).
func (r *Roller) drawFraction() float64 { return float64(float64(r.random.Uint64()>>11) / (1 << 53)) }

// rollTable rolls each pool whose condition the looter meets.
func (r *Roller) rollTable(t *Table) {
	for _, p := range t.pools {
		if !p.When.Matches(r.looter.Tags) {
			continue
		}
		rolls := r.drawFrom(p.rollsAt(r.looter.Luck))

		// Inner tables may move the stack of flags, so this pool's are known by where they start.
		firstFlag := len(r.taken)
		if p.Unique {
			r.taken = append(r.taken, make([]bool, len(p.entries))...)
		}
		if p.byChance {
			r.rollChances(p, rolls, firstFlag)
		} else {
			r.rollWeights(p, rolls, firstFlag)
		}
		r.taken = r.taken[:firstFlag]
	}
}

// rollWeights picks one entry of a pool for each roll.
func (r *Roller) rollWeights(p *pool, rolls, firstFlag int) {
	a := r.aliasOf(p)
	if a == nil {
		return
	}
	if p.Unique {
		for range min(rolls, a.possible) {
			picked := r.pickUntaken(a, r.taken[firstFlag:])
			r.give(&p.entries[picked])
		}
		return
	}
	for range rolls {
		picked := a.pick(r.random.Uint64())
		r.give(&p.entries[picked])
	}
}

// aliasOf returns what picks from a pool for the current looter, or nil if no entry has any weight.
func (r *Roller) aliasOf(p *pool) *alias {
	key := variant{pool: p}
	if p.hasQuality {
		key.luck = r.looter.Luck
	}
	allTakePart := true
	for bit, i := range p.conditional {
		if p.entries[i].When.Matches(r.looter.Tags) {
			key.mask |= 1 << bit
		} else {
			allTakePart = false
		}
	}
	if allTakePart && key.luck == 0 {
		return p.fixed
	}

	// The mask cannot tell more than 64 conditions apart.
	if a, known := r.variants[key]; known && len(p.conditional) <= 64 {
		return a
	}
	const mostVariants = 1024
	if r.variants == nil || len(r.variants) >= mostVariants {
		r.variants = map[variant]*alias{}
	}
	a := newAlias(p.weights(key.luck, r.looter.Tags))
	r.variants[key] = a
	return a
}

// pickUntaken picks an entry that is not taken, and marks it. It draws again a few times, and walks the entries only
// if those that are taken hold most of the weight.
func (r *Roller) pickUntaken(a *alias, taken []bool) (picked int) {
	const redraws = 4
	for range redraws {
		picked = a.pick(r.random.Uint64())
		if !taken[picked] {
			taken[picked] = true
			return picked
		}
	}

	untaken := 0.0
	for i, share := range a.shares {
		if !taken[i] {
			untaken += share
		}
	}
	left := float64(untaken * r.drawFraction())
	for i := 0; i < len(a.shares) && left >= 0; i++ {
		if !taken[i] && a.shares[i] > 0 {
			picked = i
			left -= a.shares[i]
		}
	}
	taken[picked] = true
	return picked
}

// rollChances tries every entry of a pool for each roll.
func (r *Roller) rollChances(p *pool, rolls, firstFlag int) {
	for range rolls {
		for i := range p.entries {
			e := &p.entries[i]
			isTaken := p.Unique && r.taken[firstFlag+i]
			if isTaken || !e.When.Matches(r.looter.Tags) {
				continue
			}
			if !r.try(e) {
				continue
			}
			if p.Unique {
				r.taken[firstFlag+i] = true
			}
			r.give(e)
		}
	}
}

// try draws once against an entry's chance, and reports whether it succeeded. It updates the entry's counter, if any.
func (r *Roller) try(e *entry) bool {
	if e.counter == "" {
		return r.drawFraction() < e.rate
	}
	counters := r.looter.Counters
	if counters == nil {
		if r.counters == nil {
			r.counters = Counters{}
		}
		counters = r.counters
	}

	tries := counters[e.counter] + 1
	if r.drawFraction() < e.chanceAt(tries) {
		delete(counters, e.counter)
		return true
	}
	counters[e.counter] = tries
	return false
}

// give adds the drop of an entry that has come up, or rolls its inner table.
func (r *Roller) give(e *entry) {
	count := r.drawFrom(e.count)
	if e.Table != nil {
		for range count {
			r.rollTable(e.Table)
		}
		return
	}

	item := e.Item
	if e.among != nil {
		item = e.Among[e.among.pick(r.random.Uint64())].Item
	}
	if item != "" && count > 0 {
		r.drops = append(r.drops, Drop{Item: item, Count: count})
	}
}
