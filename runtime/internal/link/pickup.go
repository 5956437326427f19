package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// linkPickup checks a pickup's numbers and looks up its names. Each fault is noted at the field that p.in names.
func linkPickup(p place, d *def.Pickup) *item.PickupRules {
	p.in("tags").tags(d.Tags)
	p.in("count").within(float64(d.Count), 0, loot.MaxCount)
	p.in("radius").within(ability.Level(d.Radius), 0, motion.Farthest)
	p.in("spin").within(ability.Level(d.Spin), -motion.Farthest, motion.Farthest)
	p.in("bob.amplitude").within(d.BobAmplitude, -motion.Farthest, motion.Farthest)
	p.in("bob.rate").within(d.BobRate, -motion.Farthest, motion.Farthest)
	p.in("lifetime").atLeast(d.Lifetime, 0)
	p.in("respawn").atLeast(d.Respawn, 0)
	return &item.PickupRules{
		Def:      d,
		At:       p.Origin,
		Requires: p.in("requires").query(d.Requires),
		Effect:   findOptional(p.in("effect"), &p.Effects, d.Effect),
		Item:     findOptional(p.in("item"), &p.Items, d.Item),
	}
}
