package space

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

var person = Gait{Radius: 30, Height: 180, StepHeight: 45, Gravity: 1000}

func stairs() (steps []Box) {
	for i := range 10 {
		steps = append(steps, block(100+25*float64(i), 1000, 0, 30*float64(i+1)))
	}
	return steps
}

func TestOneSecondOfWalking(t *testing.T) {
	wall, east := block(100, 101, 0, 500), vec(600, 0, 0)
	var bricks, panels []Box
	for i := range 20 {
		bricks = append(bricks, block(100, 200, 20*float64(i), 20*float64(i+1)))
		panels = append(panels, Box{vec(110, 100*float64(i), 100), vec(10, 50, 100), 0})
	}
	diagonal := 100 - 40*math.Sqrt2
	for _, c := range []struct {
		name             string
		boxes            []Box
		from, wish, want geom.Vec3
	}{
		{"open ground", nil, vec(0, 0, 0), east, vec(600, 0, 0)},
		{"wall", []Box{wall}, vec(0, 0, 0), east, vec(70, 0, 0)},
		{"wall at great speed", []Box{wall}, vec(0, 0, 0), vec(1e9, 0, 0), vec(70, 0, 0)},
		{"along a wall", []Box{wall}, vec(0, 0, 0), vec(600, 300, 0), vec(70, 300, 0)},
		{"along seams", panels, vec(0, 0, 0), vec(600, 600, 0), vec(70, 600, 0)},
		{
			"along a turned wall", []Box{{vec(100, 0, 0), vec(10, 5000, 500), 45}},
			vec(0, 0, 0), east, vec(300+diagonal/2, diagonal/2-300, 0),
		},
		{"corner", []Box{wall, {vec(0, 110, 0), vec(500, 10, 500), 0}}, vec(0, 0, 0), vec(600, 300, 0), vec(70, 70, 0)},
		{"highest step", []Box{block(100, 900, 0, 45)}, vec(0, 0, 0), east, vec(600, 0, 45)},
		{"too high a step", []Box{block(100, 900, 0, 46)}, vec(0, 0, 0), east, vec(70, 0, 0)},
		{"stacked bricks", bricks, vec(0, 0, 0), east, vec(70, 0, 0)},
		{"low doorway", []Box{block(100, 120, 0, 10), block(100, 120, 195, 300)}, vec(0, 0, 0), east, vec(600, 0, 0)},
		{"too low a doorway", []Box{block(100, 120, 0, 20), block(100, 120, 195, 300)}, vec(0, 0, 0), east, vec(70, 0, 0)},
		{"upstairs", stairs(), vec(0, 0, 0), east, vec(600, 0, 300)},
		{"downstairs", stairs(), vec(400, 0, 300), vec(-400, 0, 0), vec(0, 0, 0)},
		{"off an edge", []Box{block(-100, 10, 0, 200)}, vec(0, 0, 200), east, vec(600, 0, 0)},
		{"onto a box", []Box{block(-100, 100, 99, 100)}, vec(0, 0, 400), vec(0, 0, 0), vec(0, 0, 100)},
		{"out of a wall", []Box{block(100, 200, 0, 500)}, vec(110, 0, 0), vec(0, 0, 0), vec(70, 0, 0)},
		{"out of a floor", []Box{block(-10, 100, 0, 44)}, vec(0, 0, 0), vec(0, 0, 0), vec(0, 0, 44)},
		{"out of a ceiling", []Box{block(-900, 900, 200, 220)}, vec(0, 0, 30), vec(0, 0, 0), vec(0, 0, 0)},
		{"out of the ground", nil, vec(0, 0, -500), vec(0, 0, 0), vec(0, 0, 0)},
	} {
		for _, rate := range []int{10, 30, 144} {
			level, w := NewLevel(0, true, c.boxes), Walker{Position: c.from}
			for range rate {
				w.Velocity.X, w.Velocity.Y = c.wish.X, c.wish.Y
				level.Move(&w, person, 1/float64(rate))
			}
			if w.Position.Sub(c.want).Length() > 0.01 || !w.Grounded {
				t.Errorf("%s at %d Hz: got %+v, want to stand at %v", c.name, rate, w, c.want)
			}
		}
	}
}

func TestJumpHeight(t *testing.T) {
	for want, level := range map[float64]*Level{
		125: NewLevel(0, true, nil),
		20:  NewLevel(0, true, []Box{block(-100, 100, 200, 201)}),
	} {
		for _, rate := range []int{10, 30, 144} {
			w, peak := Walker{Velocity: vec(0, 0, 500)}, 0.0
			for range rate {
				level.Move(&w, person, 1/float64(rate))
				peak = max(peak, w.Position.Z)
			}
			if math.Abs(peak-want) > 1e-9 || w != (Walker{Grounded: true}) {
				t.Errorf("at %d Hz: peaked at %v and ended as %+v, want %v and rest", rate, peak, w, want)
			}
		}
	}
}

func TestFallsForeverWithoutGround(t *testing.T) {
	var w Walker
	NewLevel(0, false, nil).Move(&w, person, 2)
	if want := (Walker{Position: vec(0, 0, -2000), Velocity: vec(0, 0, -2000)}); w != want {
		t.Errorf("got %+v, want %+v", w, want)
	}
}

func TestStopsAtTheEndOfTheNumbers(t *testing.T) {
	w := Walker{Position: vec(1e308, 0, 0), Velocity: vec(1e308, 0, 0)}
	NewLevel(0, true, stairs()).Move(&w, person, 1)
	if want := (Walker{Position: vec(1e308, 0, 0)}); w != want {
		t.Errorf("got %+v, want %+v", w, want)
	}
}

func TestWalkerStaysOutOfBoxesAndComesToRest(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		// Four thin walls pen the walker in. Clutter keeps clear of them, so no push crosses one.
		var boxes []Box
		for side := range 4 {
			yaw := 90 * float64(side)
			boxes = append(boxes, Box{geom.Direction(yaw, 0).Scale(900), vec(0.5, 1000, 1e5), yaw})
		}
		for range rapid.IntRange(0, 30).Draw(t, "boxes") {
			b := drawBox(t, 500, 150)
			b.Center.Z -= 80
			boxes = append(boxes, b)
		}
		level, w := NewLevel(0, true, boxes), Walker{Position: drawPoint(t, 400)}
		for range 20 {
			wish := geom.Direction(drawYaw(t), 0).Scale(rapid.SampledFrom([]float64{600, 600, 3000, 1e6}).Draw(t, "speed"))
			if w.Grounded && rapid.Bool().Draw(t, "jump") {
				w.Velocity.Z = 600
			}
			for range 10 {
				w.Velocity.X, w.Velocity.Y = wish.X, wish.Y
				level.Move(&w, person, 1.0/30)
				checkClear(t, boxes, w.Position)
			}
		}
		w.Velocity = geom.Vec3{}
		level.Move(&w, person, 10)
		rested := w
		level.Move(&w, person, 1.0/30)
		if w != rested || !w.Grounded {
			t.Fatalf("%+v became %+v", rested, w)
		}
	})
}

func checkClear(t *rapid.T, boxes []Box, feet geom.Vec3) {
	if feet.Z < 0 || max(math.Abs(feet.X), math.Abs(feet.Y)) > 900 {
		t.Fatalf("escaped to %v", feet)
	}
	for _, b := range boxes {
		apart := math.Abs(feet.Z+person.Height/2-b.Center.Z) > b.Half.Z+person.Height/2-0.001
		if !apart && b.Distance(vec(feet.X, feet.Y, b.Center.Z)) < person.Radius-0.001 {
			t.Fatalf("%v is inside %+v", feet, b)
		}
	}
}
