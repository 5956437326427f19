package ability

import "github.com/lyrebird/lyrebird/runtime/def"

// CurveAt returns a curve's value at a level, as a magnitude has it.
func CurveAt(curve def.Curve, level float64) float64 { return sampleCurve(curve, level) }
