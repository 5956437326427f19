package sweep

import (
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// WriteJSON writes the report as one object on one line.
func (r *Report) WriteJSON(out *term.Output) {
	p := r.Plan
	args := map[string]string{}
	if p.Args != nil {
		args = p.Args
	}
	_, timedOut, faulted := r.Totals()
	jsonl.Write(out, jsonl.Object{
		"experience", p.Experience,
		"with", append([]string{}, p.With...),
		"args", args,
		"seed", p.FirstSeed,
		"runs", p.Runs,
		"seconds", p.Length.Seconds(),
		"partial", r.Partial,
		"timed_out", timedOut,
		"faulted", faulted,
		"variants", jsonl.Each(r.Variants, r.variantFields),
	})
}

func (r *Report) variantFields(o Outcome) jsonl.Object {
	var vary, metrics jsonl.Object
	for _, s := range o.Variant {
		vary = append(vary, s.Path, s.Value)
	}
	for _, m := range o.Metrics {
		fields := jsonl.Object(m.Fields())
		if m.N > 0 {
			fields = append(fields, "min_command", r.Command(o.Variant, m.MinSeed), "max_command", r.Command(o.Variant, m.MaxSeed))
		}
		if m.Difference != nil {
			fields = append(fields, "difference", jsonl.Object(m.Difference.Fields()))
		}
		metrics = append(metrics, m.Name, fields)
	}
	faults := jsonl.Each(o.Faults, func(f Fault) jsonl.Object {
		return jsonl.Object{"message", f.Message, "seeds", f.Seeds, "command", r.Command(o.Variant, f.Seeds[0])}
	})
	return jsonl.Object{
		"vary", vary,
		"runs", o.Runs,
		"timed_out", o.TimedOut,
		"faulted", o.Faulted,
		"metrics", metrics,
		"faults", faults,
	}
}
