package sweep

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/runtime"
)

//go:embed report.html
var pageText string

// PageMagic is how the page of every release begins. A page that begins otherwise is someone else's.
const PageMagic = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Sweep of `

// mostRows keeps the page of a large grid small enough for a browser.
const mostRows = 200

// page is what report.html is given. The template reads the exported fields of this and of the types below.
type page struct {
	*Report
	Release                 string
	Runs, TimedOut, Faulted int
	LastSeed                uint64
	Axes                    []axis
	Sections                []section
	// LeftOut counts the variants that have no row.
	LeftOut int
}

// section is one metric, over all variants.
type section struct {
	Name   string
	Kind   string
	Charts []chart
	Rows   []row
	// Low and High are the ends of every row's histogram.
	Low, High float64
}

// row is one variant's line in a section.
type row struct {
	*metric.Metric
	Variant Variant
	Bars    []bar
	// MeanAt is where the mean lies along the histogram.
	MeanAt float64
	// Clear is set if the interval of the difference leaves out zero.
	Clear bool
}

// pageFuncs are the functions that report.html calls.
var pageFuncs = template.FuncMap{
	"figure": figure,
	"mean":   mean,
	"span":   span,
	"seeds":  seedList,
	"change": func(d *metric.Estimate) string { return strings.TrimSuffix(change(d), " *") },
	"px":     func(x float64) string { return fmt.Sprintf("%.1f", x) },
	// In a narrow table a path may break after a dot, and an interval not at all.
	"dotted":   func(path string) []string { return strings.SplitAfter(path, ".") },
	"unbroken": strings.NewReplacer(" to ", "\u00a0to\u00a0").Replace,
}

// WriteHTML writes the report as one page that needs no script and no other file.
func (r *Report) WriteHTML(out io.Writer) error {
	p := page{
		Report:   r,
		Release:  runtime.Version,
		LastSeed: r.Plan.lastSeed(),
		Axes:     r.axes(),
		LeftOut:  max(0, len(r.Variants)-mostRows),
	}
	p.Runs, p.TimedOut, p.Faulted = r.Totals()
	for i := range r.Variants[0].Metrics {
		p.Sections = append(p.Sections, r.section(i, p.Axes))
	}
	t, err := template.New("").Funcs(pageFuncs).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(out, p)
}

// section lays out the metric at an index: a histogram for each variant, and a chart for each axis of several values.
func (r *Report) section(index int, axes []axis) section {
	first := &r.Variants[0].Metrics[index]
	s := section{Name: first.Name, Kind: first.Kind}
	shown := r.Variants[:min(len(r.Variants), mostRows)]
	var columns [][]float64
	for i := range shown {
		m := &shown[i].Metrics[index]
		s.Rows = append(s.Rows, row{Metric: m, Variant: shown[i].Variant, Clear: strings.HasSuffix(change(m.Difference), "*")})
		columns = append(columns, m.Values)
	}
	b := binsFor(columns)
	s.Low, s.High = b.least, b.most
	for i, bars := range b.draw(columns) {
		s.Rows[i].Bars = bars
		s.Rows[i].MeanAt = b.place(s.Rows[i].Mean)
	}
	for i, a := range axes {
		if len(a.Values) > 1 {
			s.Charts = append(s.Charts, r.chart(index, axes, i))
		}
	}
	return s
}
