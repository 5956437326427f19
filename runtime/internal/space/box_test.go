package space

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// drawNumber mixes whole numbers, which make exact contacts, with arbitrary ones.
func drawNumber(t *rapid.T, low, high float64) float64 {
	x := low + (high-low)*float64(rapid.Uint32().Draw(t, "number")*2654435761)/(1<<32)
	if rapid.Bool().Draw(t, "whole") {
		return math.Round(x)
	}
	return x
}

func drawPoint(t *rapid.T, spread float64) geom.Vec3 {
	return vec(drawNumber(t, -spread, spread), drawNumber(t, -spread, spread), drawNumber(t, 0, 200))
}

func drawYaw(t *rapid.T) float64 {
	if rapid.Bool().Draw(t, "square") {
		return 45 * float64(rapid.IntRange(0, 7).Draw(t, "eighths"))
	}
	return drawNumber(t, -180, 180)
}

func drawBox(t *rapid.T, spread, size float64) Box {
	half := vec(drawNumber(t, 1, size), drawNumber(t, 1, size), drawNumber(t, 1, 100))
	return Box{drawPoint(t, spread), half, drawYaw(t)}
}

func TestBoxRay(t *testing.T) {
	box := Box{vec(100, 0, 0), vec(10, 20, 30), 90}
	for _, c := range []struct {
		name              string
		origin, direction geom.Vec3
		reach, distance   float64
		normal            geom.Vec3
	}{
		{"turned side", vec(0, 0, 0), vec(1, 0, 0), 80, 80, vec(-1, 0, 0)},
		{"top", vec(100, 0, 50), vec(0, 0, -1), 80, 20, vec(0, 0, 1)},
		{"inward from the surface", vec(80, 0, 0), vec(1, 0, 0), 80, 0, vec(-1, 0, 0)},
		{name: "outward from the surface", origin: vec(80, 0, 0), direction: vec(-1, 0, 0), reach: 80},
		{name: "short", direction: vec(1, 0, 0), reach: 79},
		{name: "inside", origin: vec(100, 0, 0), direction: vec(1, 0, 0), reach: 80},
		{name: "wide", origin: vec(0, 11, 0), direction: vec(1, 0, 0), reach: 500},
	} {
		distance, normal, ok := box.Ray(c.origin, c.direction, c.reach)
		if ok != (c.normal != geom.Vec3{}) || distance != c.distance || normal != c.normal {
			t.Errorf("%s: got %v, %v, %v; want %v, %v", c.name, distance, normal, ok, c.distance, c.normal)
		}
	}
}

func TestBoxDistance(t *testing.T) {
	box := Box{vec(100, 0, 0), vec(10, 20, 30), 90}
	for p, want := range map[geom.Vec3]float64{vec(110, 5, 0): 0, vec(123, 14, 0): 5, vec(100, 0, -40): 10, vec(1e300, 0, 0): 1e300} {
		if got := box.Distance(p); got != want {
			t.Errorf("distance to %v is %v, want %v", p, got, want)
		}
	}
}

func TestBoxRayAgreesWithMarching(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		box, origin := drawBox(t, 100, 100), drawPoint(t, 300)
		if box.Distance(origin) < 1e-6 {
			t.Skip()
		}
		direction := drawPoint(t, 100).Sub(origin).Normalized()
		distance, normal, ok := box.Ray(origin, direction, 500)
		if ok {
			at := origin.Add(direction.Scale(distance))
			if box.Distance(at) > 1e-9 || math.Abs(box.Distance(at.Add(normal))-1) > 1e-9 {
				t.Fatalf("%v with normal %v is not on the surface", at, normal)
			}
		} else {
			distance = 500
		}
		core := Box{box.Center, box.Half.Sub(vec(1e-6, 1e-6, 1e-6)), box.Yaw}
		for d := 0.0; d < distance; d += 0.25 {
			if core.Distance(origin.Add(direction.Scale(d))) == 0 {
				t.Fatalf("the ray is inside at %v, before %v", d, distance)
			}
		}
	})
}
