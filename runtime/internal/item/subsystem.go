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
		if successor := s.host.ItemRedirects(true)[it.slot.ID]; successor != nil {
			next = successor.Staged
		}
		if it.bundle != 0 && it.bag == b && (next == nil || next.Def.Equippable == nil) {
			s.revoke(it)
		}
	}
}

// Disown does nothing. An item belongs to its holder, whichever feature gave it.
func (s *System) Disown(def.Entity, string) {}

// Adopt does nothing, since stacks and pickups find their definitions through slots.
func (s *System) Adopt() {}

// Refresh follows the redirects, and brings the pickups in line with their current definitions. One whose definition is gone lies
// dormant, and one that was waiting to respawn never does.
func (s *System) Refresh() {
	s.reweighted = nil
	s.redirectStacks()
	for _, r := range s.pendingRespawns() {
		s.refreshSpawn(&r.spawn, r.slot.Current)
	}
	s.cancelUndefinedRespawns()
	for _, p := range s.pickups.OldestFirst(nil) {
		s.refreshSpawn(&p.spawn, p.slot.Current)
		p.refresh()
	}
}

// redirectStacks turns the stacks of renamed items into stacks of their successors. Each keeps its serial, its place and its data.
func (s *System) redirectStacks() {
	redirects := s.host.ItemRedirects(false)
	if len(redirects) == 0 {
		return
	}
	for _, it := range s.stacks {
		if next := redirects[it.slot.ID]; next != nil {
			it.slot = next
			it.handle.Item = next.ID
		}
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
		s.addMissingFragments(it)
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
			bytes += work.StackBytes + it.textBytes()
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

// textBytes counts the texts of a stack, which after an import may be of any size.
func (it *stack) textBytes() int64 {
	const headerBytes = 16
	bytes := len(it.name) + len(it.rarity) + len(it.chosenSlot())
	for _, affix := range it.affixes {
		bytes += headerBytes + len(affix)
	}
	return int64(bytes)
}

// ClearRunaways does nothing, since items set nothing off by themselves.
func (s *System) ClearRunaways(string) {}
