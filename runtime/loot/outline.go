package loot

import (
	"cmp"
	"maps"
	"slices"
)

// Branch is one pool of a table, as it stands for some looter.
type Branch struct {
	// Rolls includes the bonus, and is zero if the pool's condition fails.
	Rolls Range
	// Unique is the pool's own. ByChance is set if its entries have chances, and not weights.
	Unique, ByChance bool
	// Leaves has every entry, in order, with its Key and its Count filled in. The Count includes the bonus. None has ItemRarities.
	Leaves []Leaf
}

// Leaf is one entry of a [Branch].
type Leaf struct {
	Entry
	// Share is its probability in one pick, or its long-run chance in one try.
	Share float64
}

// Outline returns the table's pools for a looter, to be shown. Inner tables have outlines of their own.
func (t *Table) Outline(looter Looter) []Branch {
	tags := cmp.Or(looter.Tags, &noTags)
	branches := make([]Branch, len(t.pools))
	for i, p := range t.pools {
		b := Branch{Unique: p.Unique, ByChance: p.byChance}
		if p.When.Matches(tags) {
			b.Rolls = p.rollsAt(looter.Luck).notNegative()
		}
		for j, share := range p.shares(looter.Luck, tags) {
			leaf := Leaf{Entry: p.entries[j].Entry, Share: share}
			leaf.Count = new(p.entries[j].countAt(looter.Luck).notNegative())
			leaf.Rarities = maps.Clone(leaf.Rarities)
			leaf.Among = slices.Clone(leaf.Among)
			b.Leaves = append(b.Leaves, leaf)
		}
		branches[i] = b
	}
	return branches
}

func (r Range) notNegative() Range { return Range{Min: max(0, r.Min), Max: max(0, r.Max)} }
