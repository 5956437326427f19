package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// The plot within a chart, in pixels.
const (
	plotLeft   = 56
	plotRight  = 440
	plotTop    = 12
	plotBottom = 196
)

// mostSeries is how many lines can be told apart.
const mostSeries = 8

// axis is one varied path, with its values in the order given.
type axis struct {
	Path   string
	Values []string
}

// Name returns the path without its kind and feature, for a narrow column.
func (a axis) Name() string {
	_, rest, _ := strings.Cut(a.Path, ".")
	return rest[strings.IndexByte(rest, ':')+1:]
}

// chart shows the mean of a metric against one axis, with a series for each choice of the others.
type chart struct {
	Path           string
	XTicks, YTicks []tick
	Series         []series
	// Joined is set if the axis is a number, so that lines between the points mean something.
	Joined  bool
	LeftOut int
}

// tick is a mark on an axis, at a pixel.
type tick struct {
	At    float64
	Label string
}

type series struct {
	Label  string
	Points []point
}

// point is a mean and its interval. They are values until the chart is scaled, and then pixels.
type point struct {
	X, Y, Low, High float64
	Title           string
}

func (r *Report) axes() (axes []axis) {
	for i, setting := range r.Plan.Variants[0] {
		a := axis{Path: setting.Path}
		seen := map[string]bool{}
		for _, variant := range r.Plan.Variants {
			if value := variant[i].Value; !seen[value] {
				seen[value] = true
				a.Values = append(a.Values, value)
			}
		}
		axes = append(axes, a)
	}
	return axes
}

// places returns where each value lies, from 0 to 1: by its size if all are numbers, and otherwise evenly, in order.
func (a axis) places() (places map[string]float64, numeric bool) {
	numbers := make([]float64, len(a.Values))
	numeric = true
	for i, value := range a.Values {
		var err error
		numbers[i], err = strconv.ParseFloat(value, 64)
		numeric = numeric && err == nil && geom.IsFinite(numbers[i])
	}
	// These are halves, so that their difference cannot overflow.
	least := float64(slices.Min(numbers) / 2)
	most := float64(slices.Max(numbers) / 2)
	numeric = numeric && least < most
	places = map[string]float64{}
	for i, value := range a.Values {
		if numeric {
			places[value] = (float64(numbers[i]/2) - least) / (most - least)
		} else {
			places[value] = (float64(i) + 0.5) / float64(len(a.Values))
		}
	}
	return places, numeric
}

// chart draws the metric at one index against the axis at another.
func (r *Report) chart(index int, axes []axis, along int) chart {
	places, numeric := axes[along].places()
	c := chart{Path: axes[along].Path, Joined: numeric, XTicks: axes[along].ticks(places)}
	byLabel := map[string]int{} // the index of each series
	for _, o := range r.Variants {
		label := slices.Delete(slices.Clone(o.Variant), along, along+1).String()
		if _, known := byLabel[label]; !known {
			byLabel[label] = len(c.Series)
			c.Series = append(c.Series, series{Label: label})
		}
		if m := &o.Metrics[index]; m.N > 0 {
			s := &c.Series[byLabel[label]]
			s.Points = append(s.Points, newPoint(places[o.Variant[along].Value], o.Variant, m.Estimate))
		}
	}
	c.LeftOut = max(0, len(c.Series)-mostSeries)
	c.Series = c.Series[:min(len(c.Series), mostSeries)]
	c.scale()
	return c
}

func newPoint(place float64, variant Variant, e metric.Estimate) point {
	p := point{X: place, Y: e.Mean, Low: e.Mean, High: e.Mean, Title: fmt.Sprintf("%s: %s (%s)", variant, mean(e), span(e))}
	if e.Interval != nil {
		p.Low, p.High = e.Interval.Low, e.Interval.High
	}
	return p
}

// ticks marks each value whose label does not overlap an earlier one.
func (a axis) ticks(places map[string]float64) (ticks []tick) {
	const charWidth = 7 // pixels
	for _, value := range a.Values {
		t := tick{pixelX(places[value]), tickLabel(value)}
		overlaps := func(other tick) bool {
			return math.Abs(other.At-t.At) < float64(charWidth*(len(other.Label)+len(t.Label)+2))/2
		}
		if !slices.ContainsFunc(ticks, overlaps) {
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// tickLabel marks a value that is too long for an axis as cut. The table has all of it.
func tickLabel(value string) string {
	const longest = 14
	if letters := []rune(value); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return value
}

// pixelX turns a place along the axis, from 0 to 1, into a pixel.
func pixelX(place float64) float64 {
	const margin = 24
	return plotLeft + margin + float64(place*(plotRight-plotLeft-2*margin))
}

// scale turns the points into pixels, between round numbers.
func (c *chart) scale() {
	const largest = 1e300
	least, most := math.Inf(1), math.Inf(-1)
	for _, s := range c.Series {
		for _, p := range s.Points {
			least = min(least, max(p.Low, -largest))
			most = max(most, min(p.High, largest))
		}
	}
	if least > most {
		return // there is no point to draw
	}
	step := roundStep(max(most-least, math.Abs(most)/100, 1/largest) / 4)
	if least == 0 && most == 0 {
		step = 1
	}
	first := math.Floor(least / step)
	steps := max(1, math.Ceil(most/step)-first)
	pixelY := func(y float64) float64 {
		return plotBottom - float64(max(0, min((y/step-first)/steps, 1))*(plotBottom-plotTop))
	}
	for i := range int(steps) + 1 {
		y := float64((first + float64(i)) * step)
		c.YTicks = append(c.YTicks, tick{pixelY(y), strconv.FormatFloat(y+0, 'g', 6, 64)})
	}
	for i, s := range c.Series {
		// Series stand a little apart, so that their intervals do not cover each other.
		shift := float64(2 * (2*i + 1 - len(c.Series)))
		slices.SortStableFunc(s.Points, func(a, b point) int { return cmp.Compare(a.X, b.X) })
		for j, p := range s.Points {
			s.Points[j] = point{X: pixelX(p.X) + shift, Y: pixelY(p.Y), Low: pixelY(p.Low), High: pixelY(p.High), Title: p.Title}
		}
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(geom.Log10(x))))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}
