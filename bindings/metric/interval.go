package metric

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// z leaves 2.5% of the normal distribution above it.
const z = 1.959963984540054

// wilson returns Wilson's score interval for a share of n runs. Unlike Student's, it has a width at 0 and at 1.
func wilson(share float64, n int) *Interval {
	k := z * z / float64(n)
	centre := share + float64(k/2)
	margin := math.Sqrt(float64(k*share*(1-share)) + float64(k*k/4))
	low := max((centre-margin)/(1+k), 0)
	high := min((centre+margin)/(1+k), 1)
	// Rounding must not leave the share itself outside.
	return &Interval{Low: min(low, share), High: max(high, share)}
}

// pairedShares returns Bonett and Price's interval for the mean of changes that are -1, 0 or 1. It adds one
// change each way, and so has a width even if no run changed.
func pairedShares(changes []float64) *Interval {
	n := float64(len(changes) + 2)
	net := 0.0
	changed := 2.0
	for _, x := range changes {
		net += x
		changed += math.Abs(x)
	}
	centre := net / n
	margin := float64(z * math.Sqrt((changed/n-float64(centre*centre))/n))
	return &Interval{Low: max(centre-margin, -1), High: min(centre+margin, 1)}
}

// student returns the t that leaves 2.5% of Student's distribution above it, for some degrees of freedom. Libraries
// compute that with package math, whose results differ between processors.
func student(freedom int) float64 {
	v := float64(freedom)
	if freedom > 500 {
		// Fisher's expansion in powers of 1/v.
		const (
			zz = z * z
			g1 = z * (zz + 1) / 4
			g2 = z * ((5*zz+16)*zz + 3) / 96
			g3 = z * (((3*zz+19)*zz+17)*zz - 15) / 384
		)
		return z + (g1+(g2+g3/v)/v)/v
	}

	// Bisect for the angle within which 95% lies.
	low, high := 0.0, math.Pi/2
	for range 60 {
		middle := float64((low + high) / 2)
		if within(middle, freedom) < 0.95 {
			low = middle
		} else {
			high = middle
		}
	}
	return float64(math.Sqrt(v) * geom.Tan(low))
}

// within returns the share of Student's distribution between -t and t, where t is sqrt(freedom) × tan(angle).
func within(angle float64, freedom int) float64 {
	cos := geom.Cos(angle)
	odd := freedom % 2
	sum := 0.0
	term := 1.0
	for power := odd; power <= freedom-2; power += 2 {
		sum += term
		term = term * cos * cos * float64(power+1) / float64(power+2)
	}
	if odd == 0 {
		return geom.Sin(angle) * sum
	}
	return (angle + float64(geom.Sin(angle)*cos*sum)) / (math.Pi / 2)
}
