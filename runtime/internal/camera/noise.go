package camera

import "math"

// noise is smooth value noise from -1 to 1, along one of three axes.
func noise(seed, axis uint64, seconds float64) float64 {
	const knotsPerSecond = 25
	knot, between := math.Modf(float64(seconds * knotsPerSecond))
	from := valueAtKnot(seed, axis, uint64(knot))
	to := valueAtKnot(seed, axis, uint64(knot)+1)
	return from + float64((to-from)*smoothstep(between))
}

// valueAtKnot returns a number from -1 to 1 that looks random, but depends only on the arguments.
func valueAtKnot(seed, axis, knot uint64) float64 {
	bits := mix(mix(seed)+knot*3+axis) >> 11 // the 53 that a float64 holds
	return float64(float64(bits)/(1<<52)) - 1
}

// smoothstep rises from 0 to 1 as x does, and is flat at both ends.
func smoothstep(x float64) float64 { return float64(float64(x*x) * (3 - float64(2*x))) }

// mix scrambles the bits of a number, with the constants of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
