package mirror

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// round keeps a pose to thousandths, which halves a message and is finer than anyone sees.
func round(x float64) float64 {
	if math.Abs(x) > 1e12 {
		return x
	}
	return math.Round(x*1000)/1000 + 0 // adding zero turns -0 into 0
}

func roundVector(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: round(v.X), Y: round(v.Y), Z: round(v.Z)}
}
