package sweep

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// WriteCSV writes a row for each metric of each variant, and one for a variant without any. The writer must keep
// its own failures.
func (r *Report) WriteCSV(out io.Writer) {
	w := csv.NewWriter(out)
	defer w.Flush()
	for i, o := range r.Variants {
		metrics := o.Metrics
		if len(metrics) == 0 {
			metrics = []metric.Metric{{}}
		}
		for j := range metrics {
			var header, row []string
			for field := range slices.Chunk(r.row(&o, &metrics[j]), 2) {
				header = append(header, cell(field[0]))
				row = append(row, cell(field[1]))
			}
			if i == 0 && j == 0 {
				_ = w.Write(header)
			}
			_ = w.Write(row)
		}
	}
}

// row returns headings and values in turn.
func (r *Report) row(o *Outcome, m *metric.Metric) (fields []any) {
	for _, s := range o.Variant {
		fields = append(fields, s.Path, s.Value)
	}
	fields = append(fields, "metric", m.Name)
	fields = append(fields, m.Fields()...)
	difference := m.Difference
	if difference == nil {
		difference = &metric.Estimate{}
	}
	for field := range slices.Chunk(difference.Fields(), 2) {
		fields = append(fields, "difference_"+field[0].(string), field[1])
	}
	return append(fields, "runs", o.Runs, "timed_out", o.TimedOut, "faulted", o.Faulted, "partial", r.Partial)
}

var number = regexp.MustCompile(`^` + decimal + `([eE][-+]?\d+)?$`)

// cell puts an apostrophe before text that a spreadsheet would take for a formula.
func cell(value any) string {
	text, isText := value.(string)
	switch {
	case value == nil:
		return ""
	case !isText:
		return string(jsonl.Encode(value))
	case strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n") == 0 && !number.MatchString(text):
		return "'" + text
	}
	return text
}
