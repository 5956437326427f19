package space

import (
	"math"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// block is a box that spans the given X and Z, and is very wide in Y.
func block(x0, x1, z0, z1 float64) Box {
	return Box{Center: vec((x0+x1)/2, 0, (z0+z1)/2), Half: vec((x1-x0)/2, 5000, (z1-z0)/2)}
}

func TestLevelRay(t *testing.T) {
	boxes := []Box{block(100, 200, 10, 50)}
	level, down := NewLevel(10, true, boxes), vec(0, 0, -1)
	for _, c := range []struct {
		name              string
		level             *Level
		origin, direction geom.Vec3
		radius, distance  float64
		ok                bool
	}{
		{"ground", level, vec(0, 0, 100), down, 0, 90, true},
		{"box before ground", level, vec(150, 0, 100), down, 0, 50, true},
		{"ball", level, vec(0, 0, 100), down, 5, 85, true},
		{"ball in the ground", level, vec(0, 0, 12), vec(0, 0, 1), 5, 0, true},
		{"along the ground", level, vec(0, 0, 10), vec(-1, 0, 0), 0, 0, false},
		{"from below", level, vec(0, 0, 0), down, 0, 0, false},
		{"no ground", NewLevel(10, false, boxes), vec(0, 0, 100), down, 0, 0, false},
	} {
		distance, normal, ok := c.level.Ray(c.origin, c.direction, math.Inf(1), Tip{Radius: c.radius})
		if ok != c.ok || distance != c.distance || ok && normal != vec(0, 0, 1) {
			t.Errorf("%s: got %v, %v, %v; want %v, %v", c.name, distance, normal, ok, c.distance, c.ok)
		}
	}
}
