package loot

import (
	"cmp"
	"slices"
)

// Branch is one pool of a table, as it stands for some looter.
type Branch struct {
	// Rolls includes the bonus, and is zero if the pool's condition fails.
	Rolls Range
	// Unique is the pool's own. ByChance is set if its entries have chances, and not weights.
	Unique, ByChance bool
	// Leaves has every entry, in order, with its Key and its Count filled in.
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
			rolls := p.rollsAt(looter.Luck)
			b.Rolls = Range{Min: max(0, rolls.Min), Max: max(0, rolls.Max)}
		}
		for j, share := range p.shares(looter.Luck, tags) {
			leaf := Leaf{Entry: p.entries[j].Entry, Share: share}
			leaf.Count = new(p.entries[j].count)
			leaf.Among = slices.Clone(leaf.Among)
			b.Leaves = append(b.Leaves, leaf)
		}
		branches[i] = b
	}
	return branches
}
