package loot

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Rarity is a grade that an item can have.
type Rarity struct {
	Name string
	// MinLevel is the lowest level of a drop that has it. A drop without a level counts as level 1.
	MinLevel float64
}

// Items returns the items that the entry can give, through any inner tables, sorted.
func (e Entry) Items() []string {
	items := map[string]bool{}
	e.collectItems(items, map[*Table]bool{})
	return slices.Sorted(maps.Keys(items))
}

func (e Entry) collectItems(items map[string]bool, visited map[*Table]bool) {
	if e.Item != "" {
		items[e.Item] = true
	}
	for _, share := range e.Among {
		items[share.Item] = true
	}
	if e.Table == nil || visited[e.Table] {
		return
	}
	visited[e.Table] = true
	for _, p := range e.Table.pools {
		for i := range p.entries {
			p.entries[i].collectItems(items, visited)
		}
	}
}

// grading is an entry's rarity weights, ready to pick from.
type grading struct {
	// byItem has the rarities of each item that have any weight, the lowest MinLevel first.
	byItem map[string][]grade
}

// grade is a rarity with what picks at the levels from its own up to the next one's.
type grade struct {
	Rarity
	// choice picks among this grade and those before it.
	choice *alias
}

func newGrading(weights map[string]float64, itemRarities map[string][]Rarity) *grading {
	g := &grading{byItem: map[string][]grade{}}
	// Many items have the same rarities, and can share their grades.
	known := map[string][]grade{}
	for item, rarities := range itemRarities {
		key := fmt.Sprintf("%#v", rarities)
		if known[key] == nil {
			known[key] = newGrades(weights, rarities)
		}
		g.byItem[item] = known[key]
	}
	return g
}

func newGrades(weights map[string]float64, rarities []Rarity) (grades []grade) {
	weighted := slices.DeleteFunc(slices.Clone(rarities), func(r Rarity) bool { return weights[r.Name] == 0 })
	slices.SortStableFunc(weighted, func(a, b Rarity) int { return cmp.Compare(a.MinLevel, b.MinLevel) })
	var soFar []float64
	for _, rarity := range weighted {
		soFar = append(soFar, weights[rarity.Name])
		grades = append(grades, grade{Rarity: rarity, choice: newAlias(soFar)})
	}
	return grades
}

// inherited is what passes down from a looter and from entries to the drops below them.
type inherited struct {
	level   float64
	grading *grading
}

// below returns what holds for the drops of an entry.
func (from inherited) below(e *entry) inherited {
	return inherited{level: cmp.Or(e.Level, from.level), grading: cmp.Or(e.grading, from.grading)}
}

// grades returns the rarities that a drop of an item can get, and what picks among them. That is nil if there are none.
func (from inherited) grades(item string) ([]grade, *alias) {
	if from.grading == nil {
		return nil, nil
	}
	grades := from.grading.byItem[item]
	for n := len(grades); n > 0; n-- {
		if grades[n-1].MinLevel <= cmp.Or(from.level, 1) {
			return grades[:n], grades[n-1].choice
		}
	}
	return nil, nil
}
