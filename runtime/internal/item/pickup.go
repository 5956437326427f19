package item

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Pickup is an entity that lies in the world until a pawn takes it. Its body is at its resting place, even while it flies
// or bobs, and its bag holds its items.
type Pickup struct {
	system *System
	slot   *PickupSlot
	// rules is its last definition. While the slot is empty the pickup is dormant, and no one can take it.
	rules *PickupRules
	body  *motion.Body
	bag   *Bag
	// spawn is how it was spawned, for its respawn.
	spawn def.PickupSpawn
	pose  pose
	// dropper is the entity that threw it, which cannot take it until it has been out of reach.
	dropper def.Entity
	// landing is set while it flies, and expiry if it has a lifetime.
	landing, expiry clock.Timer
	// queued is set while it is in System.toOffer.
	queued bool
}

// Pickup returns the pickup that an entity is, or nil.
func (s *System) Pickup(e def.Entity) *Pickup { return s.pickups.Get(e) }

// ID returns the ID of its definition.
func (p *Pickup) ID() string { return p.slot.ID }

// Look returns that of its definition.
func (p *Pickup) Look() *plain.Table { return p.rules.Def.Look }

// Spawn makes a pickup at rest, with new items.
func (s *System) Spawn(slot *PickupSlot, spawn def.PickupSpawn) (def.Entity, error) {
	return s.spawnFrom(slot, spawn, nil)
}

// spawnFrom is Spawn for a pickup that is thrown from a body, unless that is nil.
func (s *System) spawnFrom(slot *PickupSlot, spawn def.PickupSpawn, from *motion.Body) (def.Entity, error) {
	spawn.Options = copyOptions(spawn.Options)
	stacks, err := s.createContents(slot, spawn)
	if err != nil {
		return 0, err
	}
	if stacks == nil {
		spawn.Options = nil
	}
	e, err := s.createPickup(slot, spawn, from, saved.Map(stacks, whole))
	if err != nil {
		s.discard(stacks...)
	}
	return e, err
}

// createContents makes the stacks of a new pickup. One that gives only an effect has none.
func (s *System) createContents(slot *PickupSlot, spawn def.PickupSpawn) (stacks []*stack, err error) {
	r := slot.Current
	item := r.Item
	if spawn.Item != "" {
		item, err = s.tables.Items.Find(spawn.Item)
		if err != nil {
			return nil, err
		}
	}
	if item == nil && r.Effect == nil {
		return nil, &def.Fault{
			Message: slot.ID + " has neither an effect nor an item",
			Hint:    "give it one, or name an item as you spawn it",
		}
	}
	if item == nil {
		return nil, nil
	}

	count := cmp.Or(spawn.Count, r.Def.Count, 1)
	err = cmp.Or(checkCount(item, count), CheckOptions(item.Current.Def, spawn.Options))
	if err != nil {
		return nil, err
	}
	return s.createStacks(item, count, spawn.Options), nil
}

// createPickup makes a pickup of some portions that can leave their bags. It is thrown from a body, unless that is nil. After an
// error they are where they were.
func (s *System) createPickup(slot *PickupSlot, spawn def.PickupSpawn, from *motion.Body, portions []portion) (def.Entity, error) {
	r := slot.Current
	var e def.Entity
	err := s.host.CreatePickup(r, pickupName(slot, portions), func(body *motion.Body) {
		e = body.Entity
		p := &Pickup{system: s, slot: slot, rules: r, body: body, bag: s.BagOf(e), spawn: spawn}
		for _, part := range portions {
			p.bag.add(s.detach(part))
		}
		s.addPickup(p)
		p.start(from)
	})
	return e, err
}

// pickupName returns the name for a pickup's entity: that of its first item, or else an ID without its feature.
func pickupName(slot *PickupSlot, portions []portion) string {
	id := slot.ID
	if len(portions) > 0 {
		first := portions[0].of
		if first.name != "" {
			return first.name
		}
		item := first.slot
		if item.Current != nil && item.Current.Def.Name != "" {
			return item.Current.Def.Name
		}
		id = item.ID
	}
	return names.Bare(id)
}

// addPickup lists a pickup. The scene notes which bodies move only while there is one.
func (s *System) addPickup(p *Pickup) {
	s.pickups.Put(p.body.Entity, p)
	s.scene.TracksMoves = true
}

// removePickup undoes addPickup, for an entity that is being destroyed.
func (s *System) removePickup(p *Pickup) {
	s.Timers.Stop(&p.landing)
	s.Timers.Stop(&p.expiry)
	s.reach.Remove(p.body.Slot)
	s.pickups.Delete(p.body.Entity)
	s.scene.TracksMoves = s.pickups.Len() > 0
}

// start gives a new pickup its pose and its timers. It flies from a body, or for nil is at rest already.
func (p *Pickup) start(from *motion.Body) {
	s := p.system
	now := s.now()
	p.body.Position = p.spawn.Position
	p.body.Yaw = p.spawn.Yaw
	p.pose = pose{spin: p.rules.spin(), amplitude: p.rules.Def.BobAmplitude, rate: p.rules.Def.BobRate, spunAt: now, bobbedAt: now}
	p.scheduleExpiry(now)
	if from == nil {
		s.makeAvailable(p)
		return
	}

	p.dropper = from.Entity
	p.pose.thrownFrom = from.Box().Center
	p.pose.landsAt = now + flightTime
	p.pose.bobbedAt = p.pose.landsAt
	s.Timers.Set(&p.landing, p, clock.Execution, p.pose.landsAt)
}

// scheduleExpiry sets the end of the pickup's lifetime, counted from when it was spawned, or stops the timer if it has none.
func (p *Pickup) scheduleExpiry(born int64) {
	timers := p.system.Timers
	if lifetime := p.rules.Def.Lifetime; lifetime > 0 {
		timers.Set(&p.expiry, p, clock.Expiry, born+clock.Micros(lifetime))
	} else {
		timers.Stop(&p.expiry)
	}
}

// Fire lands the pickup, or ends its lifetime.
func (p *Pickup) Fire(kind clock.Kind) {
	if kind == clock.Execution {
		p.system.makeAvailable(p)
	} else {
		p.system.host.Destroy(p.body.Entity)
	}
}

// refresh moves the pickup to its current definition, if it has one. A spin or bob that a script has set stays.
func (p *Pickup) refresh() {
	old := p.rules
	fresh := cmp.Or(p.slot.Current, old)
	p.rules = fresh

	if p.pose.spin == old.spin() && fresh.spin() != old.spin() {
		p.Spin(fresh.spin())
	}
	if p.pose.amplitude == old.Def.BobAmplitude && p.pose.rate == old.Def.BobRate {
		p.pose.amplitude = fresh.Def.BobAmplitude
		p.pose.rate = fresh.Def.BobRate
	}
	if fresh.Def.Lifetime != old.Def.Lifetime {
		p.scheduleExpiry(p.body.Born)
	}
	if !p.landing.IsSet() {
		p.system.makeAvailable(p) // its radius, or who may take it, may have changed
	}
}
