package navmesh

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// point is a place or a direction as seen from above.
type point struct{ x, y float64 }

func flat(v geom.Vec3) point { return point{v.X, v.Y} }

func (p point) at(z float64) geom.Vec3   { return geom.Vec3{X: p.x, Y: p.y, Z: z} }
func (p point) add(q point) point        { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point        { return point{p.x - q.x, p.y - q.y} }
func (p point) scale(k float64) point    { return point{float64(p.x * k), float64(p.y * k)} }
func (p point) dot(q point) float64      { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) length() float64          { return math.Sqrt(p.dot(p)) }
func (p point) distance(q point) float64 { return p.sub(q).length() }

// cross is positive if q points to the left of p, with X to the east and Y to the north.
func (p point) cross(q point) float64 { return float64(p.x*q.y) - float64(p.y*q.x) }

// meets reports whether two points are the same vertex, but for rounding.
func (p point) meets(q point) bool { return math.Abs(p.x-q.x) <= seam && math.Abs(p.y-q.y) <= seam }

// right returns the direction a quarter turn to the right.
func (p point) right() point { return point{p.y, -p.x} }

// rect is an upright rectangle.
type rect struct{ low, high point }

func around(p point, reach float64) rect { return rect{p, p}.grown(reach) }

func (r rect) grown(by float64) rect {
	return rect{r.low.sub(point{by, by}), r.high.add(point{by, by})}
}

func (r rect) touches(other rect) bool {
	return r.low.x <= other.high.x && other.low.x <= r.high.x && r.low.y <= other.high.y && other.low.y <= r.high.y
}

// surrounds reports whether another rectangle lies inside, and clear of the border.
func (r rect) surrounds(other rect) bool {
	return r.low.x < other.low.x && other.high.x < r.high.x && r.low.y < other.low.y && other.high.y < r.high.y
}

func (r rect) center() point { return r.low.add(r.high).scale(0.5) }

func (r rect) outline() polygon {
	return polygon{r.low, {r.high.x, r.low.y}, r.high, {r.low.x, r.high.y}}
}
