package geom

import "math"

const (
	log10EHi = 0x1.bcb7b1526e50ep-2

	// logSteps is the number of table entries per unit. The table runs from 3/4 to 3/2, so that
	// nothing cancels on either side of 1.
	logSteps = 64
	logFirst = logSteps * 3 / 4
	logLast  = logSteps * 3 / 2
)

var log10E = wide{hi: log10EHi, lo: math.Log10E - log10EHi}

// logTable holds ln(i/logSteps), from i = logFirst.
var logTable = func() (table [logLast + 1]wide) {
	// ln((i+1)/i) = 2 atanh(1/(2i+1))
	step := func(i int) wide { return inverseTangentSeries(one.div(wide{hi: float64(2*i + 1)}), 1).scale(2) }
	for i := logSteps; i < logLast; i++ {
		table[i+1] = table[i].add(step(i))
	}
	for i := logSteps - 1; i >= logFirst; i-- {
		table[i] = table[i+1].sub(step(i))
	}
	return table
}()

// Log returns the natural logarithm of x, within one unit in the last place. Special cases are
// those of [math.Log].
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0 || math.IsNaN(x):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	return log(x).hi
}

// Log10 returns the decimal logarithm of x, within one unit in the last place, and exactly for
// powers of ten. Special cases are those of [math.Log10].
func Log10(x float64) float64 {
	if x <= 0 || !IsFinite(x) {
		return Log(x)
	}
	return log(x).mul(log10E).hi
}

// log returns ln x, good to about 68 bits, for finite x > 0.
func log(x float64) wide {
	m, e := math.Frexp(x)
	if m < 0.75 {
		m += m
		e--
	}
	i := nearest(float64(m * logSteps))
	c := float64(i / logSteps)

	// ln(m/c) = 2 atanh((m-c)/(m+c))
	s := wide{hi: m - c}.div(sum(m, c))
	square := float64(s.hi * s.hi)
	tail := float64(s.hi * square * polynomial(square, 1.0/3, 1.0/5, 1.0/7, 1.0/9))
	s = orderedSum(s.hi, s.lo+tail)
	return ln2.scale(float64(e)).add(logTable[int(i)]).add(wide{hi: s.hi + s.hi, lo: s.lo + s.lo})
}
