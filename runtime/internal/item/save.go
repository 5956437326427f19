package item

import (
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Save writes the bags, the pickups, and those that wait to respawn.
func (s *System) Save(w *saved.Writer) {
	w.Counters.Items, w.Pity = saved.Serial(s.lastStack), maps.Clone(s.counters)
	w.Respawns = saved.Map(s.respawns(), func(r *respawn) saved.Respawn {
		return saved.Respawn{Pickup: r.slot.ID, Drop: saveDrop(r.drop), Timer: *saved.TimerOf(&r.timer)}
	})
	for e, is := range w.EachEntity() {
		is.Bag = s.saveBag(w, s.bags.Get(e))
		is.Pickup = s.savePickup(w, e)
	}
}

// Load is the inverse of Save. The bodies must have been loaded.
func (s *System) Load(r *saved.Reader) {
	s.lastStack = uint64(r.Counters.Items)
	s.counters = loadCounters(r, r.Pity)
	s.waiting = saved.Map(r.Respawns, func(was saved.Respawn) *respawn {
		again := &respawn{system: s, slot: s.Pickups.Slot(was.Pickup), drop: loadDrop(was.Drop)}
		r.Set(s.Timers, &again.timer, again, clock.Wait, &was.Timer)
		return again
	})
	for e, was := range r.EachEntity() {
		if was.Bag != nil {
			s.loadBag(r, s.BagOf(e), was.Bag)
		}
		if was.Pickup != nil {
			s.loadPickup(r, s.Host.Body(e), was.Pickup)
		}
	}
}

func loadCounters(r *saved.Reader, counters map[string]int) loot.Counters {
	for _, tries := range counters {
		r.Require(tries >= 0 && tries < math.MaxInt32, "a pity counter is out of range")
	}
	return maps.Clone(counters)
}

func saveDrop(d def.PickupSpawn) saved.Drop {
	return saved.Drop{Position: saved.VecOf(d.Position), Yaw: d.Yaw, Item: d.Item, Count: int32(d.Count)}
}

func loadDrop(d saved.Drop) def.PickupSpawn {
	return def.PickupSpawn{Position: d.Position.Vec3(), Yaw: d.Yaw, Item: d.Item, Count: int(d.Count)}
}

// saveBag describes a bag, or returns nil if it is nil or as good as new.
func (s *System) saveBag(w *saved.Writer, b *Bag) *saved.Bag {
	if b == nil || len(b.stacks)+b.selected+len(b.counters) == 0 {
		return nil
	}
	return &saved.Bag{Selected: uint8(b.selected), Pity: maps.Clone(b.counters), Stacks: saved.Map(b.stacks, func(it *Instance) saved.Stack {
		stack := saved.Stack{
			Item: *saved.ItemOf(it.handle), Count: uint32(it.count), Rarity: it.rarity, Affixes: it.affixes, Stats: w.Table(it.stats),
			Fragments: w.Table(it.fragments), Quick: uint8(slices.Index(b.quick, it) + 1), Worn: it.worn, Bundle: saved.Serial(it.bundle),
		}
		if it.given != nil {
			stack.Granted = s.Abilities.Digest(&it.given.Worn)
		}
		return stack
	})}
}

// loadBag is the inverse of saveBag.
func (s *System) loadBag(r *saved.Reader, b *Bag, was *saved.Bag) {
	b.selected, b.counters = int(was.Selected), loadCounters(r, was.Pity)
	for _, stack := range was.Stacks {
		it := &Instance{
			slot: s.Items.Slot(stack.Item.ID), handle: r.Item(&stack.Item), count: int(stack.Count), bag: b, rarity: stack.Rarity, affixes: stack.Affixes,
			stats: r.Table(stack.Stats), fragments: r.Table(stack.Fragments), worn: stack.Worn, bundle: uint64(stack.Bundle),
		}
		serial := it.handle.Serial
		r.Require(it.count > 0 && serial > 0 && serial <= s.lastStack && s.instances[serial] == nil, "a stack is malformed")
		s.instances[serial], b.stacks = it, append(b.stacks, it)
		if now := it.slot.Current; now != nil && it.bundle != 0 && s.Abilities.Digest(&now.Worn) == stack.Granted {
			it.given = now
		}
		if stack.Quick > 0 {
			b.quick = append(b.quick, make([]*Instance, max(0, int(stack.Quick)-len(b.quick)))...)
			b.quick[stack.Quick-1] = it
		}
	}
}

// savePickup describes the pickup that an entity is, or returns nil.
func (s *System) savePickup(w *saved.Writer, e def.Entity) *saved.Pickup {
	p := s.lying.Get(e)
	if p == nil {
		return nil
	}
	r, at := p.rules, &p.pose
	return &saved.Pickup{
		Rules: saved.Share(w, &w.Pickups, p.slot, func() saved.PickupRules {
			return saved.PickupRules{ID: r.Def.ID, Radius: r.radius(), Spin: r.spin(), Amplitude: r.Def.BobAmplitude, Rate: r.Def.BobRate, Lifetime: r.Def.Lifetime, Look: w.Table(r.Def.Look)}
		}),
		Drop: saveDrop(p.drop), Dropper: w.Entity(p.dropper), Spin: at.spin, Amplitude: at.amplitude, Rate: at.rate, Lift: at.lift,
		SpunAt: saved.Micros(at.spunAt), BobbedAt: saved.Micros(at.bobbedAt), LandsAt: saved.Micros(at.landsAt), ThrownFrom: saved.VecOf(at.thrownFrom),
		Landing: saved.TimerOf(&p.landing), Decay: saved.TimerOf(&p.decay),
	}
}

// loadPickup is the inverse of savePickup. The pickup has the rules that it had until Refresh.
func (s *System) loadPickup(r *saved.Reader, body *motion.Body, was *saved.Pickup) {
	rules := saved.Find(r, r.Pickups, was.Rules)
	p := &Pickup{
		system: s, slot: s.Pickups.Slot(rules.ID), body: body, bag: s.BagOf(body.Entity), drop: loadDrop(was.Drop), dropper: r.Entity(was.Dropper),
		rules: &PickupRules{Def: &def.Pickup{
			ID: rules.ID, Radius: &rules.Radius, Spin: &rules.Spin, BobAmplitude: rules.Amplitude, BobRate: rules.Rate, Lifetime: rules.Lifetime, Look: r.Table(rules.Look),
		}},
		pose: pose{
			spin: was.Spin, amplitude: was.Amplitude, rate: was.Rate, lift: was.Lift,
			spunAt: int64(was.SpunAt), bobbedAt: int64(was.BobbedAt), landsAt: int64(was.LandsAt), thrownFrom: was.ThrownFrom.Vec3(),
		},
	}
	for _, x := range [...]float64{rules.Radius, rules.Spin, rules.Amplitude, rules.Rate, was.Spin, was.Amplitude, was.Rate, was.Lift} {
		r.Require(math.Abs(x) <= 4*motion.Farthest && rules.Radius >= 0, "a pickup is malformed")
	}
	s.list(p)
	r.Set(s.Timers, &p.landing, p, clock.Execution, was.Landing)
	r.Set(s.Timers, &p.decay, p, clock.Expiry, was.Decay)
}
