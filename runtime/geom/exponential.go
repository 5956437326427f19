package geom

import "math"

const (
	ln2Hi = 0x1.62e42fefa39efp-1

	// expSteps is the number of table entries per doubling.
	expSteps = 64

	// expLimit is a magnitude of x beyond which eˣ has certainly overflowed or underflowed.
	expLimit = 750

	// tiny is a magnitude below which x³ is lost beside x.
	tiny = 0x1p-28
)

var ln2 = wide{hi: ln2Hi, lo: math.Ln2 - ln2Hi}

// expTable holds 2^(i/expSteps).
var expTable = func() (table [expSteps]wide) {
	for i := range table {
		even, odd := exponentialSeries(ln2.scale(float64(i)/expSteps), 1)
		table[i] = even.add(odd)
	}
	return table
}()

// Exp returns eˣ, within one unit in the last place. Special cases are those of [math.Exp].
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > expLimit:
		return math.Inf(1)
	case x < -expLimit:
		return 0
	}
	m, e := exp(wide{hi: x})
	return math.Ldexp(m.hi, e)
}

// Sinh returns the hyperbolic sine of x, within one unit in the last place. Special cases are those
// of [math.Sinh].
func Sinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case a < tiny:
		return x
	case a > expLimit:
		return math.Copysign(math.Inf(1), x)
	}
	up, down, e := expPair(math.Abs(x))
	return math.Copysign(math.Ldexp(up.sub(down).hi, e-1), x)
}

// Cosh returns the hyperbolic cosine of x, within one unit in the last place. Special cases are
// those of [math.Cosh].
func Cosh(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case math.Abs(x) > expLimit:
		return math.Inf(1)
	}
	up, down, e := expPair(math.Abs(x))
	return math.Ldexp(up.add(down).hi, e-1)
}

// Tanh returns the hyperbolic tangent of x, within one unit in the last place. Special cases are
// those of [math.Tanh].
func Tanh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case a < tiny:
		return x
	case a > expLimit:
		return math.Copysign(1, x)
	}
	up, down, _ := expPair(math.Abs(x))
	return math.Copysign(up.sub(down).div(up.add(down)).hi, x)
}

// exp returns eˣ as m × 2^e, good to about 68 bits, for |x| ≤ expLimit.
func exp(x wide) (m wide, e int) {
	// eˣ = 2^(k/expSteps) × eʳ, where r is small and growth is eʳ - 1.
	k := nearest(float64(x.hi * (expSteps / math.Ln2)))
	r := x.sub(ln2.scale(k / expSteps))
	curve := polynomial(r.hi, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040)
	growth := r.add(wide{hi: float64(r.hi * r.hi * curve)})
	i := int(k) & (expSteps - 1)
	return expTable[i].add(expTable[i].mul(growth)), (int(k) - i) / expSteps
}

// expPair returns eˣ as up × 2^e and e⁻ˣ as down × 2^e, for 0 ≤ x ≤ expLimit.
func expPair(x float64) (up, down wide, e int) {
	up, e = exp(wide{hi: x})
	if e < 64 {
		down = wide{hi: math.Ldexp(1, -2*e)}.div(up)
	}
	return up, down, e
}
