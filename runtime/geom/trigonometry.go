package geom

import "math"

// sineSteps is the number of table entries per radian.
const sineSteps = 64

// sineTable holds the sine and cosine of i/sineSteps, to just past π/4.
var sineTable = func() (table [sineSteps*4/5 + 1]struct{ sin, cos wide }) {
	for i := range table {
		table[i].cos, table[i].sin = exponentialSeries(wide{hi: float64(i) / sineSteps}, -1)
	}
	return table
}()

// Sin returns the sine of x radians, within one unit in the last place however large x is. Special
// cases are those of [math.Sin].
func Sin(x float64) float64 {
	switch {
	case !IsFinite(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	return sine(quarterTurns(x)).hi
}

// Cos returns the cosine of x radians, within one unit in the last place however large x is.
// Special cases are those of [math.Cos].
func Cos(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	quarters, rest := quarterTurns(x)
	return sine(quarters+1, rest).hi
}

// Tan returns the tangent of x radians, within one unit in the last place however large x is.
// Special cases are those of [math.Tan].
func Tan(x float64) float64 {
	switch {
	case !IsFinite(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	quarters, rest := quarterTurns(x)
	return sine(quarters, rest).div(sine(quarters+1, rest)).hi
}

// sine returns sin(quarters × π/2 + rest), good to about 66 bits, for |rest| ≤ 0.8.
func sine(quarters int, rest wide) wide {
	if rest.hi < 0 {
		// sin x = sin(π - x)
		quarters = 2 - quarters
		rest = rest.neg()
	}

	// The angle is a + d, where the table has a.
	i := nearest(float64(rest.hi * sineSteps))
	d := orderedSum(rest.hi-float64(i/sineSteps), rest.lo)
	value, slope := sineTable[int(i)].sin, sineTable[int(i)].cos
	if quarters&1 != 0 {
		value, slope = slope, value.neg()
	}
	if quarters&2 != 0 {
		value, slope = value.neg(), slope.neg()
	}

	// sin(a+d) = sin a + d cos a + (cos d - 1) sin a + (sin d - d) cos a
	square := float64(d.hi * d.hi)
	cosTail := square * polynomial(square, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	sinTail := d.hi * square * polynomial(square, -1.0/6, 1.0/120, -1.0/5040)
	s := value.add(slope.mul(d))
	return orderedSum(s.hi, s.lo+(float64(value.hi*cosTail)+float64(slope.hi*sinTail)))
}
