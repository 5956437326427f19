package odds

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/lyrebird/lyrebird/runtime/loot"
)

// tree gathers the rows of a report.
type tree struct {
	*Report
	rows    [][]string
	shown   map[string]bool // the items and tables that have been spelled out
	streaks bool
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

func (t *tree) table(table *loot.Table, indent string) {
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
			t.leaf(leaf, start, below)
		}
	}
}

func (t *tree) leaf(leaf loot.Leaf, start, indent string) {
	notes := ""
	if *leaf.Count != (loot.Range{Min: 1, Max: 1}) {
		notes += " ×" + span(*leaf.Count)
	}
	if leaf.Smooth {
		notes, t.streaks = notes+" (smooth)", true
	} else if leaf.Pity != nil {
		notes, t.streaks = notes+" (pity)", true
	}
	if leaf.When != nil {
		notes += " (by the looter's tags)"
	}
	switch {
	case leaf.Item != "":
		t.item(start, leaf.Item, notes, leaf.Share)
	case leaf.Table != nil && t.shown["table "+leaf.Table.ID()]:
		t.rows = append(t.rows, []string{start + leaf.Table.ID() + notes + " (as above)", percent(leaf.Share)})
	case leaf.Table != nil:
		t.shown["table "+leaf.Table.ID()] = true
		t.rows = append(t.rows, []string{start + leaf.Table.ID() + notes, percent(leaf.Share)})
		t.table(leaf.Table, indent)
	case len(leaf.Among) > 0:
		t.rows = append(t.rows, []string{start + "any " + cmp.Or(leaf.Key, "of") + notes, percent(leaf.Share)})
		sum := 0.0
		for _, share := range leaf.Among {
			sum += share.Weight
		}
		for i, share := range leaf.Among {
			start, _ := branch(indent, i, len(leaf.Among))
			t.item(start, share.Item, "", share.Weight/sum)
		}
	default:
		t.rows = append(t.rows, []string{start + "nothing" + notes, percent(leaf.Share)})
	}
}

func (t *tree) item(start, id, notes string, share float64) {
	if t.shown[id] {
		t.rows = append(t.rows, []string{start + id + notes + " (counted above)", percent(share)})
		return
	}
	t.shown[id] = true
	o := t.Odds[id]
	chance := percent(o.Chance)
	if o.Margin > 0 {
		chance += " ± " + percent(o.Margin)
	}
	row := []string{start + id + notes, percent(share), chance, figure(1 / o.Chance), figure(o.Mean)}
	for _, confidence := range confidences {
		row = append(row, figure(o.RollsFor(confidence)))
	}
	if t.Sample != nil {
		row = append(row, percent(t.Sample.Odds(id).Chance), figure(t.Sample.Odds(id).Mean))
	}
	t.rows = append(t.rows, row)
}
