package loader

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// oddsPrefix starts the changes that are about odds, which a long list of changes does not crowd out.
const oddsPrefix = "odds of "

// LootFor is [Catalog.Loot] for a roll with some options. It also returns the looter that they describe.
func (c *Catalog) LootFor(name, experience string, with []string, options def.LootOptions) (*loot.Table, loot.Looter, def.Faults) {
	id, game, faults := c.linkFor("loot", name, experience, with)
	if faults.Failed() {
		return nil, loot.Looter{}, faults
	}
	table, looter, err := game.world.LootFor(id, options)
	if err != nil {
		fault, isFault := errors.AsType[*def.Fault](err)
		if !isFault {
			fault = &def.Fault{Message: err.Error()}
		}
		faults = append(faults, fault)
	}
	return table, looter, faults
}

// lootTables returns the world's loot tables as they are linked now.
func (s *Session) lootTables() map[string]*loot.Table {
	tables := map[string]*loot.Table{}
	for _, p := range s.running.parts {
		if p.kind == "loot" {
			tables[p.id], _ = s.World.LootTable(p.id) // the running assembly has linked
		}
	}
	return tables
}

// describeOdds adds the odds that a reload moved to its changes. Those of a table go to its own feature if that has
// changed and has a say in loot, and otherwise to the first such feature.
func (s *Session) describeOdds(before map[string]*loot.Table, old *assembly, changes map[string][]string) {
	features := only(sortedKeys(changes), func(id string) bool {
		return affectsLoot(s.running.byID[id]) || affectsLoot(old.byID[id])
	})
	if len(features) == 0 {
		return
	}

	after := s.lootTables()
	for _, id := range sortedKeys(after) {
		moved := movedOdds(before[id], after[id])
		if moved == "" {
			continue
		}
		feature, name, _ := strings.Cut(id, ":")
		if !slices.Contains(features, feature) {
			feature = features[0]
			name = id
		}
		changes[feature] = append(changes[feature], fmt.Sprintf("%s%s (%s)", oddsPrefix, name, moved))
	}
}

// affectsLoot reports whether a feature, which may be nil, defines or patches loot tables or items.
func affectsLoot(d *Declared) bool {
	if d == nil {
		return false
	}
	counts := func(kind string) bool { return kind == "loot" || kind == "item" }
	return slices.ContainsFunc(d.Definitions, func(x *Definition) bool { return counts(x.Kind) }) ||
		slices.ContainsFunc(d.patches, func(p *patch) bool { return counts(p.kind) })
}

// movedOdds lists the items, and their rarities, whose odds differ: those that moved furthest first.
func movedOdds(old, fresh *loot.Table) string {
	if old == nil || old == fresh {
		return ""
	}
	// Without luck, odds cannot fail.
	from, _ := old.Outcomes(loot.Looter{})
	to, _ := fresh.Outcomes(loot.Looter{})

	items := slices.AppendSeq(slices.Collect(maps.Keys(from)), maps.Keys(to))
	shift := func(item loot.Outcome) float64 { return math.Abs(to[item].Chance - from[item].Chance) }
	slices.SortFunc(items, func(a, b loot.Outcome) int { return cmp.Or(cmp.Compare(shift(b), shift(a)), a.Compare(b)) })

	var moved []string
	for _, item := range slices.Compact(items) {
		name := bare(item.Item)
		if item.Rarity != "" {
			name = item.Rarity + " " + name
		}
		chance := describeMove("%.4g%%", 100*from[item].Chance, 100*to[item].Chance)
		mean := describeMove("%.4g", from[item].Mean, to[item].Mean)
		if chance != "" {
			moved = append(moved, name+" "+chance)
		} else if mean != "" {
			moved = append(moved, name+" mean "+mean)
		}
	}
	return strings.Join(shorten(moved), ", ")
}

// describeMove returns "from → to", or "" if the two numbers look the same in a format.
func describeMove(format string, from, to float64) string {
	before := fmt.Sprintf(format, from)
	after := fmt.Sprintf(format, to)
	if before == after {
		return ""
	}
	return before + " → " + after
}
