package item

import (
	"cmp"
	"maps"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Load is the inverse of Save. The bodies must have been loaded.
func (s *System) Load(r *saved.Reader) {
	s.lastStack = uint64(r.Counters.Items)
	s.counters = loadCounters(r, r.Pity)
	s.respawns = saved.Map(r.Respawns, func(was saved.Respawn) *respawn { return s.loadRespawn(r, was) })
	for e, was := range r.EachEntity() {
		if was.Bag != nil {
			s.loadBag(r, s.BagOf(e), was.Bag)
		}
		if was.Pickup != nil {
			s.loadPickup(r, s.host.Body(e), was.Pickup)
		}
	}
}

func loadCounters(r *saved.Reader, counters map[string]int) loot.Counters {
	for _, tries := range counters {
		r.Require(tries >= 0 && tries < math.MaxInt32, "a pity counter is out of range")
	}
	return maps.Clone(counters)
}

func (s *System) loadRespawn(r *saved.Reader, was saved.Respawn) *respawn {
	pending := &respawn{system: s, slot: s.tables.Pickups.Slot(was.Pickup), spawn: loadSpawn(was.Drop)}
	r.Set(s.Timers, &pending.timer, pending, clock.Wait, &was.Timer)
	return pending
}

func loadSpawn(was saved.Drop) def.PickupSpawn {
	spawn := def.PickupSpawn{Position: was.Position.Vec3(), Yaw: was.Yaw, Item: was.Item, Count: int(was.Count)}
	if o := was.Options; o != nil {
		spawn.Options = &def.ItemOptions{Level: o.Level, Rarity: o.Rarity, Stats: o.Stats}
		if !o.RollsAffixes {
			spawn.Options.Affixes = append([]string{}, o.Affixes...)
		}
	}
	return spawn
}

func (s *System) loadBag(r *saved.Reader, b *Bag, was *saved.Bag) {
	b.selected = int(was.Selected)
	b.counters = loadCounters(r, was.Pity)
	for i := range was.Stacks {
		s.loadStack(r, b, &was.Stacks[i])
	}
}

// loadStack adds a stack to a bag. If its item now grants something else, grantedBy stays nil, so RefreshEntity grants again.
func (s *System) loadStack(r *saved.Reader, b *Bag, was *saved.Stack) {
	it := &stack{
		slot:       s.tables.Items.Slot(was.Item.ID),
		handle:     r.Item(&was.Item),
		count:      int(was.Count),
		level:      cmp.Or(was.Level, 1),
		name:       was.Name,
		addedStats: was.AddedStats,
		wornIn:     was.WornIn,
		rarity:     was.Rarity,
		affixes:    was.Affixes,
		stats:      r.Table(was.Stats),
		fragments:  r.Table(was.Fragments),
		worn:       was.Worn,
		bundle:     uint64(was.Bundle),
	}
	serial := it.handle.Serial
	r.Require(it.count > 0 && serial > 0 && serial <= s.lastStack && s.stacks[serial] == nil, "a stack is malformed")
	r.Require(checkLevel(it.level) == nil, "a stack's level is out of range")
	r.Require(areStats(it.stats), "a stack's stats are malformed")
	s.stacks[serial] = it
	b.add(it)

	if now := it.slot.Current; now != nil && it.bundle != 0 {
		if own := s.ownEffects(it); s.abilities.Digest(wornWith(now, own)) == was.Granted {
			it.grantedBy = now
			it.ownEffects = own
		}
	}
	if was.Quick > 0 {
		b.growQuickBar(int(was.Quick))
		b.quick[was.Quick-1] = it
	}
}

// loadPickup makes an entity a pickup. That has a stand-in for its old definition until Refresh, which also makes it available.
func (s *System) loadPickup(r *saved.Reader, body *motion.Body, was *saved.Pickup) {
	outline := saved.Find(r, r.Pickups, was.Rules)
	p := &Pickup{
		system:  s,
		slot:    s.tables.Pickups.Slot(outline.ID),
		body:    body,
		bag:     s.BagOf(body.Entity),
		spawn:   loadSpawn(was.Drop),
		dropper: r.Entity(was.Dropper),
		rules:   standInPickup(r, outline),
		pose:    loadPose(was),
	}
	numbers := [...]float64{outline.Radius, outline.Spin, outline.Amplitude, outline.Rate, was.Spin, was.Amplitude, was.Rate, was.Lift}
	for _, x := range numbers {
		r.Require(math.Abs(x) <= 4*motion.Farthest && outline.Radius >= 0, "a pickup is malformed")
	}

	s.addPickup(p)
	r.Set(s.Timers, &p.landing, p, clock.Execution, was.Landing)
	r.Set(s.Timers, &p.expiry, p, clock.Expiry, was.Decay)
}

func standInPickup(r *saved.Reader, outline saved.PickupRules) *PickupRules {
	return &PickupRules{Def: &def.Pickup{
		ID:           outline.ID,
		Radius:       &outline.Radius,
		Spin:         &outline.Spin,
		BobAmplitude: outline.Amplitude,
		BobRate:      outline.Rate,
		Lifetime:     outline.Lifetime,
		Look:         r.Table(outline.Look),
	}}
}

func loadPose(was *saved.Pickup) pose {
	return pose{
		spin:       was.Spin,
		spunAt:     int64(was.SpunAt),
		amplitude:  was.Amplitude,
		rate:       was.Rate,
		lift:       was.Lift,
		bobbedAt:   int64(was.BobbedAt),
		thrownFrom: was.ThrownFrom.Vec3(),
		landsAt:    int64(was.LandsAt),
	}
}
