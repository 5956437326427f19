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
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Report is a table's odds for one looter.
type Report struct {
	Table  *loot.Table
	Looter loot.Looter
	Odds   map[string]loot.Odds
	// Sample is nil if the table was not rolled.
	Sample *loot.Sample
}

// confidences are the chances of a first drop for which the report gives the number of rolls.
var confidences = []float64{0.5, 0.9, 0.99}

// items returns the items, the likeliest first.
func (r *Report) items() []string {
	return slices.SortedFunc(maps.Keys(r.Odds), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Odds[b].Chance, r.Odds[a].Chance), strings.Compare(a, b))
	})
}

// Fields returns the report for JSON.
func (r *Report) Fields() jsonl.Object {
	items := jsonl.Object{}
	for _, id := range r.items() {
		o := r.Odds[id]
		fields := jsonl.Object{"chance", o.Chance, "mean", o.Mean, "estimate", o.Margin > 0, "error", o.Margin}
		if o.Chance > 0 {
			fields = append(fields, "one_in", 1/o.Chance)
			for _, confidence := range confidences {
				fields = append(fields, fmt.Sprintf("rolls_%.0f", 100*confidence), o.RollsFor(confidence))
			}
		}
		if r.Sample != nil {
			seen := r.Sample.Odds(id)
			fields = append(fields, "observed_chance", seen.Chance, "observed_mean", seen.Mean)
		}
		items = append(items, id, fields)
	}
	samples := 0
	if r.Sample != nil {
		samples = r.Sample.Rolls
	}
	return jsonl.Object{"table", r.Table.ID(), "luck", r.Looter.Luck, "samples", samples, "items", items}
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
	header := []string{r.Table.ID(), "share", "chance", "1 in", "mean", "rolls for 50%", "90%", "99%"}
	if r.Looter.Luck != 0 {
		header[0] += " with luck " + term.Number(r.Looter.Luck)
	}
	if r.Sample != nil {
		header = append(header, "observed", "mean")
	}
	t := tree{Report: r, rows: [][]string{header}, shown: map[string]bool{}}
	t.addTable(r.Table, "")
	writeColumns(out, t.rows)

	out.Printf("\n")
	for _, note := range r.footnotes(t.hasStreaks) {
		out.Printf("%s\n", out.Paint(term.Dim, note))
	}
}

func (r *Report) footnotes(hasStreaks bool) []string {
	notes := []string{"A share is of one pick of its pool. The other figures are for one roll of the whole table."}
	if slices.ContainsFunc(r.items(), func(id string) bool { return r.Odds[id].Margin > 0 }) {
		notes = append(notes, "A chance with ± is an estimate, from samples; it is that close 19 times in 20.")
	}
	if hasStreaks {
		notes = append(notes, "Smooth and pity figures are long-run rates; the rolls needed treat them as independent.")
	}
	if r.Sample != nil {
		notes = append(notes, "Observed in "+term.Count(r.Sample.Rolls, "roll")+".")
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
