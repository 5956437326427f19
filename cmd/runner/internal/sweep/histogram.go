package sweep

import (
	"fmt"
	"math"
	"slices"
)

// The size of a histogram, in pixels.
const histogramWidth, histogramHeight = 240, 36

type bar struct {
	X, Y, Width, Height float64
	Title               string
}

// bins divide the range of a metric, alike for all variants so that they can be compared.
type bins struct {
	least, most  float64
	start, width float64
	count        int
	// whole is set if every value is a whole number. Then every bin holds equally many of those.
	whole bool
}

// binsFor returns bins that span all the values. Each column is those of one variant.
func binsFor(columns [][]float64) bins {
	const mostBins = 24
	b := bins{least: math.Inf(1), most: math.Inf(-1), count: mostBins, whole: true}
	for _, values := range columns {
		for _, x := range values {
			b.least = min(b.least, x)
			b.most = max(b.most, x)
			b.whole = b.whole && x == math.Floor(x) && math.Abs(x) < 1e15
		}
	}
	if b.least > b.most { // there are no values
		b.least, b.most = 0, 0
	}
	if b.whole {
		b.start = b.least - 0.5
		b.width = math.Ceil((b.most - b.least + 1) / mostBins)
		b.count = int(math.Ceil((b.most - b.least + 1) / b.width))
		return b
	}
	b.start = b.least
	b.width = b.most/mostBins - b.least/mostBins // divided first, so that nothing overflows
	if b.width == 0 {
		b.count = 1
	}
	return b
}

// position returns how many bins a value is from the start.
func (b bins) position(x float64) float64 {
	if b.width == 0 {
		return 0.5
	}
	return max(0, min(x/b.width-b.start/b.width, float64(b.count)))
}

// place returns the pixel of a value.
func (b bins) place(x float64) float64 { return b.position(x) / float64(b.count) * histogramWidth }

// draw returns the bars of each column. Their heights are shares of its runs, on one scale.
func (b bins) draw(columns [][]float64) [][]bar {
	counts := make([][]int, len(columns))
	tallest := 0.0
	for i, values := range columns {
		counts[i] = make([]int, b.count)
		for _, x := range values {
			counts[i][min(int(b.position(x)), b.count-1)]++
		}
		tallest = max(tallest, float64(slices.Max(counts[i]))/float64(max(1, len(values))))
	}
	bars := make([][]bar, len(columns))
	pitch := float64(histogramWidth) / float64(b.count)
	width := min(pitch-1, 40)
	for i := range columns {
		for bin, n := range counts[i] {
			if n == 0 {
				continue
			}
			height := max(1, float64(n)/float64(len(columns[i]))/tallest*histogramHeight)
			bars[i] = append(bars[i], bar{
				X:      float64(pitch*float64(bin)) + float64((pitch-width)/2),
				Y:      histogramHeight - height,
				Width:  width,
				Height: height,
				Title:  fmt.Sprintf("%s: %d of %d runs", b.label(bin), n, len(columns[i])),
			})
		}
	}
	return bars
}

// label words the values that a bin holds.
func (b bins) label(bin int) string {
	from := float64(2 * (float64(b.start/2) + float64(b.width/2*float64(bin)))) // in halves, so that nothing overflows
	to := min(from+b.width, math.MaxFloat64)
	if b.whole {
		from, to = from+0.5, to-0.5
	}
	if from == to {
		return figure(from)
	}
	return figure(from) + " to " + figure(to)
}
