package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

const (
	fullTurn = 360 // degrees
	// farthestFlight bounds how far a pickup is scattered, and how far it falls.
	farthestFlight = 100_000
)

// Drop throws a whole stack on the ground, as a pickup that its dropper cannot take until it has stepped away. It prefers a
// stack that is not worn. The refusal is "missing" or "dormant".
func (s *System) Drop(b *Bag, h def.ItemHandle, as *PickupSlot) (pickup def.Entity, refusal string, err error) {
	it := b.find(h, func(it *stack) bool { return !it.worn })
	if it == nil {
		return 0, "missing", nil
	}
	if it.isDormant() {
		return 0, "dormant", nil
	}
	droppable := s.takeOffToDrop(b, it)
	if !droppable {
		return 0, "missing", nil
	}

	pickup, err = s.throw(as, s.placeAhead(b), whole(it))
	return pickup, "", err
}

// DropSome is Drop for so many of an item. For a name, they may come from several stacks.
func (s *System) DropSome(b *Bag, h def.ItemHandle, count int, as *PickupSlot) (pickup def.Entity, refusal string, err error) {
	if err := checkPortion(count); err != nil {
		return 0, "", err
	}
	s.Work.Add(work.Scan(len(b.stacks)))
	portions := b.gather(h, count)
	if portions == nil {
		return 0, "missing", nil
	}
	if portions[0].of.isDormant() {
		return 0, "dormant", nil
	}
	for _, p := range portions {
		s.takeOffToLeave(b, p)
	}
	// The scripts that heard of one stack may have changed any other.
	if slices.ContainsFunc(portions, func(p portion) bool { return !p.canLeave(b) }) {
		return 0, "missing", nil
	}
	pickup, err = s.throw(as, s.placeAhead(b), portions...)
	return pickup, "", err
}

// gather returns so many of an item, or nil if the bag has fewer. They are of one stack that is not worn, if any such has
// enough. Otherwise the oldest go first, and those that are worn last.
func (b *Bag) gather(h def.ItemHandle, count int) (portions []portion) {
	if b.Count(h) < count {
		return nil
	}
	hasEnough := func(it *stack) bool { return !it.worn && it.count >= count }
	if it := b.find(h, hasEnough); hasEnough(it) {
		return []portion{{of: it, count: count}}
	}
	for _, worn := range [...]bool{false, true} {
		for _, it := range b.stacks {
			if taken := min(count, it.count); taken > 0 && it.worn == worn && it.matches(h) {
				portions = append(portions, portion{of: it, count: taken})
				count -= taken
			}
		}
	}
	return portions
}

// placeAhead returns where something lands that the owner of a bag drops.
func (s *System) placeAhead(b *Bag) geom.Vec3 {
	const distance = 150
	from := s.host.Body(b.Owner.Entity)
	return s.landingPlace(from, geom.Direction(from.Yaw, 0), distance, nil)
}

// DropAll throws each of a bag's stacks on the ground around its owner, dormant ones too, and returns the pickups.
func (s *System) DropAll(b *Bag, as *PickupSlot) (pickups []def.Entity, err error) {
	const distance = 50
	stacks := slices.Clone(b.stacks)
	for i, it := range stacks {
		droppable := s.takeOffToDrop(b, it)
		if !droppable {
			continue
		}

		direction := geom.Direction(float64(fullTurn*i/len(stacks)), 0)
		// The owner may be part of a collapse, and the rest of that is about to go.
		to := s.landingPlace(s.host.Body(b.Owner.Entity), direction, distance, s.host.Falling)
		pickup, err := s.throw(as, to, whole(it))
		if err != nil {
			return pickups, err
		}
		pickups = append(pickups, pickup)
	}
	return pickups, nil
}

// takeOffToDrop takes a stack off if it is worn, and reports whether scripts have left it in the bag and off.
func (s *System) takeOffToDrop(b *Bag, it *stack) bool {
	if it.bag == b {
		s.takeOff(it)
	}
	return it.bag == b && it.count > 0 && !it.worn
}

// throw makes a pickup of some portions of one item, which flies from their holder to a place.
func (s *System) throw(as *PickupSlot, to geom.Vec3, portions ...portion) (def.Entity, error) {
	// This is a copy, since the scripts that meet the new pickup may destroy the holder.
	first := portions[0].of
	from := *s.host.Body(first.bag.Owner.Entity)
	pickup, err := s.createPickup(as, def.PickupSpawn{Position: to}, &from, portions)
	if err != nil {
		return 0, err
	}
	count := 0
	for _, p := range portions {
		count += p.count
	}
	s.journalItem(from.Entity, first.slot.ID, "taken", count)
	return pickup, nil
}

// landingPlace returns where something comes to rest that is thrown level from a body. It stops short of a wall, and then
// falls. If ignore is given, it passes through the structures that meet that test.
func (s *System) landingPlace(from *motion.Body, direction geom.Vec3, distance float64, ignore func(def.Entity) bool) geom.Vec3 {
	const gapToWall = 20
	blocks := func(b *motion.Body) bool {
		return b.Centered && b.Entity != from.Entity && (ignore == nil || !ignore(b.Entity))
	}
	start := from.Box().Center
	if wall, ok := s.scene.Trace(start, direction, distance+gapToWall, 0, blocks); ok {
		distance = max(0, wall.Distance-gapToWall)
	}

	end := start.Add(direction.Scale(distance))
	if ground, ok := s.scene.Trace(end, geom.Vec3{Z: -1}, farthestFlight, 0, blocks); ok {
		return ground.Position
	}
	return end
}
