package sweep

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/metric"
)

// figure keeps four digits, or all those before the point.
func figure(x float64) string {
	size := math.Abs(x)
	if size >= 1000 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// rounded ends a number at the second digit of half an interval's width, or at the point.
func rounded(x float64, i *metric.Interval) string {
	if i == nil {
		return figure(x)
	}
	// A margin that is tiny beside the ends is the noise of floating point.
	margin := (i.High - i.Low) / 2
	size := max(-i.Low, i.High)
	if margin <= size*1e-9 || margin < 1e-9 || size >= 1e15 {
		return figure(x)
	}
	_, power, _ := strings.Cut(strconv.FormatFloat(margin, 'e', 1, 64), "e") // math.Log10 differs between processors
	exponent, _ := strconv.Atoi(power)
	text := strconv.FormatFloat(x, 'f', max(1-exponent, 0), 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-") // never a negative zero
	}
	return text
}

func mean(e metric.Estimate) string { return rounded(e.Mean, e.Interval) }

// span words an estimate's interval.
func span(e metric.Estimate) string {
	if e.Interval == nil {
		return "unknown"
	}
	return rounded(e.Interval.Low, e.Interval) + " to " + rounded(e.Interval.High, e.Interval)
}

// change words a difference with its interval, and adds a star if that leaves out zero.
func change(d *metric.Estimate) string {
	if d == nil {
		return ""
	}
	text := fmt.Sprintf("%s (%s)", mean(*d), span(*d))
	if d.Mean > 0 {
		text = "+" + text
	}
	if d.Interval != nil && (d.Interval.Low > 0 || d.Interval.High < 0) {
		text += " *"
	}
	return text
}
