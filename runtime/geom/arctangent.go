package geom

import "math"

// arctangentSteps is the number of table entries per unit of slope.
const arctangentSteps = 64

// arctangentTable holds atan(i/arctangentSteps).
var arctangentTable = func() (table [arctangentSteps + 1]wide) {
	const n = arctangentSteps
	for i := range n {
		// atan((i+1)/n) - atan(i/n) = atan(n / (n² + i(i+1)))
		step := wide{hi: n}.div(wide{hi: float64(n*n + i*(i+1))})
		table[i+1] = table[i].add(inverseTangentSeries(step, -1))
	}
	return table
}()

// Asin returns the arcsine of x in radians, within one unit in the last place. Special cases are
// those of [math.Asin].
func Asin(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 1 {
		return math.NaN()
	}
	return math.Copysign(acuteAngle(wide{hi: math.Abs(x)}, otherLeg(x)).hi, x)
}

// Acos returns the arccosine of x in radians, within one unit in the last place. Special cases are
// those of [math.Acos].
func Acos(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 1 {
		return math.NaN()
	}
	a := acuteAngle(otherLeg(x), wide{hi: math.Abs(x)})
	if x < 0 {
		a = supplement(a)
	}
	return a.hi
}

// Atan returns the arctangent of x in radians, within one unit in the last place. Special cases are
// those of [math.Atan].
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y) in radians, from -π to π, within one unit in the last
// place. Special cases are those of [math.Atan2].
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	return math.Copysign(unsignedAngle(y, x).hi, y)
}

// unsignedAngle returns the angle of the point (x, |y|). Either may be infinite.
func unsignedAngle(y, x float64) wide {
	rise, run := math.Abs(y), math.Abs(x)
	var a wide
	switch {
	case rise == 0:
	case rise == run:
		a = arctangentTable[arctangentSteps]
	case rise/run < 0x1p-60:
		a = wide{hi: rise / run}
	case run/rise < 0x1p-60:
		a = halfPi
	case run < 0x1p-800:
		// The remainder of a division would underflow.
		a = acuteAngle(wide{hi: float64(rise * 0x1p800)}, wide{hi: float64(run * 0x1p800)})
	default:
		a = acuteAngle(wide{hi: rise}, wide{hi: run})
	}
	if math.Signbit(x) {
		return supplement(a)
	}
	return a
}

// acuteAngle returns atan(rise/run), good to about 66 bits. Neither may be negative, nor both zero.
func acuteAngle(rise, run wide) wide {
	if rise.hi > run.hi {
		return halfPi.sub(acuteAngle(run, rise))
	}

	// atan s = atan c + atan((s-c)/(1+sc)), where the table has c.
	slope := rise.div(run)
	i := nearest(float64(slope.hi * arctangentSteps))
	c := float64(i / arctangentSteps)
	d := orderedSum(slope.hi-c, slope.lo).div(one.add(slope.scale(c)))
	square := float64(d.hi * d.hi)
	tail := float64(d.hi * square * polynomial(square, -1.0/3, 1.0/5, -1.0/7, 1.0/9))
	return arctangentTable[int(i)].add(wide{hi: d.hi, lo: d.lo + tail})
}

// otherLeg returns √(1 - x²).
func otherLeg(x float64) wide { return sum(1, -x).mul(sum(1, x)).sqrt() }

// supplement returns π - a.
func supplement(a wide) wide { return wide{hi: 2 * halfPiHi, lo: 2 * halfPiMid}.sub(a) }
