package compare

import (
	"cmp"
	"fmt"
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
		out.Printf("%s in something that no event tells, such as a position.\n", out.Paint(term.Bold, "Every event is the same, but the state at the end differs,"))
	default:
		out.Printf("%s\n", out.Paint(term.Bold, fmt.Sprintf("First difference at %.2f s (tick %d)", r.First.Time, r.First.Tick)))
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

func (r *Result) rows() [][]string {
	a, b := &r.Recorded, &r.Changed
	rows := [][]string{{"", "recorded", "changed", ""}}
	section := func(title string, before, after []Total, cell func(Total) string) {
		if len(before)+len(after) == 0 {
			rows = append(rows, []string{title, "none", "none", ""})
			return
		}
		x, y := sum(before), sum(after)
		if title == "metrics" || title == "other gains" { // which share no unit
			rows = append(rows, []string{title, "", "", ""})
		} else {
			rows = append(rows, []string{title, cell(x), cell(y), delta(x.Sum, y.Sum)})
		}
		pairs, hidden := abridge(pairUp(before, after))
		for _, pair := range pairs {
			rows = append(rows, []string{"  " + cmp.Or(pair[0].Name, pair[1].Name), cell(pair[0]), cell(pair[1]), delta(pair[0].Sum, pair[1].Sum)})
		}
		if hidden > 0 {
			rows = append(rows, []string{fmt.Sprintf("  and %d more", hidden), "", "", ""})
		}
	}
	amount := func(t Total) string { return term.Number(t.Sum) }
	counted := func(noun string) func(Total) string {
		return func(t Total) string {
			if t.Sum == float64(t.Count) {
				return amount(t)
			}
			return amount(t) + " in " + term.Count(t.Count, noun)
		}
	}
	byAttribute := func(title string, before, after []Change, cell func(Total) string) {
		var attributes []string
		for _, c := range slices.Concat(before, after) {
			attributes = append(attributes, c.Attribute)
		}
		if attributes == nil {
			section(title, nil, nil, nil)
		}
		for _, attribute := range slices.Compact(slices.Sorted(slices.Values(attributes))) {
			section(title+" to "+attribute, changesTo(attribute, before), changesTo(attribute, after), cell)
		}
	}
	byAttribute("damage", a.Damage, b.Damage, counted("hit"))
	byAttribute("healing", a.Healing, b.Healing, counted("heal"))
	section("other gains", a.Gains, b.Gains, amount)
	section("deaths", a.deathsByVictim(), b.deathsByVictim(), amount)
	section("drops", a.Drops, b.Drops, amount)
	section("metrics", a.Metrics, b.Metrics, counted("sample"))
	return append(rows,
		[]string{"faults", fmt.Sprint(a.Faults), fmt.Sprint(b.Faults), delta(float64(a.Faults), float64(b.Faults))},
		[]string{"length", a.length(), b.length(), delta(a.Time, b.Time)},
		[]string{"hash", a.Hash, b.Hash, ""})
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
		totals = append(totals, Total{d.Victim, 1, 1})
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
		all = Total{t.Name, all.Count + t.Count, all.Sum + t.Sum}
	}
	return all
}

// pairUp adds up each side's totals by name, and sorts the names.
func pairUp(sides ...[]Total) (pairs [][2]Total) {
	byName := map[string][2]Total{}
	for side, totals := range sides {
		for _, t := range totals {
			pair := byName[t.Name]
			pair[side] = sum([]Total{pair[side], t})
			byName[t.Name] = pair
		}
	}
	for _, pair := range byName {
		pairs = append(pairs, pair)
	}
	slices.SortFunc(pairs, func(a, b [2]Total) int {
		return strings.Compare(cmp.Or(a[0].Name, a[1].Name), cmp.Or(b[0].Name, b[1].Name))
	})
	return pairs
}

// abridge keeps of a long list the pairs that differ most, and then the largest.
func abridge(pairs [][2]Total) (kept [][2]Total, hidden int) {
	const most = 16
	if len(pairs) <= most {
		return pairs, 0
	}
	slices.SortStableFunc(pairs, func(a, b [2]Total) int {
		return cmp.Or(cmp.Compare(math.Abs(b[1].Sum-b[0].Sum), math.Abs(a[1].Sum-a[0].Sum)), cmp.Compare(b[0].Sum, a[0].Sum))
	})
	return pairs[:most-1], len(pairs) - (most - 1)
}

// delta is empty for figures that read the same.
func delta(before, after float64) string {
	switch {
	case term.Number(before) == term.Number(after):
		return ""
	case after > before:
		return "+" + term.Number(after-before)
	}
	return term.Number(after - before)
}
