package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from Save and Load, which have files of their own.

// Retire takes back what worn items granted, if their definitions are about to go. They stay worn.
func (s *System) Retire(e def.Entity) {
	b := s.bags.Get(e)
	if b == nil {
		return
	}
	for _, it := range slices.Clone(b.stacks) {
		next := it.slot.Staged
		if it.bundle != 0 && it.bag == b && (next == nil || next.Def.Equippable == nil) {
			s.revoke(it)
		}
	}
}

// Disown does nothing. An item belongs to its holder, whichever feature gave it.
func (s *System) Disown(def.Entity, string) {}

// Adopt does nothing, since stacks and pickups find their definitions through slots.
func (s *System) Adopt() {}

// Refresh brings the pickups in line with their current definitions. One whose definition is gone lies dormant, and one that
// was waiting to respawn never does.
func (s *System) Refresh() {
	s.reweighted = nil
	s.cancelUndefinedRespawns()
	for _, p := range s.pickups.OldestFirst(nil) {
		p.refresh()
	}
}

// RefreshEntity brings an entity's stacks in line with their current definitions. They gain any new fragments, and what they
// rolled stays.
func (s *System) RefreshEntity(e def.Entity) {
	b := s.bags.Get(e)
	if b == nil {
		return
	}
	// Fragments and equipment both run scripts, which may take any stack out of the bag.
	for _, it := range slices.Clone(b.stacks) {
		if it.isDormant() || it.bag != b {
			continue
		}
		for _, use := range it.slot.Current.Fragments {
			if it.fragments.Field(use.Fragment.ID) == nil {
				s.addFragment(it, use)
			}
		}
		if it.worn && it.bag == b {
			s.refreshWorn(b, it)
		}
	}
}

// Forget discards an entity's stacks, and the pickup that it is, if it is one.
func (s *System) Forget(e def.Entity) {
	b := s.bags.Get(e)
	if b == nil {
		return
	}
	s.discard(b.stacks...)
	b.stacks = nil
	b.quick = nil
	if p := s.pickups.Get(e); p != nil {
		s.removePickup(p)
	}
}

// Destroyed does nothing. Loot is spilled earlier, while the entity still has its place and its tags.
func (s *System) Destroyed(def.Entity) {}

// Kept counts the stacks that a feature has made, and its pickups that wait to respawn.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, it := range s.stacks {
		if it.maker == account {
			bytes += work.StackBytes
			visit(it.stats)
			visit(it.fragments)
		}
	}
	for _, r := range s.respawns {
		if !r.done && r.slot.Current != nil && r.slot.Current.At.Feature == account.Feature {
			bytes += work.RespawnBytes
		}
	}
	return bytes
}

// ClearRunaways does nothing, since items set nothing off by themselves.
func (s *System) ClearRunaways(string) {}
