package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// respawn is a pickup that was taken and will return, as a new entity.
type respawn struct {
	system *System
	slot   *PickupSlot
	spawn  def.PickupSpawn
	timer  clock.Timer
	// done is set once it has returned.
	done bool
}

// scheduleRespawn makes a pickup that is being taken return where it now rests.
func (s *System) scheduleRespawn(p *Pickup) {
	r := &respawn{system: s, slot: p.slot, spawn: p.spawn}
	r.spawn.Position = p.body.Position
	s.respawns = append(s.respawns, r)
	s.Timers.Set(&r.timer, r, clock.Wait, s.now()+max(1, clock.Micros(p.rules.Def.Respawn)))
}

// Fire spawns the pickup again.
func (r *respawn) Fire(clock.Kind) {
	// The list is swept only once most of it is done, so that a respawn takes constant time on average.
	s := r.system
	r.done = true
	s.doneRespawns++
	if 2*s.doneRespawns > len(s.respawns) {
		s.sweepRespawns()
	}

	_, err := s.Spawn(r.slot, r.spawn)
	s.Journal.Report(&r.slot.Current.At, "respawn", err)
}

// sweepRespawns takes those that are done off the list.
func (s *System) sweepRespawns() {
	s.respawns = slices.DeleteFunc(s.respawns, func(r *respawn) bool { return r.done })
	s.doneRespawns = 0
}

// pendingRespawns returns those that are not done, oldest first.
func (s *System) pendingRespawns() []*respawn {
	s.sweepRespawns()
	return s.respawns
}

// cancelUndefinedRespawns ends for good those whose pickup, or whose own item, has lost its definition.
func (s *System) cancelUndefinedRespawns() {
	s.respawns = slices.DeleteFunc(s.pendingRespawns(), func(r *respawn) bool {
		_, err := s.tables.Items.Find(r.spawn.Item)
		undefined := r.slot.Current == nil || r.spawn.Item != "" && err != nil
		if undefined {
			s.Timers.Stop(&r.timer)
		}
		return undefined
	})
}

// refreshSpawn moves what a pickup was spawned with to the current definitions: its item follows any redirect, and a rarity or an
// affix that the item has lost is no longer given.
func (s *System) refreshSpawn(spawn *def.PickupSpawn, pickup *PickupRules) {
	if next := s.host.ItemRedirects(false)[spawn.Item]; next != nil {
		spawn.Item = next.ID
	}
	if spawn.Options == nil || pickup == nil {
		return
	}
	item := pickup.Item
	if spawn.Item != "" {
		item = s.tables.Items.Lookup(spawn.Item)
	}
	if item != nil && item.Current != nil {
		spawn.Options = knownOptions(item.Current.Def, spawn.Options)
	}
}
