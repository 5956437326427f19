package loot

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Problem is one mistake in a table.
type Problem struct {
	// Pool and Entry count from 0, and are -1 where the mistake is not in one.
	Pool, Entry int
	// Field is the field at fault, in lower case with underscores, if there is one.
	Field string
	// Message says what is wrong. Hint says how to put it right, and may be empty.
	Message, Hint string
}

// Problems is every mistake in a table.
type Problems []Problem

// Error returns a line for each mistake, in which pools and entries count from 1.
func (problems Problems) Error() string {
	lines := make([]string, len(problems))
	for i, p := range problems {
		if p.Pool >= 0 {
			lines[i] += fmt.Sprintf("pool %d: ", p.Pool+1)
		}
		if p.Entry >= 0 {
			lines[i] += fmt.Sprintf("entry %d: ", p.Entry+1)
		}
		lines[i] += strings.TrimSuffix(p.Message+"; "+p.Hint, "; ")
	}
	return strings.Join(lines, "\n")
}

// checker gathers the problems of one pool.
type checker struct {
	// pool and entry say what is being checked, as in a [Problem].
	pool, entry int
	problems    Problems
}

// require adds a problem unless a condition holds.
func (c *checker) require(ok bool, field, hint, format string, args ...any) {
	if ok {
		return
	}
	problem := Problem{Pool: c.pool, Entry: c.entry, Field: field, Message: fmt.Sprintf(format, args...), Hint: hint}
	c.problems = append(c.problems, problem)
}

// isWeight reports whether a number is finite and not negative.
func isWeight(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }

// checkCap returns the problem with a table's cap on drops, or nil.
func checkCap(maxDrops int) Problems {
	c := &checker{pool: -1, entry: -1}
	const hint = "leave it out for no cap"
	c.require(maxDrops >= 0 && maxDrops <= MaxPicks, "max_drops", hint, "a cap must be from 1 to %d, not %d", MaxPicks, maxDrops)
	return c.problems
}

// checkPool returns the problems of the pool at an index of its table, or nil.
func checkPool(index int, p Pool) Problems {
	c := &checker{pool: index, entry: -1}
	c.checkRange("rolls", p.Rolls, MaxRolls)
	c.require(isWeight(math.Abs(p.BonusRolls)), "bonus_rolls", "", "bonus rolls must be a finite number")
	c.require(len(p.Entries) > 0, "entries", "give it an entry", "the pool can never pick: it has no entries")

	for i := range p.Entries {
		e := &p.Entries[i]
		c.entry = i
		isLikeFirst := (e.Chance != nil) == (p.Entries[0].Chance != nil)
		c.require(isLikeFirst, "", "move the chances to a pool of their own", "a pool cannot mix weights and chances")
		c.checkEntry(e)
	}

	c.entry = -1
	if c.problems == nil {
		canPick := slices.ContainsFunc(p.Entries, canComeUp)
		c.require(canPick, "entries", "make one more than zero", "the pool can never pick: every weight or chance is zero")
	}
	return c.problems
}

// canComeUp reports whether an entry is possible, if only with luck or pity.
func canComeUp(e Entry) bool {
	return e.Weight > 0 || e.Quality != 0 || e.Chance != nil && (*e.Chance > 0 || e.Pity != nil)
}

// checkRange checks rolls or a count, which may be nil.
func (c *checker) checkRange(field string, r *Range, most int) {
	if r == nil {
		return
	}
	c.require(r.Min <= r.Max, field, "put the smaller number first", "the range from %d to %d is reversed", r.Min, r.Max)
	c.require(min(r.Min, r.Max) >= 0, field, "use zero or more", "%s cannot be negative", field)
	c.require(r.Max <= most, field, "lower it", "%s of %d is over the limit of %d", field, r.Max, most)
}

func (c *checker) checkEntry(e *Entry) {
	c.checkOutcome(e)
	c.require(isWeight(e.Weight), "weight", "use zero or more", "a weight cannot be %v", e.Weight)
	c.require(isWeight(math.Abs(e.Quality)), "quality", "", "quality must be a finite number")
	c.require(isWeight(math.Abs(e.BonusCount)), "bonus_count", "", "a bonus count must be a finite number")
	c.require(isWeight(e.Level), "level", "give a finite number above zero", "a level cannot be %v", e.Level)
	if len(e.Rarities) > 0 {
		c.checkRarities(e.Rarities)
	}
	if len(e.Among) > 0 {
		c.checkShares(e.Among)
	}
	if e.Chance != nil {
		c.checkChance(e)
		return
	}
	const hint = "give the entry a chance in place of its weight"
	c.require(!e.Smooth, "smooth", hint, "only a chance can be smooth")
	c.require(e.Pity == nil, "pity", hint, "only a chance can have pity")
}

// checkOutcome checks what an entry gives, and how many.
func (c *checker) checkOutcome(e *Entry) {
	outcomes := 0
	for _, given := range [...]bool{e.Item != "", len(e.Among) > 0, e.Table != nil} {
		if given {
			outcomes++
		}
	}
	c.require(outcomes <= 1, "", "split it", "the entry has more than one outcome")

	if e.Table != nil {
		c.checkRange("count", e.Count, MaxRolls)
	} else {
		c.checkRange("count", e.Count, MaxCount)
	}
}

func (c *checker) checkShares(shares []Share) {
	allValid := !slices.ContainsFunc(shares, func(s Share) bool { return !isWeight(s.Weight) })
	anyPositive := slices.ContainsFunc(shares, func(s Share) bool { return s.Weight > 0 })
	const hint = "make one more than zero, and none negative"
	c.require(allValid && anyPositive, "any_item", hint, "the weights of its items allow no pick")
}

func (c *checker) checkRarities(weights map[string]float64) {
	allZero := true
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		c.require(isWeight(weights[name]), "rarities."+name, "use zero or more", "a weight cannot be %v", weights[name])
		allZero = allZero && weights[name] == 0
	}
	c.require(!allZero, "rarities", "make one more than zero", "the weight of every rarity is zero")
}

// checkChance checks an entry that has a chance.
func (c *checker) checkChance(e *Entry) {
	chance := *e.Chance
	c.require(chance >= 0 && chance <= 1, "chance", "write 5% as 0.05", "a chance must be from 0 to 1, not %v", chance)
	c.require(e.Weight == 0, "weight", "keep one of them", "the entry has both a weight and a chance")

	pity := e.Pity
	if pity == nil {
		return
	}
	c.require(!e.Smooth, "pity", "keep one of them", "the entry is smooth and has pity")
	c.require(pity.After >= 0 && pity.Guarantee >= 0, "pity", "use zero or more", "a number of tries cannot be negative")
	const finestStep = 1e-9 // A finer one would make pityTries add up too many terms.
	stepInRange := pity.Step == 0 || pity.Step >= finestStep && pity.Step <= 1
	c.require(stepInRange, "pity.step", "", "a step must be from %v to 1, not %v", finestStep, pity.Step)
}
