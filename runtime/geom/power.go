package geom

import "math"

// wholePowerLimit is the largest exponent done by multiplying. That is exact for every result that
// lies halfway between two float64s, such as 10²³, and so rounds it as the literal 1e23 is rounded.
const wholePowerLimit = 64

// Pow returns x to the power y, within one unit in the last place, and exactly where a float64 can
// hold the result. Special cases are those of [math.Pow].
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y == 2:
		return float64(x * x)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case !math.Signbit(x):
		return unsignedPower(x, y)
	case math.Floor(y) != y: // From here on, x is negative or -0.
		if x != 0 && IsFinite(x) {
			return math.NaN()
		}
	case math.Abs(y) < 1<<53 && int64(y)&1 == 1: // An odd power keeps the sign.
		return -unsignedPower(-x, y)
	}
	return unsignedPower(-x, y)
}

// unsignedPower is Pow for x ≥ 0 and y ≠ 0. Either may be infinite.
func unsignedPower(x, y float64) float64 {
	if x == 1 {
		return 1
	}
	if x != 0 && IsFinite(x) {
		if math.Abs(y) <= wholePowerLimit && math.Floor(y) == y {
			return wholePower(x, int(y))
		}
		lnX := log(x)
		if math.Abs(lnX.hi*y) <= expLimit {
			m, e := exp(lnX.scale(y))
			return math.Ldexp(m.hi, e)
		}
	}
	// The result overflows or underflows.
	if (x > 1) == (y > 0) {
		return math.Inf(1)
	}
	return 0
}

// wholePower returns xⁿ by repeated squaring. It keeps the binary exponent aside, so that only the last step can overflow.
func wholePower(x float64, n int) float64 {
	m, e := math.Frexp(x)
	result := one
	square := wide{hi: m}
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 == 1 {
			result = result.mul(square)
		}
		square = square.mul(square)
	}
	if n < 0 {
		result = one.div(result)
	}
	return math.Ldexp(result.hi, e*n)
}
