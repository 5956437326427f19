package loot

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Drop is some of one item.
type Drop struct {
	Item  string
	Count int
	// Level is that of the nearest entry above it that has one, or else the looter's. It is zero if there is none.
	Level float64
	// Rarity is empty unless it was picked by [Entry.Rarities].
	Rarity string
}

// Looter is who a table is rolled for. The zero value has no luck and no tags.
type Looter struct {
	// Luck is what [Pool.BonusRolls], [Entry.BonusCount] and [Entry.Quality] are multiplied by. It may be negative.
	Luck float64
	// Level, unless zero, is that of the drops to which no entry gives one.
	Level float64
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
	// slopes has those of smooth entries under luck, by their chance.
	slopes map[float64]float64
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
	// limit is the length of drops at which the innermost capped table is done.
	limit     int
	inherited inherited
	// taken is a stack, with a flag for each entry of each unique pool that is being rolled.
	taken []bool
}

// mostVariants bounds each cache of a Roller. A full one is emptied.
const mostVariants = 1024

// variant is a pool's weights under some luck. Mask has a bit for each of its conditional entries that takes part.
type variant struct {
	pool *pool
	luck float64
	mask uint64
}

// Roll rolls a table once, and appends a drop for each pick that gave an item, so an item may be in several. It fails
// only on a level that is negative or not finite, or luck that is not finite or would exceed MaxPicks, and then draws
// no random number.
func (r *Roller) Roll(drops []Drop, t *Table, random rand.Source, looter Looter) ([]Drop, error) {
	// A single pick among fixed drops is by far the commonest table. It takes a few nanoseconds, so one test for both luck and
	// level, and a direct call of the generator that worlds use, each save several percent.
	p := t.simple
	if p == nil || math.Float64bits(looter.Luck)|math.Float64bits(looter.Level) != 0 {
		return r.rollFully(drops, t, random, looter)
	}
	var number uint64
	if pcg, isPCG := random.(*rand.PCG); isPCG {
		number = pcg.Uint64()
	} else {
		number = random.Uint64()
	}
	drop := &p.drops[p.fixed.pick(number)]
	if drop.count == 0 {
		return drops, nil
	}
	return appendDrop(drops, drop.item, drop.count, 0, ""), nil
}

// appendDrop writes a drop in place. Append would build it on the stack and copy it, which makes a simple roll 40% slower.
func appendDrop(drops []Drop, item string, count int, level float64, rarity string) []Drop {
	n := len(drops)
	if n >= cap(drops) {
		return append(drops, Drop{Item: item, Count: count, Level: level, Rarity: rarity})
	}
	drops = drops[:n+1]
	d := &drops[n]
	d.Count, d.Level = count, level
	d.Item, d.Rarity = item, rarity
	return drops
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
	if looter.Level != 0 {
		if err := checkLevel(looter.Level); err != nil {
			return drops, err
		}
	} else if t.simple != nil {
		return r.Roll(drops, t, random, Looter{}) // Luck changes nothing in such a table.
	}

	r.drops = drops
	r.random = random
	r.looter = looter
	r.looter.Tags = cmp.Or(looter.Tags, &noTags)
	r.limit = math.MaxInt
	r.inherited.level = looter.Level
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

// isFull reports whether a cap has been reached. Nothing more is tried then, so no pity is spent on a drop that would not count.
func (r *Roller) isFull() bool { return len(r.drops) >= r.limit }

// rollTable rolls each pool whose condition the looter meets. There must be room for a drop.
func (r *Roller) rollTable(t *Table) {
	if p := t.simple; p != nil {
		r.give(&p.entries[p.fixed.pick(r.random.Uint64())])
		return
	}
	outerLimit := r.limit
	if t.maxDrops > 0 {
		r.limit = min(outerLimit, len(r.drops)+t.maxDrops)
	}
	for _, p := range t.pools {
		if r.isFull() || !p.When.Matches(r.looter.Tags) {
			continue
		}
		span := p.rolls
		if p.BonusRolls != 0 {
			span = p.rollsAt(r.looter.Luck)
		}
		rolls := r.drawFrom(span)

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
	r.limit = outerLimit
}

// rollWeights picks one entry of a pool for each roll.
func (r *Roller) rollWeights(p *pool, rolls, firstFlag int) {
	a := r.aliasOf(p)
	if a == nil {
		return
	}
	if p.Unique {
		for left := min(rolls, a.possible); left > 0 && !r.isFull(); left-- {
			picked := r.pickUntaken(a, r.taken[firstFlag:])
			r.give(&p.entries[picked])
		}
		return
	}
	for left := rolls; left > 0 && !r.isFull(); left-- {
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
			var succeeded bool
			if e.isSteady {
				succeeded = r.drawFraction() < e.rate
			} else {
				succeeded = r.try(e)
			}
			if !succeeded {
				continue
			}
			if p.Unique {
				r.taken[firstFlag+i] = true
			}
			r.give(e)
			if r.isFull() {
				return
			}
		}
	}
}

// try draws once against a chance that luck or a counter changes, and reports whether it succeeded. It updates the counter.
func (r *Roller) try(e *entry) bool {
	s := &e.streak
	if e.Quality != 0 {
		lucky := r.luckyStreak(e)
		s = &lucky
	}
	if e.counter == "" {
		return r.drawFraction() < s.chance
	}
	counters := r.looter.Counters
	if counters == nil {
		if r.counters == nil {
			r.counters = Counters{}
		}
		counters = r.counters
	}

	tries := counters[e.counter] + 1
	if r.drawFraction() < s.chanceAt(tries) {
		delete(counters, e.counter)
		return true
	}
	counters[e.counter] = tries
	return false
}

// luckyStreak returns how an entry's chance acts with the current looter's luck.
func (r *Roller) luckyStreak(e *entry) streak {
	lucky := e.streak
	lucky.chance = e.luckyChance(r.looter.Luck)
	if !lucky.smooth {
		return lucky
	}
	slope, known := r.slopes[lucky.chance]
	if !known {
		if r.slopes == nil || len(r.slopes) >= mostVariants {
			r.slopes = map[float64]float64{}
		}
		slope = smoothSlope(lucky.chance)
		r.slopes[lucky.chance] = slope
	}
	lucky.slope = slope
	return lucky
}

// give adds the drop of an entry that has come up, or rolls its inner table.
func (r *Roller) give(e *entry) {
	span := e.count
	if e.BonusCount != 0 {
		span = e.countAt(r.looter.Luck)
	}
	count := r.drawFrom(span)
	if e.Table != nil {
		outer := r.inherited
		if !e.isPlain {
			r.inherited = outer.below(e)
		}
		for left := count; left > 0 && !r.isFull(); left-- {
			r.rollTable(e.Table)
		}
		r.inherited = outer
		return
	}

	item := e.Item
	if e.among != nil {
		item = e.Among[e.among.pick(r.random.Uint64())].Item
	}
	if item == "" || count <= 0 {
		return
	}
	from := r.inherited
	if !e.isPlain {
		from = from.below(e)
	}
	rarity := ""
	if from.grading != nil {
		rarity = r.pickRarity(item, from)
	}
	r.drops = appendDrop(r.drops, item, count, from.level, rarity)
}

// pickRarity returns the rarity for a drop of an item, or "" if it can have none of those that have weights.
func (r *Roller) pickRarity(item string, from inherited) string {
	grades, choice := from.grades(item)
	if choice == nil {
		return ""
	}
	return grades[choice.pick(r.random.Uint64())].Name
}
