package geom

import (
	"math"
	"math/big"
)

// These three sum to π/2 within 2⁻¹⁶⁰.
const (
	halfPiHi  = 0x1.921fb54442d18p+0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
)

var halfPi = wide{hi: halfPiHi, lo: halfPiMid}

// twoOverPiBits covers the largest exponent of a float64, with 256 bits to spare.
const twoOverPiBits = 1280

// twoOverPi is ⌊2/π × 2^twoOverPiBits⌋.
var twoOverPi, _ = new(big.Int).SetString(""+
	"a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e0"+
	"06492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f4"+
	"9c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d"+
	"7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6babf0cfbc209af4361d", 16)

// quarterTurns splits a finite x into quarters × π/2 + rest, with |rest| at most a hair over π/4.
// Only the last two bits of quarters are meaningful.
func quarterTurns(x float64) (quarters int, rest wide) {
	a := math.Abs(x)
	switch {
	case a <= math.Pi/4:
		return 0, wide{hi: x}
	case a > 1<<30:
		return hugeQuarterTurns(x)
	}
	k := nearest(float64(x * (2 / math.Pi)))
	// The FMA is exact: its result is below 1 and a multiple of 2⁻⁵³.
	rest = wide{hi: math.FMA(-k, halfPiHi, x)}.sub(product(k, halfPiMid))
	return int(k), orderedSum(rest.hi, rest.lo-float64(k*halfPiLo))
}

// hugeQuarterTurns multiplies by 2/π in fixed point, where no digit of the fraction is lost.
func hugeQuarterTurns(x float64) (quarters int, rest wide) {
	m, e := math.Frexp(x)
	point := twoOverPiBits + 53 - e
	n := big.NewInt(int64(m * (1 << 53)))
	n.Mul(n, twoOverPi)

	var whole big.Int
	whole.Rsh(n, uint(point))
	if n.Bit(point-1) == 1 {
		whole.Add(&whole, big.NewInt(1))
	}
	quarters = int(whole.Bit(1)<<1 | whole.Bit(0))
	n.Sub(n, whole.Lsh(&whole, uint(point)))

	fraction := new(big.Float).SetInt(n)
	fraction.SetMantExp(fraction, -point)
	rest.hi, _ = fraction.Float64()
	rest.lo, _ = fraction.Sub(fraction, big.NewFloat(rest.hi)).Float64()
	return quarters, rest.mul(halfPi)
}
