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
	out.Printf("%s: %s, on seeds %d to %d\n", out.Paint(term.Bold, p.Experience), size, p.FirstSeed, p.lastSeed())
	if r.Partial {
		out.Printf("%s stopped after %d of %d runs\n", out.Paint(term.Yellow, "partial:"), runs, p.Runs*len(p.Variants))
	}
	out.Printf("%d of %s hit the time limit of %s s, and %d had a fault\n",
		timedOut, term.Count(runs, "run"), term.Number(p.Length.Seconds()), faulted)
	if r.LacksMetrics() {
		out.Printf("%s\n", NoMetrics)
	}
	for i := range r.Variants {
		r.writeVariant(out, &r.Variants[i])
	}
}

func (r *Report) writeVariant(out *term.Output, o *Outcome) {
	out.Printf("\n")
	if len(o.Variant) > 0 {
		name := out.Paint(term.Bold, term.Line(o.Variant.String()))
		out.Printf("%s: %s, %d to the time limit\n", name, term.Count(o.Runs, "run"), o.TimedOut)
	}
	if len(o.Metrics) > 0 && o.Runs > 0 {
		out.Table("  ", r.metricRows(o))
	}
	if extremes := r.extremeRows(o); extremes != nil {
		out.Printf("\n")
		out.Table("  ", extremes, term.Dim, term.Dim)
	}
	r.writeFaults(out, o)
}

// metricRows returns a heading, and the statistics of each metric.
func (r *Report) metricRows(o *Outcome) [][]string {
	rows := [][]string{{"metric", "recorded in", "mean", "95% interval", "p5", "median", "p95", "min (seed)", "max (seed)"}}
	if o != &r.Variants[0] {
		rows[0] = append(rows[0], "against the first")
	}
	for _, m := range o.Metrics {
		row := []string{m.Name, term.Count(m.Recorded, "run")}
		if m.N > 0 {
			row = append(row,
				mean(m.Estimate),
				span(m.Estimate),
				figure(m.P5),
				figure(m.P50),
				figure(m.P95),
				fmt.Sprintf("%s (%d)", figure(m.Min), m.MinSeed),
				fmt.Sprintf("%s (%d)", figure(m.Max), m.MaxSeed),
				change(m.Difference),
			)
		}
		rows = append(rows, row)
	}
	return rows
}

// extremeRows returns the commands that play the lowest and highest run of each metric again. A variant of a grid gets
// only one, since the others would differ only in their seeds.
func (r *Report) extremeRows(o *Outcome) (rows [][]string) {
	isGrid := len(r.Variants) > 1
	for _, m := range o.Metrics {
		if isGrid && m.N > 0 {
			return [][]string{{"max " + m.Name, r.Command(o.Variant, m.MaxSeed)}}
		}
		if !isGrid && m.Min != m.Max {
			rows = append(rows,
				[]string{"min " + m.Name, r.Command(o.Variant, m.MinSeed)},
				[]string{"max " + m.Name, r.Command(o.Variant, m.MaxSeed)},
			)
		}
	}
	return rows
}

func (r *Report) writeFaults(out *term.Output, o *Outcome) {
	const mostFaults = 10
	for i, f := range o.Faults {
		if i == mostFaults {
			out.Printf("  and %d more, which --json lists\n", len(o.Faults)-i)
			break
		}
		runs := term.Count(len(f.Seeds), "run")
		out.Printf("  %s in %s (%s): %s\n", out.Paint(term.Red, "fault"), runs, seedList(f.Seeds), term.Line(f.Message))
		out.Printf("    %s\n", term.Line(r.Command(o.Variant, f.Seeds[0])))
	}
}

func seedList(seeds []uint64) string {
	const most = 10
	var texts []string
	for _, seed := range seeds[:min(len(seeds), most)] {
		texts = append(texts, fmt.Sprint(seed))
	}
	list := strings.Join(texts, ", ")
	switch {
	case len(seeds) == 1:
		return "seed " + list
	case len(seeds) > most:
		list += " and more, which --json lists"
	}
	return "seeds " + list
}
