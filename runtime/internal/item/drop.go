package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// Drop throws a whole stack on the ground, as a pickup that its dropper cannot take until it has stepped away.
// The refusal is "missing" or "dormant".
func (s *System) Drop(b *Bag, h def.ItemHandle, as *PickupSlot) (def.Entity, string, error) {
	it := b.find(h, func(it *Instance) bool { return !it.worn })
	if it != nil && it.slot.Current == nil {
		return 0, "dormant", nil
	}
	if it == nil || !s.loosen(b, it) {
		return 0, "missing", nil
	}
	const distance = 150
	from := s.Host.Body(b.Owner.Entity)
	pickup, err := s.throw(it, as, s.landing(from, geom.Direction(from.Yaw, 0), distance, nil))
	return pickup, "", err
}

// DropAll throws each of a bag's stacks on the ground around its owner, dormant ones too, and returns the pickups.
func (s *System) DropAll(b *Bag, as *PickupSlot) (pickups []def.Entity, err error) {
	const distance, turn = 50, 360
	stacks := slices.Clone(b.stacks)
	for i, it := range stacks {
		if !s.loosen(b, it) {
			continue
		}
		way := geom.Direction(float64(turn*i/len(stacks)), 0)
		// The owner may be part of a collapse, and the rest of that is about to go.
		pickup, err := s.throw(it, as, s.landing(s.Host.Body(b.Owner.Entity), way, distance, s.Host.Falling))
		if err != nil {
			return pickups, err
		}
		pickups = append(pickups, pickup)
	}
	return pickups, nil
}

// loosen takes a stack off if it is worn, and reports whether the scripts that this ran have left it in the bag.
func (s *System) loosen(b *Bag, it *Instance) bool {
	if it.bag == b {
		s.takeOff(it)
	}
	return it.bag == b && it.count > 0 && !it.worn
}

// throw makes a pickup of a stack, which flies from its holder to a place.
func (s *System) throw(it *Instance, as *PickupSlot, to geom.Vec3) (def.Entity, error) {
	from, count := *s.Host.Body(it.bag.Owner.Entity), it.count
	pickup, err := s.carry(as, def.PickupSpawn{Position: to}, &from, []*Instance{it})
	if err == nil {
		s.tell(from.Entity, it.slot.ID, "taken", count)
	}
	return pickup, err
}

const farthestFlight = 100_000

// landing returns where something comes to rest that is thrown some way from a body. If ignore is given, it passes
// through the structures that meet that test.
func (s *System) landing(from *motion.Body, way geom.Vec3, reach float64, ignore func(def.Entity) bool) geom.Vec3 {
	const offWall = 20
	start := from.Box().Center
	structures := func(b *motion.Body) bool {
		return b.Centered && b.Entity != from.Entity && (ignore == nil || !ignore(b.Entity))
	}
	if wall, ok := s.Scene.Trace(start, way, reach+offWall, 0, structures); ok {
		reach = max(0, wall.Distance-offWall)
	}
	rest := start.Add(way.Scale(reach))
	if ground, ok := s.Scene.Trace(rest, geom.Vec3{Z: -1}, farthestFlight, 0, structures); ok {
		return ground.Position
	}
	return rest
}
