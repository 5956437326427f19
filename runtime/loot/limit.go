package loot

import (
	"fmt"
	"math"
)

// checkLevel returns the error, if any, of rolling at some level.
func checkLevel(level float64) error {
	if !isWeight(level) {
		return fmt.Errorf("a level must be a finite number above zero, not %v", level)
	}
	return nil
}

// checkLuck returns the error, if any, of rolling with some luck.
func (t *Table) checkLuck(luck float64) error {
	if math.IsNaN(luck) || math.IsInf(luck, 0) {
		return fmt.Errorf("luck must be a finite number, not %v", luck)
	}
	if luck == 0 || !t.usesLuck {
		return nil
	}
	picks := t.mostPicks(luck, map[*Table]float64{})
	if picks > MaxPicks {
		return fmt.Errorf("with luck %v, %s; lower the luck or the bonus rolls of %s", luck, tooManyPicks(picks), t.id)
	}
	return nil
}

func tooManyPicks(picks float64) string {
	return fmt.Sprintf("one roll could take %.0f picks, over the limit of %d", picks, MaxPicks)
}

// mostPicks returns the most picks and tries that one roll can take, with one more for each pool. Known keeps the
// results of inner tables, and may be nil without luck.
func (t *Table) mostPicks(luck float64, known map[*Table]float64) (picks float64) {
	if found, ok := known[t]; ok {
		return found
	}
	for _, p := range t.pools {
		perRoll := 0.0
		for i := range p.entries {
			cost := p.entries[i].mostPicks(luck, known)
			if p.byChance {
				perRoll += cost // Every entry may succeed.
			} else {
				perRoll = max(perRoll, cost)
			}
		}
		rolls := max(0, p.rollsAt(luck).Max)
		picks += 1 + float64(float64(rolls)*perRoll)
	}

	// The cap keeps the products of deeply nested tables finite.
	picks = min(picks, math.MaxFloat32)
	if known != nil {
		known[t] = picks
	}
	return picks
}

// mostPicks counts the entry's own pick, and those of the rolls of its inner table.
func (e *entry) mostPicks(luck float64, known map[*Table]float64) float64 {
	if e.Table == nil {
		return 1
	}
	inner := e.Table.picks
	if luck != 0 && e.Table.usesLuck {
		inner = e.Table.mostPicks(luck, known)
	}
	return 1 + float64(float64(max(0, e.countAt(luck).Max))*inner)
}
