package odds

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// tree gathers the rows of a report.
type tree struct {
	*Report
	rows  [][]string
	shown map[string]bool // the items and tables that have been spelled out
	// hasStreaks is set once an entry has been seen whose chance depends on the rolls before: a smooth one, or one with pity.
	hasStreaks bool
	// hasCaps is set once a table with a cap on its drops has been seen.
	hasCaps bool
	// rarities has those that entries pick, by item.
	rarities map[string][]loot.Outcome
}

// branch returns the start of the i-th of n rows under an indent, and the indent of that row's own rows.
func branch(indent string, i, n int) (start, inner string) {
	if i == n-1 {
		return indent + "└─ ", indent + "   "
	}
	return indent + "├─ ", indent + "│  "
}

func span(r loot.Range) string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d–%d", r.Min, r.Max)
}

// addTable adds the rows of a table. Its pools get rows of their own, unless there is just one that is rolled once.
func (t *tree) addTable(table *loot.Table, indent string) {
	t.hasCaps = t.hasCaps || table.MaxDrops() > 0
	pools := table.Outline(t.Looter)
	for i, pool := range pools {
		inner := indent
		if len(pools) > 1 || pool.Rolls != (loot.Range{Min: 1, Max: 1}) {
			label := fmt.Sprintf("pool %d, rolled %s×", i+1, span(pool.Rolls))
			if pool.Unique {
				label += ", unique"
			}
			var start string
			start, inner = branch(indent, i, len(pools))
			t.rows = append(t.rows, []string{start + label})
		}
		for j, leaf := range pool.Leaves {
			start, below := branch(inner, j, len(pool.Leaves))
			t.addLeaf(leaf, start, below)
		}
	}
}

// capNote returns what follows the name of a table.
func capNote(table *loot.Table) string {
	if table.MaxDrops() == 0 {
		return ""
	}
	return " (at most " + term.Count(table.MaxDrops(), "drop") + ")"
}

// signed puts a plus before a number that has no minus.
func signed(number string) string {
	if strings.HasPrefix(number, "-") {
		return number
	}
	return "+" + number
}

// leafNotes returns what follows the name of an entry.
func leafNotes(leaf loot.Leaf) string {
	notes := ""
	if *leaf.Count != (loot.Range{Min: 1, Max: 1}) {
		notes += " ×" + span(*leaf.Count)
	}
	if leaf.Table != nil {
		notes += capNote(leaf.Table)
	}
	if leaf.BonusCount != 0 {
		notes += " (count " + signed(term.Number(leaf.BonusCount)) + " per luck)"
	}
	if leaf.Chance != nil && leaf.Quality != 0 {
		notes += " (chance " + signed(percent(leaf.Quality)) + " per luck)"
	}
	if leaf.Level != 0 {
		notes += " (level " + term.Number(leaf.Level) + ")"
	}
	if len(leaf.Rarities) > 0 {
		notes += " (" + strings.Join(weightTexts(leaf.Rarities, " "), ", ") + ")"
	}
	if leaf.Smooth {
		notes += " (smooth)"
	} else if leaf.Pity != nil {
		notes += " (pity)"
	}
	if leaf.When != nil {
		notes += " (by the looter's tags)"
	}
	return notes
}

// addLeaf adds the row of an entry, which begins with start, and under an indent the rows of what it holds.
func (t *tree) addLeaf(leaf loot.Leaf, start, indent string) {
	if leaf.Smooth || leaf.Pity != nil {
		t.hasStreaks = true
	}
	notes := leafNotes(leaf)
	switch {
	case leaf.Item != "":
		t.addItem(start, indent, leaf.Item, notes, leaf.Share)
	case leaf.Table != nil && t.shown["table "+leaf.Table.ID()]:
		t.rows = append(t.rows, []string{start + leaf.Table.ID() + notes + " (as above)", percent(leaf.Share)})
	case leaf.Table != nil:
		t.shown["table "+leaf.Table.ID()] = true
		t.rows = append(t.rows, []string{start + leaf.Table.ID() + notes, percent(leaf.Share)})
		t.addTable(leaf.Table, indent)
	case len(leaf.Among) > 0:
		t.rows = append(t.rows, []string{start + "any " + cmp.Or(leaf.Key, "of") + notes, percent(leaf.Share)})
		sum := 0.0
		for _, share := range leaf.Among {
			sum += share.Weight
		}
		for i, share := range leaf.Among {
			start, below := branch(indent, i, len(leaf.Among))
			t.addItem(start, below, share.Item, "", share.Weight/sum)
		}
	default:
		t.rows = append(t.rows, []string{start + "nothing" + notes, percent(leaf.Share)})
	}
}

// addItem adds the row of an item, with its figures and its rarities if this is where it first appears.
func (t *tree) addItem(start, indent, id, notes string, share float64) {
	if t.shown[id] {
		t.rows = append(t.rows, []string{start + id + notes + " (counted above)", percent(share)})
		return
	}
	t.shown[id] = true
	t.addFigures(start+id+notes, percent(share), loot.Outcome{Item: id})
	for i, outcome := range t.rarities[id] {
		start, _ := branch(indent, i, len(t.rarities[id]))
		t.addFigures(start+outcome.Rarity, "", outcome)
	}
}

func (t *tree) addFigures(label, share string, outcome loot.Outcome) {
	o := t.Odds[outcome]
	chance := percent(o.Chance)
	if o.Margin > 0 {
		chance += " ± " + percent(o.Margin)
	}
	row := []string{label, share, chance, figure(1 / o.Chance), figure(o.Mean)}
	for _, confidence := range confidences {
		row = append(row, figure(o.RollsFor(confidence)))
	}
	if t.Sample != nil {
		seen := t.Sample.OddsOf(outcome)
		row = append(row, percent(seen.Chance), figure(seen.Mean))
	}
	t.rows = append(t.rows, row)
}
