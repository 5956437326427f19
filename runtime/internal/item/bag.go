package item

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Bag is the inventory of one entity.
type Bag struct {
	Owner *ability.Actor
	// Settings and Drops are the fields of its inventory and loot components, if it has them.
	Settings, Drops *plain.Table

	stacks   []*Instance // oldest first
	quick    []*Instance // the quick bar; a slot may be nil
	selected int         // a slot of it, counted from 1, or zero
	counters loot.Counters
}

// setting returns a whole number from the inventory component.
func (b *Bag) setting(name string, fallback int) int {
	if value, ok := b.Settings.Field(name).(float64); ok {
		return int(max(0, min(value, MostStacks*MostStacks)))
	}
	return fallback
}

// Stacks describes the bag's stacks, oldest first.
func (b *Bag) Stacks() []def.Stack {
	stacks := make([]def.Stack, 0, len(b.stacks))
	for _, it := range b.stacks {
		if it.count > 0 {
			stacks = append(stacks, it.describe())
		}
	}
	return stacks
}

// filled counts the stacks that take up room. An emptied one lingers while its scripts run, and does not.
func (b *Bag) filled() (n int) {
	for _, it := range b.stacks {
		n += min(it.count, 1)
	}
	return n
}

func (it *Instance) is(h def.ItemHandle) bool {
	return it.handle.Item == h.Item && (h.Serial == 0 || it.handle.Serial == h.Serial)
}

// Count returns how many of an item the bag has.
func (b *Bag) Count(h def.ItemHandle) (count int) {
	for _, it := range b.stacks {
		if it.is(h) {
			count += it.count
		}
	}
	return count
}

// find returns the oldest stack of an item, one that passes a test for choice, or nil.
func (b *Bag) find(h def.ItemHandle, prefer func(*Instance) bool) (found *Instance) {
	for _, it := range b.stacks {
		if it.is(h) && it.count > 0 && prefer(it) {
			return it
		}
		if it.is(h) && it.count > 0 && found == nil {
			found = it
		}
	}
	return found
}

// pull takes a whole stack out of its bag. It must not be worn.
func (it *Instance) pull() {
	b := it.bag
	b.stacks, it.bag = slices.DeleteFunc(b.stacks, func(other *Instance) bool { return other == it }), nil
	if i := slices.Index(b.quick, it); i >= 0 {
		b.quick[i] = nil
	}
}

// Give makes some of an item in a bag, all or none. It returns the last stack, or the refusal "full".
func (s *System) Give(b *Bag, slot *Slot, count int) (def.ItemHandle, string, error) {
	if err := checkCount(slot, count); err != nil || count == 0 {
		return def.ItemHandle{Item: slot.ID}, "", err
	}
	s.Work.Add(work.Scan(len(b.stacks)))
	if !b.mayFit(slot, count) {
		return def.ItemHandle{}, "full", nil
	}
	stacks := s.make(slot, count)
	if !b.fits(stacks...) {
		s.discard(stacks...)
		return def.ItemHandle{}, "full", nil
	}
	s.tell(b.Owner.Entity, slot.ID, "given", count)
	return *s.put(b, stacks...).handle, "", nil
}

// Move moves a whole stack into a bag. The refusal is "missing", "dormant" or "full".
func (s *System) Move(b *Bag, h def.ItemHandle) (def.ItemHandle, string) {
	it := s.instances[h.Serial]
	refusal := func() string {
		switch {
		case it == nil || it.bag == nil || it.count == 0:
			return "missing"
		case it.slot.Current == nil:
			return "dormant"
		case it.bag != b && !b.fits(it):
			return "full"
		}
		return ""
	}
	if reason := refusal(); reason != "" || it.bag == b {
		return h, reason
	}
	from := it.bag
	s.takeOff(it)
	if reason := refusal(); reason != "" || it.worn || it.bag != from {
		return h, cmp.Or(reason, "missing")
	}
	s.tell(from.Owner.Entity, h.Item, "taken", it.count)
	s.tell(b.Owner.Entity, h.Item, "given", it.count)
	it.pull()
	h = *s.put(b, it).handle
	s.clearAway(from)
	return h, ""
}

// clearAway destroys a pickup that has lost its last item.
func (s *System) clearAway(b *Bag) {
	if p := s.lying.Get(b.Owner.Entity); p != nil && len(b.stacks) == 0 {
		s.Host.Destroy(p.body.Entity)
	}
}

// Take destroys some of an item, all or none: the newest stacks first, and those that are worn last.
// The refusal is "missing".
func (s *System) Take(b *Bag, h def.ItemHandle, count int) string {
	if b.Count(h) < count {
		return "missing"
	}
	s.dropEmpty(s.subtract(b, h, count)...)
	return ""
}

// Affords reports whether the bag has all of a cost.
func (b *Bag) Affords(cost []def.ItemCost) bool {
	for _, c := range cost {
		if b.Count(def.ItemHandle{Item: c.Item}) < c.Count {
			return false
		}
	}
	return true
}

// Pay takes several items that the bag has, before any script can run.
func (s *System) Pay(b *Bag, cost []def.ItemCost) {
	var emptied []*Instance
	for _, c := range cost {
		emptied = append(emptied, s.subtract(b, def.ItemHandle{Item: c.Item}, c.Count)...)
	}
	s.dropEmpty(emptied...)
}

// subtract lowers the counts of stacks, and returns those that it emptied.
func (s *System) subtract(b *Bag, h def.ItemHandle, count int) (emptied []*Instance) {
	if count > 0 {
		s.tell(b.Owner.Entity, h.Item, "taken", count)
	}
	for _, worn := range [...]bool{false, true} {
		for _, it := range slices.Backward(b.stacks) {
			if taken := min(count, it.count); it.is(h) && it.worn == worn && taken > 0 {
				if it.count, count = it.count-taken, count-taken; it.count == 0 {
					emptied = append(emptied, it)
				}
			}
		}
	}
	return emptied
}

// dropEmpty removes the stacks that are still empty once they have been taken off.
func (s *System) dropEmpty(stacks ...*Instance) {
	for _, it := range stacks {
		if it.count == 0 {
			s.takeOff(it)
		}
		if from := it.bag; it.count == 0 && from != nil {
			it.pull()
			s.discard(it)
			s.clearAway(from)
		}
	}
}

// Use uses up one of a consumable. If every one of its effects is refused, so is the use, for the
// first one's reason, and the item stays. The other refusals are "missing", "dormant" and "not_consumable".
func (s *System) Use(b *Bag, h def.ItemHandle) (refusal string, err error) {
	it := b.find(h, func(it *Instance) bool { return it.slot.Current != nil && it.count < it.slot.Current.maxStack() })
	switch {
	case it == nil:
		return "missing", nil
	case it.slot.Current == nil:
		return "dormant", nil
	case it.slot.Current.Def.Consumable == nil:
		return "not_consumable", nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()

	// The one in use is set aside, so that a script cannot use or take it again meanwhile.
	r, used := it.slot.Current, len(it.slot.Current.Uses) == 0
	it.count--
	for _, use := range r.Uses {
		_, reason, failure := s.Abilities.Apply(b.Owner, use.Effect, &ability.Application{Level: use.Level, Values: it.stats.Copy(), Item: it.handle})
		used, refusal, err = used || reason == "" && failure == nil, cmp.Or(refusal, reason), cmp.Or(err, failure)
	}
	if !used {
		s.restore(b, it)
		return refusal, err
	}
	s.tell(b.Owner.Entity, h.Item, "used", 1)
	if r.Def.Consumable.OnUse != nil && !b.Owner.Gone {
		s.Run(&r.At, "fragments.consumable.on_use", func() error { return r.Def.Consumable.OnUse(b.Owner.Entity, *it.handle) })
	}
	s.dropEmpty(it)
	return "", err
}

// restore gives back the one that was set aside, even if a script has since emptied or moved its stack.
func (s *System) restore(b *Bag, it *Instance) {
	if it.bag != nil {
		it.count++
	} else if !b.Owner.Dying {
		it.count, it.bag, b.stacks, s.instances[it.handle.Serial] = 1, b, append(b.stacks, it), it
	}
}

// Hash adds the bag's lasting state.
func (b *Bag) Hash(d *digest.Digest) {
	for _, it := range b.stacks {
		d.String(it.slot.ID, it.rarity, strings.Join(it.affixes, ","))
		d.Int(int64(it.count), int64(slices.Index(b.quick, it)))
		d.Value(it.worn)
		d.Value(it.stats)
		d.Value(it.fragments)
	}
	if b.selected != 0 {
		d.Int(int64(b.selected))
	}
	hashCounters(d, b.counters)
}

func hashCounters(d *digest.Digest, counters loot.Counters) {
	for _, key := range slices.Sorted(maps.Keys(counters)) {
		d.String(key)
		d.Int(int64(counters[key]))
	}
}
