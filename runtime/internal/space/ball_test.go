package space

import (
	"math"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv"
	"pgregory.net/rapid"
)

// leastOf finds where a convex function is least between two bounds.
func leastOf(f func(float64) float64, low, high float64) float64 {
	for range 200 {
		a, b := low+(high-low)/3, high-(high-low)/3
		if f(a) <= f(b) {
			high = b
		} else {
			low = a
		}
	}
	return low
}

func TestABallStopsWhereItsCentreFirstComesWithinItsRadius(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		for range 40 {
			checkBall(t)
		}
	})
}

func checkBall(t *rapid.T) {
	box, origin := drawBox(t, 200, 150), drawPoint(t, 600)
	direction := box.Center.Add(drawPoint(t, 200)).Sub(vec(0, 0, 100)).Sub(origin).Normalized()
	if rapid.Bool().Draw(t, "level") {
		direction = geom.Direction(drawYaw(t), 0)
	}
	radius, reach := drawNumber(t, 1, 150), drawNumber(t, 0, 1500)
	at := func(d float64) geom.Vec3 { return origin.Add(direction.Scale(d)) }
	gap := func(d float64) float64 { return box.Distance(at(d)) - radius }

	var index Index
	index.Set(0, box)
	hit, met := index.Ray(origin, direction, reach, Tip{Radius: radius, Round: true}, nil, nil)

	const doubt = 1e-6
	nearest := leastOf(gap, 0, reach)
	switch {
	case box.Distance(origin) == 0 || math.Abs(gap(nearest)) < doubt || math.Abs(gap(0)) < doubt:
		return
	case gap(0) < 0:
		slope := (gap(1e-4) - gap(0)) / 1e-4
		if met && hit.Distance != 0 || math.Abs(slope) > 1e-3 && met != (slope < 0) {
			t.Fatalf("a ball that touches and has the slope %v gives %v, %v", slope, hit, met)
		}
		return
	case met != (gap(nearest) < 0):
		t.Fatalf("met is %v, but the least gap is %v", met, gap(nearest))
	case !met:
		return
	}

	first := leastOf(func(d float64) float64 { return math.Abs(gap(d)) }, 0, nearest)
	contact := at(hit.Distance).Sub(hit.Normal.Scale(radius))
	if math.Abs(hit.Distance-first) > 1e-4 || contact.Sub(box.Nearest(at(hit.Distance))).Length() > doubt {
		t.Fatalf("got %v, want the distance %v and a normal from the nearest point", hit, first)
	}
}
