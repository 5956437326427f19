package item

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A stack that is worn stays in its bag, and grants its wearer a bundle of abilities, attributes and effects. Putting on and
// taking off both run scripts, which may do anything to the bag, so each step here checks again what the last one found.

// Equip wears an item, after taking off whatever is in its slot. The refusal is "missing", "dormant",
// "not_equippable", or "occupied" if a script fills the slot again meanwhile.
func (s *System) Equip(b *Bag, h def.ItemHandle) (refusal string, err error) {
	return s.equip(b, b.find(h, (*stack).isWorn), nil)
}

// beginExchange makes one change of taking something off and putting the next stack on. It returns nil if that cannot be
// put on, or if a transition is under way already.
func (s *System) beginExchange(b *Bag, next *stack) *ability.Transition {
	if !canPutOn(b, next) {
		return nil
	}
	return s.abilities.BeginExchange(b.Owner, &next.slot.Current.Worn)
}

// equip is Equip for a stack, which may be nil, as the last step of an exchange if one has begun.
func (s *System) equip(b *Bag, it *stack, exchange *ability.Transition) (refusal string, err error) {
	if !canPutOn(b, it) {
		return refusalToWear(b, it), nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()

	slot := it.slot.Current.equipmentSlot()
	old := b.wornIn(slot)
	if old != nil {
		if exchange == nil {
			exchange = s.beginExchange(b, it)
		}
		defer exchange.End()
		s.takeOff(old)
	}
	if !canPutOn(b, it) {
		return refusalToWear(b, it), nil
	}
	if b.wornIn(slot) != nil {
		return "occupied", nil
	}

	err = s.putOn(it, exchange)
	if err != nil && canPutOn(b, old) && b.wornIn(slot) == nil {
		// A failed exchange must not leave the slot empty.
		at := &old.slot.Current.At
		s.Journal.Report(at, "", s.putOn(old, exchange))
	}
	return "", err
}

// refusalToWear returns why the owner of a bag cannot wear a stack, which may be nil, or "". That it is worn already is no
// refusal.
func refusalToWear(b *Bag, it *stack) string {
	switch {
	case it == nil || it.bag != b || it.count == 0 || b.Owner.Dying:
		return "missing"
	case it.isDormant():
		return "dormant"
	case it.slot.Current.Def.Equippable == nil:
		return "not_equippable"
	}
	return ""
}

// canPutOn reports whether a stack can be worn, and is not yet.
func canPutOn(b *Bag, it *stack) bool { return refusalToWear(b, it) == "" && !it.worn }

// equipmentSlot returns where the item is worn, such as "head". It is empty if the item takes no slot or cannot be worn, and
// for the nil rules of a dormant stack.
func (r *Rules) equipmentSlot() string {
	if r == nil || r.Def.Equippable == nil {
		return ""
	}
	return r.Def.Equippable.Slot
}

// wornIn returns what is worn in an equipment slot, or nil. A stack that was dormant may find its slot taken, and then
// yields to the one whose grants are in force.
func (b *Bag) wornIn(slot string) (oldest *stack) {
	if slot == "" {
		return nil
	}
	for _, it := range b.stacks {
		if !it.worn || it.slot.Current.equipmentSlot() != slot {
			continue
		}
		if it.grantedBy != nil {
			return it
		}
		if oldest == nil {
			oldest = it
		}
	}
	return oldest
}

// putOn wears a stack. It ends the exchange before Item.Equipped is sent, so that the listeners find the outcome.
func (s *System) putOn(it *stack, exchange *ability.Transition) error {
	wearer := it.bag.Owner
	it.worn = true
	if err := s.grant(it); err != nil {
		it.worn = false
		return err
	}
	exchange.End()
	if it.worn {
		s.notifyWearer(wearer, it, "equipped", Equipped)
	}
	return nil
}

// grant gives the wearer what an item's definition says, and only then takes back what it gave before, so that there is no gap.
func (s *System) grant(it *stack) error {
	wearer := it.bag.Owner
	r := it.slot.Current
	bundle, err := s.abilities.GrantBundle(wearer, &r.Worn, ability.Giver{Item: it.handle, Values: it.stats})
	if err != nil {
		return err
	}

	// A passive ability may have taken the item off, or even put it on again, as it was granted.
	stillWorn := it.worn && it.bag != nil && it.bag.Owner == wearer
	if !stillWorn {
		s.abilities.RevokeBundle(wearer, bundle)
		return nil
	}
	previous := it.bundle
	it.bundle = bundle
	it.grantedBy = r
	s.abilities.RevokeBundle(wearer, previous)
	return nil
}

// Unequip takes an item off. The refusal is "missing" or "not_equipped".
func (s *System) Unequip(b *Bag, h def.ItemHandle) (refusal string) {
	it := b.find(h, (*stack).isWorn)
	if it == nil {
		return "missing"
	}
	if !it.worn {
		return "not_equipped"
	}
	s.takeOff(it)
	return ""
}

// takeOff takes a stack off, if it is worn.
func (s *System) takeOff(it *stack) {
	if !it.worn || it.bag == nil {
		return
	}
	wearer := it.bag.Owner
	it.worn = false
	s.revoke(it)
	s.notifyWearer(wearer, it, "unequipped", Unequipped)
}

// revoke takes back what wearing a stack granted.
func (s *System) revoke(it *stack) {
	bundle := it.bundle
	it.bundle = 0
	it.grantedBy = nil
	s.abilities.RevokeBundle(it.bag.Owner, bundle)
}

// notifyWearer records a change of equipment in the journal, and sends the wearer the event with this tag.
func (s *System) notifyWearer(wearer *ability.Actor, it *stack, change, tag string) {
	s.journalItem(wearer.Entity, it.slot.ID, change, 1)
	payload := plain.Of("item", *it.handle)
	if r := it.slot.Current; r != nil && r.Def.Equippable != nil {
		payload.Set("slot", r.Def.Equippable.Slot)
		payload.Set("look", r.Def.Equippable.Look.Copy())
	}
	s.host.Notify(wearer.Entity, tag, payload)
}

// refreshWorn brings a worn stack in line with its current definition. It comes off if it can no longer be worn, or if
// another has its slot.
func (s *System) refreshWorn(b *Bag, it *stack) {
	r := it.slot.Current
	slot := r.equipmentSlot()
	if r.Def.Equippable == nil || slot != "" && b.wornIn(slot) != it {
		s.takeOff(it)
		return
	}
	if it.grantedBy == nil || !it.grantedBy.Worn.Equal(&r.Worn) {
		err := s.grant(it)
		s.Journal.Report(&r.At, "fragments.equippable", err)
	}
}
