package item

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// rollStats rolls the ranges, then a rarity, then that rarity's number of affixes, at most one of each group.
func (it *stack) rollStats(stats *def.Stats, random *rand.PCG) {
	it.stats = &plain.Table{}
	it.addStats(stats.Ranges, random)

	rarity, ok := pickByWeight(stats.Rarities, func(r def.Rarity) float64 { return r.Weight }, random)
	if !ok {
		return
	}
	it.rarity = rarity.Name

	candidates := slices.DeleteFunc(slices.Clone(stats.Affixes), func(a def.Affix) bool {
		return len(a.Rarities) > 0 && !slices.Contains(a.Rarities, rarity.Name)
	})
	for range rarity.Affixes {
		affix, ok := pickByWeight(candidates, func(a def.Affix) float64 { return a.Weight }, random)
		if !ok {
			return
		}
		it.affixes = append(it.affixes, affix.Name)
		it.addStats(affix.Ranges, random)
		candidates = slices.DeleteFunc(candidates, func(a def.Affix) bool {
			return a.Name == affix.Name || a.Group != "" && a.Group == affix.Group
		})
	}
}

// addStats rolls each range, and adds the result to the stat of its name.
func (it *stack) addStats(ranges []def.StatRange, random *rand.PCG) {
	for _, r := range ranges {
		value := rollRange(r, random)
		before, _ := it.stats.Field(r.Name).(float64)
		it.stats.Set(r.Name, before+value)
	}
}

// rollRange rolls a whole number if both ends are whole. That is made from a second draw, and the first goes unused. To skip
// it would change what every seed rolls.
func rollRange(r def.StatRange, random *rand.PCG) float64 {
	share := stream.Float(random)
	if r.Min != math.Floor(r.Min) || r.Max != math.Floor(r.Max) {
		return r.Min + float64(share*(r.Max-r.Min))
	}
	share = stream.Float(random)
	return min(r.Max, r.Min+math.Floor(float64(share*(r.Max-r.Min+1))))
}

// pickByWeight chooses from a short list, unless nothing in it has weight. It draws one number either way.
func pickByWeight[T any](list []T, weight func(T) float64, random *rand.PCG) (picked T, ok bool) {
	total := 0.0
	for _, entry := range list {
		total += weight(entry)
	}

	left := float64(total * stream.Float(random))
	for i := 0; i < len(list) && left >= 0; i++ {
		if w := weight(list[i]); w > 0 {
			picked = list[i]
			ok = true
			left -= w
		}
	}
	return picked, ok
}
