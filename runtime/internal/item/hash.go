package item

import (
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Hash adds the bag's stacks, quick bar and pity counters. It leaves out serials.
func (b *Bag) Hash(d *digest.Digest) {
	for _, it := range b.stacks {
		d.String(it.slot.ID, it.rarity, strings.Join(it.affixes, ","))
		d.Int(int64(it.count), int64(slices.Index(b.quick, it)))
		d.Value(it.worn)
		d.Value(it.stats)
		d.Value(it.fragments)
		if it.level != 1 || it.name != "" || it.chosenSlot() != "" || it.addedStats != nil {
			d.Float(it.level)
			d.String(it.name, it.chosenSlot())
			d.String(it.addedStats...)
		}
	}
	if b.selected != 0 {
		d.Int(int64(b.selected))
	}
	hashCounters(d, b.counters)
}

// Hash adds the state that is in no entity's bag: the pickups, those that will respawn, and the world's pity counters.
func (s *System) Hash(d *digest.Digest) {
	for _, p := range s.pickups.OldestFirst(nil) {
		position, yaw := p.Pose()
		d.Value(position)
		d.Float(yaw, p.pose.spin, p.pose.amplitude, p.pose.rate)
		d.Int(p.body.Born, int64(p.dropper.ID()))
		hashOptions(d, p.spawn.Options)
	}
	for _, r := range s.pendingRespawns() {
		d.String(r.slot.ID, r.spawn.Item)
		d.Value(r.spawn.Position)
		d.Int(r.timer.Deadline)
		hashOptions(d, r.spawn.Options)
	}
	hashCounters(d, s.counters)
}

func hashCounters(d *digest.Digest, counters loot.Counters) {
	for _, key := range slices.Sorted(maps.Keys(counters)) {
		d.String(key)
		d.Int(int64(counters[key]))
	}
}

// hashOptions adds those with which a pickup respawns, unless they are nil.
func hashOptions(d *digest.Digest, options *def.ItemOptions) {
	if options == nil {
		return
	}
	d.Float(options.Level)
	d.String(options.Rarity, strings.Join(options.Affixes, ","))
	d.Value(options.Affixes == nil)
	for _, name := range slices.Sorted(maps.Keys(options.Stats)) {
		d.String(name)
		d.Float(options.Stats[name])
	}
}
