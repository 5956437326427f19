package item

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save writes the bags, the pickups, and those that wait to respawn.
func (s *System) Save(w *saved.Writer) {
	w.Counters.Items = saved.Serial(s.lastStack)
	w.Pity = maps.Clone(s.counters)
	w.Respawns = saved.Map(s.pendingRespawns(), saveRespawn)
	for e, is := range w.EachEntity() {
		if s.bags.Has(e) || s.pickups.Has(e) {
			is.Bag = s.saveBag(w, s.bags.Get(e))
			is.Pickup = savePickup(w, s.pickups.Get(e))
		}
	}
}

func saveRespawn(r *respawn) saved.Respawn {
	return saved.Respawn{Pickup: r.slot.ID, Drop: saveSpawn(r.spawn), Timer: *saved.TimerOf(&r.timer)}
}

func saveSpawn(spawn def.PickupSpawn) saved.Drop {
	is := saved.Drop{Position: saved.VecOf(spawn.Position), Yaw: spawn.Yaw, Item: spawn.Item, Count: int32(spawn.Count)}
	if o := spawn.Options; o != nil {
		is.Options = &saved.ItemOptions{
			Level:        o.Level,
			Rarity:       o.Rarity,
			Affixes:      o.Affixes,
			RollsAffixes: o.Affixes == nil,
			Stats:        o.Stats,
		}
	}
	return is
}

// saveBag describes a bag, or returns nil if it is nil or as good as new.
func (s *System) saveBag(w *saved.Writer, b *Bag) *saved.Bag {
	if b == nil || len(b.stacks) == 0 && b.selected == 0 && len(b.counters) == 0 {
		return nil
	}
	return &saved.Bag{
		Selected: uint8(b.selected),
		Pity:     maps.Clone(b.counters),
		Stacks:   saved.Map(b.stacks, func(it *stack) saved.Stack { return s.saveStack(w, b, it) }),
	}
}

// saveStack describes a stack. Of what it has granted it keeps a digest, by which a load tells whether to grant again.
func (s *System) saveStack(w *saved.Writer, b *Bag, it *stack) saved.Stack {
	is := saved.Stack{
		Item:       *saved.ItemOf(it.handle),
		Count:      uint32(it.count),
		Name:       it.name,
		AddedStats: it.addedStats,
		WornIn:     it.wornIn,
		Rarity:     it.rarity,
		Affixes:    it.affixes,
		Stats:      w.Table(it.stats),
		Fragments:  w.Table(it.fragments),
		Quick:      uint8(slices.Index(b.quick, it) + 1),
		Worn:       it.worn,
		Bundle:     saved.Serial(it.bundle),
	}
	if it.level != 1 {
		is.Level = it.level
	}
	if it.grantedBy != nil {
		is.Granted = s.abilities.Digest(wornWith(it.grantedBy, it.ownEffects))
	}
	return is
}

// savePickup describes a pickup, or returns nil for nil.
func savePickup(w *saved.Writer, p *Pickup) *saved.Pickup {
	if p == nil {
		return nil
	}
	return &saved.Pickup{
		Rules:      saved.Share(w, &w.Pickups, p.slot, func() saved.PickupRules { return outlinePickup(w, p.rules) }),
		Drop:       saveSpawn(p.spawn),
		Dropper:    w.Entity(p.dropper),
		Spin:       p.pose.spin,
		Amplitude:  p.pose.amplitude,
		Rate:       p.pose.rate,
		Lift:       p.pose.lift,
		SpunAt:     saved.Micros(p.pose.spunAt),
		BobbedAt:   saved.Micros(p.pose.bobbedAt),
		LandsAt:    saved.Micros(p.pose.landsAt),
		ThrownFrom: saved.VecOf(p.pose.thrownFrom),
		Landing:    saved.TimerOf(&p.landing),
		Decay:      saved.TimerOf(&p.expiry),
	}
}

// outlinePickup describes the fields of a definition that Pickup.refresh compares, or that a dormant pickup still needs.
func outlinePickup(w *saved.Writer, r *PickupRules) saved.PickupRules {
	return saved.PickupRules{
		ID:        r.Def.ID,
		Radius:    r.radius(),
		Spin:      r.spin(),
		Amplitude: r.Def.BobAmplitude,
		Rate:      r.Def.BobRate,
		Lifetime:  r.Def.Lifetime,
		Look:      w.Table(r.Def.Look),
	}
}
