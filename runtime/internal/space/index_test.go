package space

import (
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestIndexAgreesWithTestingEveryBox(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		var index Index
		model := map[uint32]Box{}
		shift := vec(rapid.SampledFrom([]float64{0, 0, 0, -1e7, gridLimit, 1e300}).Draw(t, "shift"), 0, 0)
		size := rapid.SampledFrom([]float64{40, 300, 900}).Draw(t, "size")
		set := func(id uint32) {
			b := drawBox(t, 3000, size)
			b.Center = b.Center.Add(shift)
			index.Set(id, b)
			model[id] = b
		}
		for id := range uint32(150) {
			set(id)
		}
		for range 30 {
			set(rapid.Uint32Range(0, 200).Draw(t, "set"))
			gone := rapid.Uint32Range(0, 250).Draw(t, "remove")
			index.Remove(gone)
			delete(model, gone)

			origin := drawPoint(t, 3500).Add(shift)
			reach := rapid.SampledFrom([]float64{0, 100, 700, 2000, 5000, 1e300, math.Inf(1)}).Draw(t, "reach")
			checkNear(t, &index, model, origin, reach)
			checkRay(t, &index, model, origin, reach)
		}
	})
}

func checkNear(t *rapid.T, index *Index, model map[uint32]Box, center geom.Vec3, radius float64) {
	var want []uint32
	for _, id := range slices.Sorted(maps.Keys(model)) {
		if model[id].Distance(center) <= radius {
			want = append(want, id)
		}
	}
	got := index.Near(center, radius, nil)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Fatalf("near: got %v, want %v", got, want)
	}
}

func checkRay(t *rapid.T, index *Index, model map[uint32]Box, origin geom.Vec3, reach float64) {
	direction := geom.Direction(drawYaw(t), rapid.SampledFrom([]float64{0, 0, 2, -30, -90}).Draw(t, "pitch"))
	radius := rapid.SampledFrom([]float64{0, 0, 30, 400}).Draw(t, "radius")
	accept := func(id uint32) bool { return id%3 != 0 }
	var want Hit
	found := false
	for _, id := range slices.Sorted(maps.Keys(model)) {
		s := newSolid(model[id])
		d, normal, ok := s.ray(origin, direction, reach, radius)
		if ok && accept(id) && (!found || d <= want.Distance) {
			want, found = Hit{id, d, normal}, true
		}
	}
	got, ok := index.Ray(origin, direction, reach, Tip{Radius: radius}, accept, func(a, b uint32) bool { return a > b })
	if got != want || ok != found {
		t.Fatalf("ray: got %v, %v; want %v, %v", got, ok, want, found)
	}
}

func TestRadiusGrowsBoxes(t *testing.T) {
	var index Index
	index.Set(4, Box{Center: vec(100, 0, 0), Half: vec(10, 10, 10)})
	for origin, distance := range map[geom.Vec3]float64{vec(0, 14, 0): 85, vec(112, 0, 0): 0} {
		if hit, ok := index.Ray(origin, vec(1, 0, 0), 100, Tip{Radius: 5}, nil, nil); !ok || hit != (Hit{4, distance, vec(-1, 0, 0)}) {
			t.Errorf("from %v: got %v, %v; want a hit at %v", origin, hit, ok, distance)
		}
	}
}

func TestSteadyUseDoesNotAllocate(t *testing.T) {
	var index Index
	for id := range uint32(10000) {
		index.Set(id, Box{Half: vec(30, 30, 90)})
	}
	level := NewLevel(0, true, []Box{block(100, 200, 0, 20), block(300, 400, 0, 500)})
	out, x := make([]uint32, 0, 10000), 0.0
	allocations := testing.AllocsPerRun(50, func() {
		x += 700
		index.Remove(7)
		index.Set(7, Box{Center: vec(x, 0, 0)})
		out = index.Near(vec(0, 0, 0), 100, out[:0])
		index.Ray(vec(-500, 0, 0), vec(1, 0, 0), 1000, Tip{}, func(id uint32) bool { return float64(id) < x }, nil)
		level.Move(&Walker{Velocity: vec(600, 0, 0)}, person, 1)
	})
	if allocations != 0 || len(out) != 9999 {
		t.Errorf("%v allocations and %d found, want 0 and 9999", allocations, len(out))
	}
}
