package loot

import (
	"math"
	"math/bits"
	"slices"
)

// alias picks an index by weight in constant time, by the alias method of Walker and Vose. A nil *alias
// has nothing to pick.
type alias struct {
	columns []column
	// shares holds each index's probability.
	shares []float64
	// possible is how many of those are more than zero.
	possible int
}

// column is picked as a whole, and is then split between its own index and one other.
type column struct {
	// own is the part that goes to its own index, out of 2⁶⁴.
	own   uint64
	other int
}

// newAlias returns nil if every weight is zero. There must be at least one, and none may be negative.
func newAlias(weights []float64) *alias {
	heaviest := slices.Max(weights)
	if heaviest == 0 {
		return nil
	}
	a := &alias{columns: make([]column, len(weights)), shares: sharesOf(weights, heaviest)}
	for _, share := range a.shares {
		if share > 0 {
			a.possible++
		}
	}

	// Rounding may leave short columns unpaired. They count as full, unless they have no weight at all.
	for _, i := range a.pairColumns() {
		if a.shares[i] == 0 {
			a.columns[i].other = slices.Index(weights, heaviest)
		}
	}
	return a
}

// sharesOf returns each weight as a part of their sum.
func sharesOf(weights []float64, heaviest float64) []float64 {
	// Scaling by a power of two is exact, and keeps the sum from overflowing.
	_, exponent := math.Frexp(heaviest)
	shares := make([]float64, len(weights))
	sum := 0.0
	for i, weight := range weights {
		shares[i] = math.Ldexp(weight, -exponent)
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares
}

// pairColumns fills up each column that is shorter than the mean from one that is taller. It returns the short ones
// for which no tall one was left.
func (a *alias) pairColumns() (short []int) {
	heights := make([]float64, len(a.shares))
	var tall []int
	for i, share := range a.shares {
		a.columns[i] = column{other: i}
		heights[i] = float64(share * float64(len(a.shares)))
		if heights[i] < 1 {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}

	for len(short) > 0 && len(tall) > 0 {
		low, high := short[0], tall[0]
		short = short[1:]
		a.columns[low] = column{own: uint64(heights[low] * (1 << 64)), other: high}
		heights[high] = max(0, (heights[high]+heights[low])-1)
		if heights[high] < 1 {
			tall = tall[1:]
			short = append(short, high)
		}
	}
	return short
}

// pick uses one random number: its high bits choose the column, and the rest choose within it.
func (a *alias) pick(random uint64) int {
	index, fraction := bits.Mul64(random, uint64(len(a.columns)))
	c := &a.columns[index]
	// This is "index if fraction < c.own, else c.other" without a branch, which would be mispredicted as often as not.
	_, own := bits.Sub64(fraction, c.own, 0)
	return c.other ^ (c.other^int(index))&-int(own)
}
