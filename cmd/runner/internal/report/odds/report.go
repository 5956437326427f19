// Package odds shows what a loot table gives.
package odds

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Report is a table's odds for one looter.
type Report struct {
	Table  *loot.Table
	Looter loot.Looter
	// Options is what the table and the looter were made from.
	Options def.LootOptions
	Odds    map[loot.Outcome]loot.Odds
	// Sample is nil if the table was not rolled.
	Sample *loot.Sample
}

// confidences are the chances of a first drop for which the report gives the number of rolls.
var confidences = []float64{0.5, 0.9, 0.99}

// outcomes returns the items, and by item their rarities. Each list has the likeliest first.
func (r *Report) outcomes() (items []loot.Outcome, rarities map[string][]loot.Outcome) {
	likeliestFirst := slices.SortedFunc(maps.Keys(r.Odds), func(a, b loot.Outcome) int {
		return cmp.Or(cmp.Compare(r.Odds[b].Chance, r.Odds[a].Chance), a.Compare(b))
	})
	rarities = map[string][]loot.Outcome{}
	for _, outcome := range likeliestFirst {
		if outcome.Rarity == "" {
			items = append(items, outcome)
		} else {
			rarities[outcome.Item] = append(rarities[outcome.Item], outcome)
		}
	}
	return items, rarities
}

// Fields returns the report for JSON.
func (r *Report) Fields() jsonl.Object {
	items, rarities := r.outcomes()
	byID := jsonl.Object{}
	for _, item := range items {
		fields := r.fieldsOf(item)
		var byName jsonl.Object
		for _, outcome := range rarities[item.Item] {
			byName = append(byName, outcome.Rarity, r.fieldsOf(outcome))
		}
		if byName != nil {
			fields = append(fields, "rarities", byName)
		}
		byID = append(byID, item.Item, fields)
	}
	samples := 0
	if r.Sample != nil {
		samples = r.Sample.Rolls
	}

	all := jsonl.Object{"table", r.Table.ID(), "luck", r.Looter.Luck, "samples", samples}
	if r.Table.MaxDrops() > 0 {
		all = append(all, "max_drops", r.Table.MaxDrops())
	}
	if r.Options.Level != 0 {
		all = append(all, "level", r.Options.Level)
	}
	if len(r.Options.Tags) > 0 {
		all = append(all, "tags", r.Options.Tags)
	}
	if len(r.Options.Weights) > 0 {
		all = append(all, "weights", r.Options.Weights)
	}
	return append(all, "items", byID)
}

func (r *Report) fieldsOf(outcome loot.Outcome) jsonl.Object {
	o := r.Odds[outcome]
	fields := jsonl.Object{"chance", o.Chance, "mean", o.Mean, "estimate", o.Margin > 0, "error", o.Margin}
	if o.Chance > 0 {
		fields = append(fields, "one_in", 1/o.Chance)
		for _, confidence := range confidences {
			fields = append(fields, fmt.Sprintf("rolls_%.0f", 100*confidence), o.RollsFor(confidence))
		}
	}
	if r.Sample != nil {
		seen := r.Sample.OddsOf(outcome)
		fields = append(fields, "observed_chance", seen.Chance, "observed_mean", seen.Mean)
	}
	return fields
}

// figure writes a number with four significant digits, and no exponent.
func figure(x float64) string {
	if math.IsInf(x, 0) {
		return "never"
	}
	if x < 10_000 {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64) // it was just formatted
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', 0, 64)
}

func percent(p float64) string { return figure(100*p) + "%" }

// Write writes the table as a tree, with each item's figures where it first appears.
func (r *Report) Write(out *term.Output) {
	header := []string{r.title(), "share", "chance", "1 in", "mean", "rolls for 50%", "90%", "99%"}
	if r.Sample != nil {
		header = append(header, "observed", "mean")
	}
	t := tree{Report: r, rows: [][]string{header}, shown: map[string]bool{}}
	_, t.rarities = r.outcomes()
	t.addTable(r.Table, "")
	writeColumns(out, t.rows)

	out.Printf("\n")
	for _, note := range t.footnotes() {
		out.Printf("%s\n", out.Paint(term.Dim, note))
	}
}

// title names the table, and how it is rolled.
func (r *Report) title() string {
	var with []string
	if r.Looter.Luck != 0 {
		with = append(with, "luck "+term.Number(r.Looter.Luck))
	}
	if r.Looter.Level != 0 {
		with = append(with, "level "+term.Number(r.Looter.Level))
	}
	with = append(with, r.Options.Tags...)
	with = append(with, weightTexts(r.Options.Weights, "=")...)

	title := r.Table.ID() + capNote(r.Table)
	if with != nil {
		title += " with " + strings.Join(with, ", ")
	}
	return title
}

// weightTexts writes each name with its weight, sorted by name.
func weightTexts(weights map[string]float64, between string) (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		texts = append(texts, name+between+term.Number(weights[name]))
	}
	return texts
}

func (t *tree) footnotes() []string {
	notes := []string{"A share is of one pick of its pool. The other figures are for one roll of the whole table."}
	if t.hasCaps {
		notes = append(notes, "A roll ends at its cap, so a later entry may drop less often than its share says.")
	}
	if len(t.rarities) > 0 {
		notes = append(notes, "Below an item are the rarities that entries pick for it. Its other drops roll their own.")
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(t.Odds)), func(o loot.Odds) bool { return o.Margin > 0 }) {
		notes = append(notes, "A chance with ± is an estimate, from samples; it is that close 19 times in 20.")
	}
	if t.hasStreaks {
		notes = append(notes, "Smooth and pity figures are long-run rates; the rolls needed treat them as independent.")
	}
	if t.Sample != nil {
		notes = append(notes, "Observed in "+term.Count(t.Sample.Rolls, "roll")+".")
	}
	return notes
}

// writeColumns aligns the first column to the left, and the others to the right.
func writeColumns(out *term.Output, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		row[0] = term.Line(row[0])
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for n, row := range rows {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i, cell := range row[1:] {
			line += fmt.Sprintf("  %*s", widths[i+1], cell)
		}
		line = strings.TrimRight(line, " ")
		if n == 0 {
			line = out.Paint(term.Bold, line)
		}
		out.Printf("%s\n", line)
	}
}
