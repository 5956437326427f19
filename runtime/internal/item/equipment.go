package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Equip wears an item, after taking off whatever is in its slot. The refusal is "missing", "dormant",
// "not_equippable", or "occupied" if a script fills the slot again meanwhile.
func (s *System) Equip(b *Bag, h def.ItemHandle) (refusal string, err error) {
	return s.equip(b, b.find(h, func(it *Instance) bool { return it.worn }), nil)
}

// beginSwap makes one change of taking something off and putting an item on. It returns nil if that will not go on.
func (s *System) beginSwap(b *Bag, next *Instance) *ability.Transition {
	if wearable(b, next) != "" || next.worn {
		return nil
	}
	return s.Abilities.BeginExchange(b.Owner, &next.slot.Current.Worn)
}

// equip is Equip as the last step of a swap, if one has begun.
func (s *System) equip(b *Bag, it *Instance, swap *ability.Transition) (refusal string, err error) {
	if refusal = wearable(b, it); refusal != "" || it.worn {
		return refusal, nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()
	slot := it.slot.Current.Def.Equippable.Slot
	old := b.wornIn(slot)
	if old != nil {
		swap = cmp.Or(swap, s.beginSwap(b, it))
		defer swap.End()
		s.takeOff(old)
	}
	if refusal = wearable(b, it); refusal != "" || it.worn {
		return refusal, nil
	}
	if b.wornIn(slot) != nil {
		return "occupied", nil
	}
	if err := s.putOn(it, swap); err != nil {
		if wearable(b, old) == "" && !old.worn && b.wornIn(slot) == nil {
			s.Journal.Report(&old.slot.Current.At, "", s.putOn(old, swap))
		}
		return "", err
	}
	return "", nil
}

func wearable(b *Bag, it *Instance) string {
	switch {
	case it == nil || it.bag != b || it.count == 0 || b.Owner.Dying:
		return "missing"
	case it.slot.Current == nil:
		return "dormant"
	case it.slot.Current.Def.Equippable == nil:
		return "not_equippable"
	}
	return ""
}

// wornIn returns what is worn in a slot. An item that wakes from dormancy yields to one that is in use.
func (b *Bag) wornIn(slot string) (found *Instance) {
	for _, it := range b.stacks {
		if r := it.slot.Current; it.worn && slot != "" && r != nil && r.Def.Equippable != nil && r.Def.Equippable.Slot == slot {
			if it.given != nil {
				return it
			}
			found = cmp.Or(found, it)
		}
	}
	return found
}

// putOn wears an item. A swap ends before Item.Equipped is sent, so that its listeners find the outcome.
func (s *System) putOn(it *Instance, swap *ability.Transition) error {
	owner := it.bag.Owner
	it.worn = true
	if err := s.grant(it); err != nil {
		it.worn = false
		return err
	}
	swap.End()
	if it.worn {
		s.announce(owner, it, "equipped", Equipped)
	}
	return nil
}

// grant gives the wearer what an item's definition says, in place of what it gave before.
func (s *System) grant(it *Instance) error {
	owner, r := it.bag.Owner, it.slot.Current
	serial, err := s.Abilities.GrantBundle(owner, &r.Worn, ability.Giver{Item: it.handle, Values: it.stats})
	// A passive ability may have taken the item off, or even put it on again, as it was granted.
	if err == nil && it.worn && it.bag != nil && it.bag.Owner == owner {
		serial, it.bundle, it.given = it.bundle, serial, r
	}
	s.Abilities.RevokeBundle(owner, serial)
	return err
}

// Unequip takes an item off. The refusal is "missing" or "not_equipped".
func (s *System) Unequip(b *Bag, h def.ItemHandle) string {
	it := b.find(h, func(it *Instance) bool { return it.worn })
	if it == nil {
		return "missing"
	}
	if !it.worn {
		return "not_equipped"
	}
	s.takeOff(it)
	return ""
}

func (s *System) takeOff(it *Instance) {
	if it.worn && it.bag != nil {
		owner := it.bag.Owner
		it.worn = false
		s.revoke(it)
		s.announce(owner, it, "unequipped", Unequipped)
	}
}

func (s *System) revoke(it *Instance) {
	serial := it.bundle
	it.bundle, it.given = 0, nil
	s.Abilities.RevokeBundle(it.bag.Owner, serial)
}

func (s *System) announce(owner *ability.Actor, it *Instance, change, tag string) {
	s.tell(owner.Entity, it.slot.ID, change, 1)
	payload := plain.Of("item", *it.handle)
	if r := it.slot.Current; r != nil && r.Def.Equippable != nil {
		payload.Set("slot", r.Def.Equippable.Slot)
		payload.Set("look", r.Def.Equippable.Look.Copy())
	}
	s.Host.Notify(owner.Entity, tag, payload)
}

// refreshBag brings the stacks in line with their current definitions. What they rolled stays.
func (s *System) refreshBag(b *Bag) {
	for _, it := range slices.Clone(b.stacks) {
		r := it.slot.Current
		if r == nil || it.bag != b {
			continue
		}
		for _, part := range r.Fragments {
			if it.fragments.Field(part.Fragment.ID) == nil {
				s.addFragment(it, part)
			}
		}
		switch {
		case !it.worn || it.bag != b:
		case r.Def.Equippable == nil || r.Def.Equippable.Slot != "" && b.wornIn(r.Def.Equippable.Slot) != it:
			s.takeOff(it)
		case it.given == nil || !it.given.Worn.Equal(&r.Worn):
			s.Journal.Report(&r.At, "fragments.equippable", s.grant(it))
		}
	}
}
