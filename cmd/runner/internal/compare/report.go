package compare

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// Write writes the result for a person.
func (r *Result) Write(out *term.Output) {
	switch {
	case r.Same:
		out.Printf("%s every event is the same, and so is the state at the end.\n", out.Paint(term.Green, "Nothing differs:"))
	case r.First == nil:
		headline := out.Paint(term.Bold, "Every event is the same, but the state at the end differs,")
		out.Printf("%s in something that no event tells, such as a position.\n", headline)
	default:
		headline := fmt.Sprintf("First difference at %.2f s (tick %d)", r.First.Time, r.First.Tick)
		out.Printf("%s\n", out.Paint(term.Bold, headline))
		out.Table("  ", [][]string{{"recorded", r.First.Recorded.words()}, {"changed", r.First.Changed.words()}}, term.Dim)
	}
	for _, c := range r.Causes {
		c.write(out)
	}
	for _, note := range r.Notes {
		out.Printf("\n%s %s\n", out.Paint(term.Yellow, "note:"), term.Line(note))
	}
	out.Printf("\n")
	out.Table("", r.rows(), term.Plain, term.Plain, term.Plain, term.Yellow)
}

func (e *Event) words() string {
	if e == nil {
		return "(nothing more in this tick)"
	}
	return e.Text
}

func (c Cause) write(out *term.Output) {
	out.Printf("\n%s %s\n", out.Paint(term.Bold, term.Line(fmt.Sprintf("%s:%d:", c.File, c.Line))), term.Line(c.What))
	line := func(label, text string, style term.Style) {
		if text != "" {
			out.Printf("  %s %s\n", out.Paint(term.Dim, fmt.Sprintf("%4s |", label)), out.Paint(style, term.Line(text)))
		}
	}
	line("was", c.Was, term.Red)
	line(fmt.Sprint(c.Line), c.Source, term.Plain)
}

// rows returns the table that sets the two outcomes side by side.
func (r *Result) rows() [][]string {
	a, b := &r.Recorded, &r.Changed
	var t table
	t.row("", "recorded", "changed", "")
	t.sectionsByAttribute("damage", a.Damage, b.Damage, counted("hit"))
	t.sectionsByAttribute("healing", a.Healing, b.Healing, counted("heal"))
	t.mixedSection("other gains", a.Gains, b.Gains, amount)
	t.section("deaths", a.deathsByVictim(), b.deathsByVictim(), amount)
	t.section("drops", a.Drops, b.Drops, amount)
	t.mixedSection("metrics", a.Metrics, b.Metrics, counted("sample"))
	t.row("faults", fmt.Sprint(a.Faults), fmt.Sprint(b.Faults), delta(float64(a.Faults), float64(b.Faults)))
	t.row("length", a.length(), b.length(), delta(a.Time, b.Time))
	t.row("hash", a.Hash, b.Hash, "")
	return t
}

// table is rows of a label, the recorded figure, the changed one, and their difference.
type table [][]string

func (t *table) row(label, recorded, changed, difference string) {
	*t = append(*t, []string{label, recorded, changed, difference})
}

// section adds a row with the sum of some totals, and one for each name among them.
func (t *table) section(title string, before, after []Total, cell cellFormat) {
	if len(before)+len(after) == 0 {
		t.row(title, "none", "none", "")
		return
	}
	t.pairRow(title, pair{sum(before), sum(after)}, cell)
	t.details(before, after, cell)
}

// mixedSection is a section whose totals share no unit, and so have no sum.
func (t *table) mixedSection(title string, before, after []Total, cell cellFormat) {
	if len(before)+len(after) == 0 {
		t.row(title, "none", "none", "")
		return
	}
	t.row(title, "", "", "")
	t.details(before, after, cell)
}

func (t *table) sectionsByAttribute(title string, before, after []Change, cell cellFormat) {
	var attributes []string
	for _, c := range slices.Concat(before, after) {
		attributes = append(attributes, c.Attribute)
	}
	if attributes == nil {
		t.row(title, "none", "none", "")
	}
	for _, attribute := range sortedSet(attributes) {
		t.section(title+" to "+attribute, changesTo(attribute, before), changesTo(attribute, after), cell)
	}
}

func (t *table) details(before, after []Total, cell cellFormat) {
	pairs, hidden := abridge(pairUp(before, after))
	for _, p := range pairs {
		t.pairRow("  "+p.name(), p, cell)
	}
	if hidden > 0 {
		t.row(fmt.Sprintf("  and %d more", hidden), "", "", "")
	}
}

func (t *table) pairRow(label string, p pair, cell cellFormat) {
	t.row(label, cell(p.before), cell(p.after), delta(p.before.Sum, p.after.Sum))
}

// cellFormat words a total for the table.
type cellFormat func(Total) string

func amount(t Total) string { return term.Number(t.Sum) }

// counted returns the format that adds how often, as in "50 in 2 hits", unless that is the same number.
func counted(noun string) cellFormat {
	return func(t Total) string {
		if t.Sum == float64(t.Count) {
			return amount(t)
		}
		return amount(t) + " in " + term.Count(t.Count, noun)
	}
}

func changesTo(attribute string, changes []Change) (totals []Total) {
	for _, c := range changes {
		if c.Attribute == attribute {
			totals = append(totals, c.Total)
		}
	}
	return totals
}

func (o *Outcome) deathsByVictim() (totals []Total) {
	for _, d := range o.Deaths {
		totals = append(totals, Total{Name: d.Victim, Count: 1, Sum: 1})
	}
	return totals
}

func (o *Outcome) length() string {
	if o.Finished {
		return term.Number(o.Time) + " s, to the end"
	}
	return term.Number(o.Time) + " s"
}

func sum(totals []Total) (all Total) {
	for _, t := range totals {
		all.add(t)
	}
	return all
}

// add adds another total to this one, which takes its name.
func (t *Total) add(other Total) {
	t.Name = other.Name
	t.Count += other.Count
	t.Sum += other.Sum
}

// pair is the totals of one name in the two games. One is zero if its game has none of that name.
type pair struct{ before, after Total }

func (p pair) name() string { return cmp.Or(p.before.Name, p.after.Name) }

func (p pair) gap() float64 { return math.Abs(p.after.Sum - p.before.Sum) }

// pairUp adds up each side's totals by name, and sorts the names.
func pairUp(before, after []Total) []pair {
	byName := map[string]pair{}
	for _, t := range before {
		p := byName[t.Name]
		p.before.add(t)
		byName[t.Name] = p
	}
	for _, t := range after {
		p := byName[t.Name]
		p.after.add(t)
		byName[t.Name] = p
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b pair) int { return strings.Compare(a.name(), b.name()) })
}

// abridge keeps of a long list the pairs that differ most, and then the largest.
func abridge(pairs []pair) (kept []pair, hidden int) {
	const most = 16
	if len(pairs) <= most {
		return pairs, 0
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.gap(), a.gap()), cmp.Compare(b.before.Sum, a.before.Sum))
	})
	return pairs[:most-1], len(pairs) - (most - 1)
}

// delta returns the change with its sign, or "" for figures that read the same.
func delta(before, after float64) string {
	switch {
	case term.Number(before) == term.Number(after):
		return ""
	case after > before:
		return "+" + term.Number(after-before)
	}
	return term.Number(after - before)
}
