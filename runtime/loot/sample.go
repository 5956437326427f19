package loot

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Sample counts what many rolls of a table gave. The zero value is ready to use.
type Sample struct {
	// Rolls is how many there have been.
	Rolls int

	roller Roller
	drops  []Drop
	items  map[Outcome]*seen
}

// seen is what a sample has counted of one item.
type seen struct {
	// rolls is how many gave the item, and lastRoll the number of the latest that did.
	rolls, lastRoll int
	count           float64
}

// Add rolls a table some more times. It fails where [Roller.Roll] does.
func (s *Sample) Add(t *Table, random rand.Source, looter Looter, rolls int) (err error) {
	if s.items == nil {
		s.items = map[Outcome]*seen{}
	}
	for range rolls {
		s.drops, err = s.roller.Roll(s.drops[:0], t, random, looter)
		if err != nil {
			return err
		}
		s.Rolls++
		for _, drop := range s.drops {
			s.count(Outcome{Item: drop.Item}, drop.Count)
			if drop.Rarity != "" {
				s.count(Outcome{Item: drop.Item, Rarity: drop.Rarity}, drop.Count)
			}
		}
	}
	return nil
}

// count notes a drop of the latest roll.
func (s *Sample) count(outcome Outcome, count int) {
	item := s.items[outcome]
	if item == nil {
		item = &seen{}
		s.items[outcome] = item
	}
	item.count += float64(count)
	if item.lastRoll != s.Rolls {
		item.lastRoll = s.Rolls
		item.rolls++
	}
}

// Odds returns the figures seen for an item, after at least one roll. Their Margin is never zero.
func (s *Sample) Odds(item string) Odds { return s.OddsOf(Outcome{Item: item}) }

// OddsOf is Odds for an item of some rarity.
func (s *Sample) OddsOf(outcome Outcome) Odds {
	found := cmp.Or(s.items[outcome], &seen{})
	n := float64(s.Rolls)
	chance := float64(found.rolls) / n
	standardError := math.Sqrt(float64(chance*(1-chance)) / n)
	// Near 0 and 1 the normal approximation vanishes, and the rule of three takes over.
	margin := max(float64(1.96*standardError), 3/n)
	return Odds{Chance: chance, Mean: found.count / n, Margin: margin}
}

// estimate replaces the odds that could not be computed exactly with those of a sample. It has a seed of its own, so
// it always gives the same.
func (t *Table) estimate(looter Looter, computed tally, odds map[Outcome]Odds) {
	const picksToSpend, fewestRolls, mostRolls = 5_000_000, 20, 200_000
	affordable := picksToSpend / t.mostPicks(looter.Luck, map[*Table]float64{})
	rolls := int(max(fewestRolls, min(affordable, mostRolls)))

	looter.Counters = nil // The caller's must not change.
	var s Sample
	if err := s.Add(t, rand.NewPCG(1, 1), looter, rolls); err != nil {
		return
	}
	for outcome, f := range computed {
		if f.inexact {
			odds[outcome] = s.OddsOf(outcome)
		}
	}
}
