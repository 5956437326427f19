package space

import (
	"math"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv"
	"pgregory.net/rapid"
)

// gridStep is the most that the points of anyPoint are apart, along each axis.
const gridStep = 4

// anyPoint reports whether any point of a fine grid in a box passes a test, which is given it in the frame of a pose.
func anyPoint(b Box, origin geom.Vec3, yaw float64, passes func(geom.Vec3) bool) bool {
	along := func(half float64) (marks []float64) {
		n := math.Ceil(2 * half / gridStep)
		for i := 0.0; i <= n; i++ {
			marks = append(marks, half*(2*i/n-1))
		}
		return marks
	}
	for _, x := range along(b.Half.X) {
		for _, y := range along(b.Half.Y) {
			column := b.Center.Add(vec(x, y, 0).Rotate(b.Yaw, 0)).Sub(origin).Rotate(-yaw, 0)
			for _, z := range along(b.Half.Z) {
				if passes(column.Add(vec(0, 0, z))) {
					return true
				}
			}
		}
	}
	return false
}

func drawSmallBox(t *rapid.T) Box {
	b := drawBox(t, 200, 60)
	b.Half.Z = drawNumber(t, 1, 12)
	return b
}

// Each test wants a yes if a point of the grid is inside, and a no if none is even within a step of that.

func TestAConeAgreesWithTestingEveryPoint(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		for range 20 {
			b := drawSmallBox(t)
			c := Cone{drawPoint(t, 50), drawNumber(t, 0, 100), drawYaw(t), drawNumber(t, 0, 300), drawNumber(t, 0, 360)}
			if rapid.Bool().Draw(t, "round") {
				c.Angle = 90 * float64(rapid.IntRange(0, 4).Draw(t, "quarters"))
			}

			within := func(margin float64) bool {
				return anyPoint(b, c.Feet, c.Yaw, func(p geom.Vec3) bool {
					level, rise := math.Hypot(p.X, p.Y), max(0, -p.Z, p.Z-c.Height)
					opening := c.Angle/2*math.Pi/180 + math.Asin(min(1, margin/level))
					isAhead := level < margin || math.Abs(math.Atan2(p.Y, p.X)) <= opening
					return isAhead && math.Atan2(rise, level) <= opening && math.Hypot(level, rise) <= c.Range+margin
				})
			}
			if got := c.Touches(b); got && !within(gridStep) || !got && within(0) {
				t.Fatalf("%+v touches %+v: %v", c, b, got)
			}
		}
	})
}

func TestAnOverlapAgreesWithTestingEveryPoint(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		for range 20 {
			area, b := drawBox(t, 100, 150), drawSmallBox(t)
			within := func(margin float64) bool {
				return anyPoint(b, area.Center, area.Yaw, func(p geom.Vec3) bool {
					return max(math.Abs(p.X)-area.Half.X, math.Abs(p.Y)-area.Half.Y, math.Abs(p.Z)-area.Half.Z) < margin
				})
			}
			if got := area.Overlaps(b); got && !within(gridStep) || !got && within(-1e-6) {
				t.Fatalf("%+v overlaps %+v: %v", area, b, got)
			}
		}
	})
}
