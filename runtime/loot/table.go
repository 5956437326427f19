// Package loot rolls loot tables, and computes their odds. It knows items only by name.
//
// Build a [Table] with [New], inner tables first. Roll it with a [Roller], and ask for [Table.Odds].
// A pick takes constant time however many entries there are, and rolling does not allocate once its buffers have grown.
// The same table, looter and random numbers give the same drops on every CPU.
package loot

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Limits on a table, beyond which New and Roll refuse.
const (
	// MaxRolls bounds the rolls of one pool, and the count of an entry that is a table.
	MaxRolls = 10_000
	// MaxPicks bounds the picks and tries of one roll of a table, through all its inner tables.
	MaxPicks = 1_000_000
	// MaxCount bounds the count of an item.
	MaxCount = 1_000_000_000
)

// Range is the whole numbers from Min to Max, all equally likely.
type Range struct{ Min, Max int }

// size returns how many numbers the range has.
func (r Range) size() int { return r.Max - r.Min + 1 }

// positive returns the probability of a number above zero, and the mean if the negative ones count as zero.
func (r Range) positive() (probability, mean float64) {
	if r.Max <= 0 {
		return 0, 0
	}
	probability = float64(r.Max-max(1, r.Min)+1) / float64(r.size())
	if r.Min >= 0 {
		return probability, float64(r.Min+r.Max) / 2
	}
	return probability, float64(probability*float64(1+r.Max)) / 2
}

// Pool is a group of entries that rolls by itself. Its entries all have a weight, or all a chance.
type Pool struct {
	// Rolls is how many picks the pool makes, or how many times each chance is tried. It is once if nil.
	Rolls *Range
	// BonusRolls × luck, rounded down, is added to the rolls.
	BonusRolls float64
	// Unique lets no entry come up twice in one roll of the table.
	Unique bool
	// When, if set, is what the looter's tags must meet for the pool to roll.
	When    *tag.Query
	Entries []Entry
}

// Entry is one outcome of a pool: an Item, one item Among several, an inner Table, or with none of
// these nothing.
type Entry struct {
	// Key names the entry for [Table.WithWeights] and [Counters]. Empty, it is the item or the inner table's ID.
	Key  string
	Item string
	// Among is picked from once, by weight, and the whole count is of that item.
	Among []Share
	Table *Table
	// Count is of the item, or of the rolls of the table. It is 1 if nil.
	Count *Range
	// BonusCount × luck, rounded down, is added to the count. An item's count stays within 0 and MaxCount.
	BonusCount float64
	// When, if set, is what the looter's tags must meet for the entry to take part.
	When *tag.Query

	// Level, unless zero, is that of its drops. It passes down through inner tables, until an entry has its own.
	Level float64
	// Rarities, unless empty, weighs the rarities of its drops by name, and passes down as Level does. Each drop gets one
	// that its item has, and that its level allows. If there is no such rarity, the drop has none.
	Rarities map[string]float64
	// ItemRarities goes with Rarities. It has the rarities of each of [Entry.Items].
	ItemRarities map[string][]Rarity

	// Weight is the entry's share of each pick. Quality is what one point of luck adds to that, or to its Chance.
	Weight, Quality float64
	// Chance, from 0 to 1, makes the entry roll on its own. Nil means that it goes by weight.
	Chance *float64
	// Smooth evens out the gaps between successes, and keeps their long-run rate.
	Smooth bool
	// Pity, if set, makes a success more likely after failures. It needs a Chance, and excludes Smooth.
	Pity *Pity
}

// Share is an item with its weight.
type Share struct {
	Item   string
	Weight float64
}

// Pity raises a chance by Step for each try since the last success beyond After. The try numbered
// Guarantee, unless that is zero, is certain.
type Pity struct {
	After, Guarantee int
	Step             float64
}

// Table is pools that roll independently. It is immutable, so goroutines may share it.
type Table struct {
	id    string
	pools []*pool
	// maxDrops is zero if there is no cap.
	maxDrops int
	// picks is the most picks that one roll can take without luck.
	picks float64
	// usesLuck is set if luck can change that, through the bonus rolls or counts of this table or an inner one.
	usesLuck bool
	// simple is the only pool, if it always makes one pick among fixed drops. Roll has a fast path for it.
	simple *pool
}

// ID returns the name that the table was made with.
func (t *Table) ID() string { return t.id }

// MaxDrops returns the most drops that count in one roll, or zero if there is no cap.
func (t *Table) MaxDrops() int { return t.maxDrops }

// New checks and prepares a table. The error is [Problems], with every mistake that was found.
func New(id string, pools ...Pool) (*Table, error) { return NewCapped(id, 0, pools...) }

// NewCapped is New for a table whose roll ends once it has given so many drops, those of inner tables included. Zero is no cap.
func NewCapped(id string, maxDrops int, pools ...Pool) (*Table, error) {
	problems := checkCap(maxDrops)
	t := &Table{id: id, maxDrops: maxDrops}
	for i, p := range pools {
		if found := checkPool(i, p); found != nil {
			problems = append(problems, found...)
			continue
		}
		prepared := newPool(id, i, p)
		t.pools = append(t.pools, prepared)
		t.usesLuck = t.usesLuck || prepared.rollsDependOnLuck()
	}

	t.picks = t.mostPicks(0, nil)
	if t.picks > MaxPicks {
		const hint = "lower the rolls and the counts of inner tables"
		problems = append(problems, Problem{Pool: -1, Entry: -1, Message: tooManyPicks(t.picks), Hint: hint})
	}
	if problems != nil {
		return nil, problems
	}
	t.findSimplePool()
	return t, nil
}

// findSimplePool sets simple, and that pool's drops, if the table is of that form.
func (t *Table) findSimplePool() {
	if len(t.pools) != 1 {
		return
	}
	p := t.pools[0]
	picksOnce := p.fixed != nil && p.rolls == once
	dependsOnLooter := p.When != nil || p.conditional != nil || p.BonusRolls != 0 || p.hasQuality
	if !picksOnce || dependsOnLooter {
		return
	}

	drops := make([]fixedDrop, len(p.entries))
	for i := range p.entries {
		e := &p.entries[i]
		if e.Table != nil || e.among != nil || e.count.Min != e.count.Max || !e.isPlain {
			return
		}
		if e.Item != "" {
			drops[i] = fixedDrop{item: e.Item, count: e.count.Min}
		}
	}
	p.drops = drops
	t.simple = p
}

// Keys returns the keys of the weighted entries of the table and of its inner tables, sorted.
func (t *Table) Keys() []string {
	keys := map[string]bool{}
	t.collectKeys(keys, map[*Table]bool{})
	return slices.Sorted(maps.Keys(keys))
}

func (t *Table) collectKeys(keys map[string]bool, visited map[*Table]bool) {
	visited[t] = true
	for _, p := range t.pools {
		for i := range p.entries {
			e := &p.entries[i]
			if e.Table != nil && !visited[e.Table] {
				e.Table.collectKeys(keys, visited)
			}
			if e.Key != "" && !p.byChance {
				keys[e.Key] = true
			}
		}
	}
}

// WithWeights returns a copy of the table with other weights for the entries of some keys, also in its inner
// tables. A key that no entry has is ignored, and a pool that is left without any weight picks nothing.
// It panics on an entry's new weight that is negative or not finite.
func (t *Table) WithWeights(weights map[string]float64) *Table {
	return t.withWeights(weights, map[*Table]*Table{})
}

// withWeights copies each inner table once, however many entries hold it.
func (t *Table) withWeights(weights map[string]float64, copies map[*Table]*Table) *Table {
	if copies[t] != nil {
		return copies[t]
	}
	c := &Table{id: t.id, maxDrops: t.maxDrops, picks: t.picks, usesLuck: t.usesLuck}
	for _, p := range t.pools {
		c.pools = append(c.pools, p.withWeights(weights, copies))
	}
	c.findSimplePool()
	copies[t] = c
	return c
}

func (p *pool) withWeights(weights map[string]float64, copies map[*Table]*Table) *pool {
	c := *p
	c.entries = slices.Clone(p.entries)
	for i := range c.entries {
		e := &c.entries[i]
		if weight, ok := weights[e.Key]; ok {
			if !isWeight(weight) {
				panic(fmt.Sprint("loot: a weight cannot be ", weight))
			}
			e.Weight = weight
		}
		if e.Table != nil {
			e.Table = e.Table.withWeights(weights, copies)
		}
	}
	if !c.byChance {
		c.fixed = newAlias(c.weights(0, nil))
	}
	return &c
}
