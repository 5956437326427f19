package sweep

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// WriteTable writes the report for a person.
func (r *Report) WriteTable(out *term.Output) {
	p := r.Plan
	runs, timedOut, faulted := r.Totals()
	size := term.Count(p.Runs, "run")
	if len(p.Variants) > 1 {
		size = fmt.Sprintf("%d variants of %s", len(p.Variants), size)
	}
	out.Printf("%s: %s, on seeds %d to %d\n", out.Paint(term.Bold, p.Experience), size, p.FirstSeed, p.FirstSeed+uint64(p.Runs-1))
	if r.Partial {
		out.Printf("%s stopped after %d of %d runs\n", out.Paint(term.Yellow, "partial:"), runs, p.Runs*len(p.Variants))
	}
	out.Printf("%d of %s hit the time limit of %s s, and %d had a fault\n", timedOut, term.Count(runs, "run"), term.Number(p.Length.Seconds()), faulted)
	if r.LacksMetrics() {
		out.Printf("%s\n", NoMetrics)
	}
	for i := range r.Variants {
		r.writeVariant(out, &r.Variants[i])
	}
}

func (r *Report) writeVariant(out *term.Output, o *Outcome) {
	if out.Printf("\n"); len(o.Variant) > 0 {
		out.Printf("%s: %s, %d to the time limit\n", out.Paint(term.Bold, term.Line(o.Variant.String())), term.Count(o.Runs, "run"), o.TimedOut)
	}
	rows := [][]string{{"metric", "recorded in", "mean", "95% interval", "p5", "median", "p95", "min (seed)", "max (seed)"}}
	if o != &r.Variants[0] {
		rows[0] = append(rows[0], "against the first")
	}
	var extremes [][]string
	for _, m := range o.Metrics {
		row := []string{m.Name, term.Count(m.Recorded, "run")}
		if m.N > 0 {
			row = append(row, mean(m.Estimate), span(m.Estimate), figure(m.P5), figure(m.P50), figure(m.P95),
				fmt.Sprintf("%s (%d)", figure(m.Min), m.MinSeed), fmt.Sprintf("%s (%d)", figure(m.Max), m.MaxSeed), change(m.Difference))
		}
		if rows = append(rows, row); m.Min != m.Max && len(r.Variants) == 1 {
			extremes = append(extremes, []string{"min " + m.Name, r.Command(o.Variant, m.MinSeed)}, []string{"max " + m.Name, r.Command(o.Variant, m.MaxSeed)})
		} else if m.N > 0 && extremes == nil && len(r.Variants) > 1 {
			// A grid would drown in lines that differ only in their seeds.
			extremes = [][]string{{"max " + m.Name, r.Command(o.Variant, m.MaxSeed)}}
		}
	}
	if len(rows) > 1 && o.Runs > 0 {
		out.Table("  ", rows)
	}
	if extremes != nil {
		out.Printf("\n")
		out.Table("  ", extremes, term.Dim, term.Dim)
	}
	const mostFaults = 10
	for i, f := range o.Faults {
		if i == mostFaults {
			out.Printf("  and %d more, which --json lists\n", len(o.Faults)-i)
			break
		}
		out.Printf("  %s in %s (%s): %s\n    %s\n", out.Paint(term.Red, "fault"), term.Count(len(f.Seeds), "run"), seedList(f.Seeds),
			term.Line(f.Message), term.Line(r.Command(o.Variant, f.Seeds[0])))
	}
}

func seedList(seeds []uint64) string {
	const most = 10
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(seeds[:min(len(seeds), most)]), "[]"), " ", ", ")
	switch {
	case len(seeds) == 1:
		return "seed " + list
	case len(seeds) > most:
		list += " and more, which --json lists"
	}
	return "seeds " + list
}
