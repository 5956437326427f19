package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Level is what characters walk on and bump into: a ground, and boxes.
type Level struct {
	// Watcher, if set, hears of each box that comes or goes.
	Watcher func(b Box, isAdded bool)

	// ground is its height, or -Inf if there is none.
	ground float64
	boxes  Index
}

// NewLevel returns a level of boxes and, if hasGround, an endless floor at the height ground.
func NewLevel(ground float64, hasGround bool, boxes []Box) *Level {
	l := &Level{ground: math.Inf(-1)}
	if hasGround {
		l.ground = ground
	}
	for id, b := range boxes {
		l.boxes.Set(uint32(id), b)
	}
	return l
}

// Set adds or changes a box. Those that the level was made with have the IDs from 0 up.
func (l *Level) Set(id uint32, b Box) {
	l.Remove(id)
	l.boxes.Set(id, b)
	if l.Watcher != nil {
		l.Watcher(b, true)
	}
}

// Remove removes a box.
func (l *Level) Remove(id uint32) {
	if int(id) >= len(l.boxes.items) || !l.boxes.items[id].present {
		return
	}
	gone := l.boxes.items[id].Box
	l.boxes.Remove(id)
	if l.Watcher != nil {
		l.Watcher(gone, false)
	}
}

// Ray returns the nearest hit on a box or the ground. The tip is that of [Index.Ray], and
// everything below the ground counts as inside it.
func (l *Level) Ray(origin, unitDirection geom.Vec3, reach float64, tip Tip) (distance float64, normal geom.Vec3, ok bool) {
	hit, ok := l.boxes.Ray(origin, unitDirection, reach, tip, nil, nil)
	toGround, meetsGround := l.rayToGround(origin, unitDirection, tip)
	if meetsGround && toGround <= reach && (!ok || toGround < hit.Distance) {
		return toGround, geom.Vec3{Z: 1}, true
	}
	return hit.Distance, hit.Normal, ok
}

// RayToBoxes is [Index.Ray] for the level's boxes alone.
func (l *Level) RayToBoxes(origin, unitDirection geom.Vec3, reach float64, tip Tip,
	accept func(id uint32) bool, before func(a, b uint32) bool,
) (Hit, bool) {
	return l.boxes.Ray(origin, unitDirection, reach, tip, accept, before)
}

// rayToGround returns where a ray meets the ground, raised by the radius, and whether it does.
func (l *Level) rayToGround(origin, direction geom.Vec3, tip Tip) (float64, bool) {
	height := origin.Z - (l.ground + max(tip.Radius, 0))
	if height < 0 && tip.Round {
		return 0, origin.Z >= l.ground && direction.Z < 0
	}
	if height < 0 {
		return 0, tip.Radius > 0
	}
	distance := math.Abs(height / direction.Z)
	return distance, direction.Z < 0 && geom.IsFinite(distance)
}
