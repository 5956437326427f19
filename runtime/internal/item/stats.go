package item

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// roll gives a new stack its level, its rarity, its affixes and its stats. It rolls whatever the options leave out.
func (s *System) roll(it *stack, r *Rules, options def.ItemOptions) {
	it.level = cmp.Or(options.Level, 1)
	if r.Def.Stats != nil {
		it.rollStats(r.Def.Stats, options, s.Streams.Get("stats "+it.slot.ID))
	}
	if len(options.Stats) == 0 {
		return
	}
	it.stats = cmp.Or(it.stats, &plain.Table{})
	for _, name := range slices.Sorted(maps.Keys(options.Stats)) {
		it.stats.Set(name, options.Stats[name])
		it.noteStat(name)
	}
}

// noteStat lists a stat that a stack has been given among its addedStats, if it belongs there.
func (it *stack) noteStat(name string) {
	if !it.slot.Current.hasStat(name) && !slices.Contains(it.addedStats, name) {
		it.addedStats = append(slices.Clip(it.addedStats), name)
	}
}

// rollStats rolls the ranges, then a rarity, then that rarity's number of affixes.
func (it *stack) rollStats(stats *def.Stats, options def.ItemOptions, random *rand.PCG) {
	it.stats = &plain.Table{}
	it.addStats(stats.Ranges, random)
	rarity := it.chooseRarity(stats.Rarities, options.Rarity, random)
	it.rarity = rarity.Name
	if options.Affixes == nil {
		it.rollAffixes(stats.Affixes, rarity, random)
	}
	for _, name := range options.Affixes {
		if affix := findAffix(stats, name, it.level); affix != nil {
			it.addAffix(affix, random)
		}
	}
}

// chooseRarity returns the rarity of a name, or else rolls one. It returns the zero value if the stack's level allows none.
func (it *stack) chooseRarity(rarities []def.Rarity, name string, random *rand.PCG) def.Rarity {
	given := slices.IndexFunc(rarities, func(r def.Rarity) bool { return r.Name == name })
	if name != "" && given >= 0 {
		return rarities[given]
	}
	weight := func(r def.Rarity) float64 {
		if it.level < r.MinLevel {
			return 0
		}
		return r.Weight
	}
	rarity, _ := pickByWeight(rarities, weight, random)
	return rarity
}

// rollAffixes rolls a rarity's number of affixes, at most one of each group.
func (it *stack) rollAffixes(affixes []def.Affix, rarity def.Rarity, random *rand.PCG) {
	if rarity.Affixes == 0 {
		return
	}
	candidates := slices.DeleteFunc(slices.Clone(affixes), func(a def.Affix) bool {
		return it.level < a.MinLevel || len(a.Rarities) > 0 && !slices.Contains(a.Rarities, rarity.Name)
	})
	for range rarity.Affixes {
		affix, ok := pickByWeight(candidates, func(a def.Affix) float64 { return a.Weight }, random)
		if !ok {
			return
		}
		it.addAffix(&affix, random)
		candidates = slices.DeleteFunc(candidates, func(a def.Affix) bool {
			return a.Name == affix.Name || a.Group != "" && a.Group == affix.Group
		})
	}
}

// findAffix returns the affix of a name, or nil. Of several, it is the highest tier that a level has reached, or else the first.
func findAffix(stats *def.Stats, name string, level float64) (found *def.Affix) {
	for i := range stats.Affixes {
		affix := &stats.Affixes[i]
		if affix.Name != name {
			continue
		}
		if found == nil || affix.MinLevel <= level && (affix.MinLevel > found.MinLevel || found.MinLevel > level) {
			found = affix
		}
	}
	return found
}

func (it *stack) addAffix(affix *def.Affix, random *rand.PCG) {
	it.affixes = append(it.affixes, affix.Name)
	it.addStats(affix.Ranges, random)
}

// addStats rolls each range, and adds the result to the stat of its name.
func (it *stack) addStats(ranges []def.StatRange, random *rand.PCG) {
	for _, r := range ranges {
		value := rollRange(rangeAt(r, it.level), random)
		before, _ := it.stats.Field(r.Name).(float64)
		it.stats.Set(r.Name, before+value)
	}
}

// EndsAt returns the ends of a range at a level.
func EndsAt(r def.StatRange, level float64) (least, most float64) {
	return endAt(r.Min, r.MinCurve, level), endAt(r.Max, r.MaxCurve, level)
}

// endAt returns a fixed end, or that of a curve. The share of the way between two keys is rounded, so a value that should be
// whole may just miss that, and is made so.
func endAt(fixed float64, curve *def.Curve, level float64) float64 {
	if curve == nil {
		return fixed
	}
	const roundingError = 1e-12
	value := ability.CurveAt(*curve, level)
	if whole := math.Round(value); math.Abs(value-whole) <= float64(math.Abs(whole)*roundingError) {
		return whole
	}
	return value
}

// rangeAt returns a range without its curves. One that is written in whole numbers rolls whole numbers between its keys too,
// wherever one lies between its ends.
func rangeAt(r def.StatRange, level float64) def.StatRange {
	if r.MinCurve == nil && r.MaxCurve == nil {
		return r
	}
	least, most := EndsAt(r, level)
	if isWholeEnd(r.Min, r.MinCurve) && isWholeEnd(r.Max, r.MaxCurve) && math.Ceil(least) <= math.Floor(most) {
		return def.StatRange{Min: math.Ceil(least), Max: math.Floor(most)}
	}
	return def.StatRange{Min: least, Max: max(least, most)}
}

func isWholeEnd(fixed float64, curve *def.Curve) bool {
	if curve == nil {
		return fixed == math.Floor(fixed)
	}
	return !slices.ContainsFunc(*curve, func(key def.CurveKey) bool { return key.Value != math.Floor(key.Value) })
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

// areStats reports whether a table holds only numbers under names.
func areStats(t *plain.Table) bool {
	for key, value := range t.All() {
		if !isStat(key, value) {
			return false
		}
	}
	return true
}

func isStat(key, value any) bool {
	_, isName := key.(string)
	_, isNumber := value.(float64)
	return isName && isNumber
}
