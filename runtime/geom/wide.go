package geom

import "math"

// wide is the unevaluated sum hi + lo, good to about 104 bits. Every operation leaves in hi the
// float64 nearest to the sum, so a function that works in wide numbers rounds only once.
// Operands must be finite.
type wide struct{ hi, lo float64 }

var one = wide{hi: 1}

// sum returns a + b exactly.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{hi: s, lo: (a - (s - fromB)) + (b - fromB)}
}

// orderedSum returns a + b exactly, given that a is zero or no smaller than b in magnitude.
func orderedSum(a, b float64) wide {
	s := a + b
	return wide{hi: s, lo: b - (s - a)}
}

// product returns a × b, exactly unless it underflows.
func product(a, b float64) wide {
	p := float64(a * b)
	return wide{hi: p, lo: math.FMA(a, b, -p)}
}

func (a wide) neg() wide { return wide{hi: -a.hi, lo: -a.lo} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) scale(k float64) wide {
	p := product(a.hi, k)
	return orderedSum(p.hi, p.lo+float64(a.lo*k))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	rest := math.FMA(-q, b.hi, a.hi) + (a.lo - float64(q*b.lo))
	return orderedSum(q, rest/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return wide{}
	}
	r := math.Sqrt(a.hi)
	return orderedSum(r, (math.FMA(-r, r, a.hi)+a.lo)/(r+r))
}

// nearest rounds x to a whole number.
func nearest(x float64) float64 { return math.Floor(x + 0.5) }
