package item

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Pickup is an entity that lies in the world until a pawn takes it. Its body is at its resting place, and
// its bag holds its items.
type Pickup struct {
	system *System
	slot   *PickupSlot
	rules  *PickupRules
	body   *motion.Body
	bag    *Bag
	drop   def.PickupSpawn
	pose   pose
	// dropper is the pawn that it fell from, which cannot take it until it has been out of reach.
	dropper        def.Entity
	landing, decay clock.Timer
	restless       bool
}

func (r *PickupRules) radius() float64 {
	const defaultRadius = 50
	return *cmp.Or(r.Def.Radius, new(float64(defaultRadius)))
}

// Pickup returns the pickup that an entity is, or nil.
func (s *System) Pickup(e def.Entity) *Pickup { return s.lying.Get(e) }

// ID returns the ID of its definition.
func (p *Pickup) ID() string { return p.slot.ID }

// Look returns that of its definition.
func (p *Pickup) Look() *plain.Table { return p.rules.Def.Look }

// Spawn makes a pickup at rest.
func (s *System) Spawn(slot *PickupSlot, drop def.PickupSpawn) (def.Entity, error) {
	return s.spawn(slot, drop, nil)
}

// spawn throws the pickup from a body, if one is given.
func (s *System) spawn(slot *PickupSlot, drop def.PickupSpawn, from *motion.Body) (e def.Entity, err error) {
	r := slot.Current
	gives, count := r.Item, cmp.Or(drop.Count, r.Def.Count, 1)
	if drop.Item != "" {
		gives, err = s.Items.Find(drop.Item)
	}
	if gives == nil && r.Effect == nil && err == nil {
		err = &def.Fault{Message: slot.ID + " has neither an effect nor an item", Hint: "give it one, or name an item as you spawn it"}
	}
	if gives != nil && err == nil {
		err = checkCount(gives, count)
	}
	if err != nil {
		return 0, err
	}

	var stacks []*Instance
	if gives != nil {
		stacks = s.make(gives, count)
	}
	if e, err = s.carry(slot, drop, from, stacks); err != nil {
		s.discard(stacks...)
	}
	return e, err
}

// carry makes a pickup of some stacks that are not worn. After an error they are where they were.
func (s *System) carry(slot *PickupSlot, drop def.PickupSpawn, from *motion.Body, stacks []*Instance) (e def.Entity, err error) {
	r := slot.Current
	_, name, _ := strings.Cut(slot.ID, ":")
	if len(stacks) > 0 {
		_, name, _ = strings.Cut(stacks[0].slot.ID, ":")
		if known := stacks[0].slot.Current; known != nil {
			name = cmp.Or(known.Def.Name, name)
		}
	}
	err = s.Host.CreatePickup(r, name, func(body *motion.Body) {
		p := &Pickup{system: s, slot: slot, rules: r, body: body, bag: s.BagOf(body.Entity), drop: drop}
		for _, it := range stacks {
			if it.bag != nil {
				it.pull()
			}
			it.bag, p.bag.stacks = p.bag, append(p.bag.stacks, it)
		}
		e = body.Entity
		s.lay(p, from)
	})
	return e, err
}

func (s *System) list(p *Pickup) {
	s.lying.Put(p.body.Entity, p)
	s.Scene.Watching = true
}

func (s *System) lay(p *Pickup, from *motion.Body) {
	s.list(p)
	p.body.Position, p.body.Yaw = p.drop.Position, p.drop.Yaw
	p.pose = pose{spin: p.rules.spin(), amplitude: p.rules.Def.BobAmplitude, rate: p.rules.Def.BobRate, spunAt: s.now(), bobbedAt: s.now()}
	p.scheduleDecay(s.now())
	if from == nil {
		s.settle(p)
		return
	}
	p.dropper, p.pose.thrownFrom = from.Entity, from.Box().Center
	p.pose.landsAt, p.pose.bobbedAt = s.now()+flightTime, s.now()+flightTime
	s.Timers.Set(&p.landing, p, clock.Execution, p.pose.landsAt)
}

func (p *Pickup) scheduleDecay(born int64) {
	if timers := p.system.Timers; p.rules.Def.Lifetime > 0 {
		timers.Set(&p.decay, p, clock.Expiry, born+clock.Micros(p.rules.Def.Lifetime))
	} else {
		timers.Stop(&p.decay)
	}
}

// Fire lands the pickup, or ends its lifetime.
func (p *Pickup) Fire(kind clock.Kind) {
	if kind == clock.Execution {
		p.system.settle(p)
	} else {
		p.system.Host.Destroy(p.body.Entity)
	}
}

func (s *System) lift(p *Pickup) {
	s.Timers.Stop(&p.landing)
	s.Timers.Stop(&p.decay)
	s.reach.Remove(p.body.Slot)
	s.lying.Delete(p.body.Entity)
	s.Scene.Watching = s.lying.Len() > 0
}

// respawn is a pickup that was taken and will return.
type respawn struct {
	system *System
	slot   *PickupSlot
	drop   def.PickupSpawn
	timer  clock.Timer
	done   bool
}

// respawns clears away those that are done, and returns the rest, oldest first.
func (s *System) respawns() []*respawn {
	s.waiting, s.returned = slices.DeleteFunc(s.waiting, func(r *respawn) bool { return r.done }), 0
	return s.waiting
}

// Fire spawns the pickup again.
func (r *respawn) Fire(clock.Kind) {
	s := r.system
	if r.done, s.returned = true, s.returned+1; 2*s.returned > len(s.waiting) {
		s.respawns()
	}
	_, err := s.Spawn(r.slot, r.drop)
	s.Journal.Report(&r.slot.Current.At, "respawn", err)
}

// refreshPickups brings the pickups in line with their current definitions. One whose definition is gone
// lies dormant, and one that was waiting to respawn does not.
func (s *System) refreshPickups() {
	s.waiting = slices.DeleteFunc(s.respawns(), func(r *respawn) bool {
		_, err := s.Items.Find(r.drop.Item)
		gone := r.slot.Current == nil || r.drop.Item != "" && err != nil
		if gone {
			s.Timers.Stop(&r.timer)
		}
		return gone
	})
	for _, p := range s.lying.OldestFirst(nil) {
		old, fresh := p.rules, cmp.Or(p.slot.Current, p.rules)
		if p.rules = fresh; p.pose.spin == old.spin() && fresh.spin() != old.spin() {
			p.Spin(fresh.spin())
		}
		if p.pose.amplitude == old.Def.BobAmplitude && p.pose.rate == old.Def.BobRate {
			p.pose.amplitude, p.pose.rate = fresh.Def.BobAmplitude, fresh.Def.BobRate
		}
		if fresh.Def.Lifetime != old.Def.Lifetime {
			p.scheduleDecay(p.body.Born)
		}
		if !p.landing.IsSet() {
			s.settle(p)
		}
	}
}

// Hash adds the lasting state that is in no entity's bag.
func (s *System) Hash(d *digest.Digest) {
	for _, p := range s.lying.OldestFirst(nil) {
		position, yaw := p.Pose()
		d.Value(position)
		d.Float(yaw, p.pose.spin, p.pose.amplitude, p.pose.rate)
		d.Int(p.body.Born, int64(p.dropper.ID()))
	}
	for _, r := range s.respawns() {
		d.String(r.slot.ID, r.drop.Item)
		d.Value(r.drop.Position)
		d.Int(r.timer.Deadline)
	}
	hashCounters(d, s.counters)
}
