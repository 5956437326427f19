package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// linkMap checks a map. The world spawns what is on it by name, so the definition itself is what is staged.
func linkMap(p place, d *def.Map) *def.Map {
	p.in("ground").within(d.Ground, -motion.Farthest, motion.Farthest)
	for i, box := range d.Boxes {
		at := p.in("boxes").entry(i)
		at.in("position").vector(box.Position)
		at.in("size").size(box.Size)
		at.in("yaw").finite(box.Yaw)
		at.in("steps").within(float64(box.Steps), 0, motion.MostSteps)
	}
	for i, point := range d.SpawnPoints {
		at := p.in("spawn_points").entry(i)
		at.vector(point.Position)
		at.finite(point.Yaw)
	}
	for i, placed := range d.Pickups {
		at := p.in("pickups").entry(i)
		find(at.in("pickup"), &p.Pickups, placed.Pickup)
		findOptional(at.in("item"), &p.Items, placed.Item)
		at.in("position").vector(placed.Position)
	}
	for i, e := range d.Entities {
		at := p.in("entities").entry(i)
		find(at.in("pawn"), &p.Pawns, e.Pawn)
		at.in("position").vector(e.Position)
		at.in("tags").tags(e.Tags)
		at.in("base").baseValues(e.Base)
		for _, use := range e.Components {
			at.in("components").componentUse(use)
		}
	}
	return d
}
