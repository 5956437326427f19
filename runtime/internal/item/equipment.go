package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A stack that is worn stays in its bag, and grants its wearer a bundle of abilities, attributes and effects. Putting on and
// taking off both run scripts, which may do anything to the bag, so each step here checks again what the last one found.

// Equip wears an item, after taking off whatever is in its slot. An empty slot means the first of the item's that is free, or else
// the first. The refusal is "missing", "dormant", "not_equippable", or "occupied" if a script fills the slot again meanwhile.
func (s *System) Equip(b *Bag, h def.ItemHandle, slot string) (refusal string, err error) {
	it := b.findToWear(h, slot)
	if refusal := refusalToWear(b, it); refusal != "" {
		return refusal, nil
	}
	if slots := it.slot.Current.equipmentSlots(); slot != "" && !slices.Contains(slots, slot) {
		return "", notAmong(it.slot.ID, "slot", slot, slots)
	}
	if !it.worn || slot == "" || slot == it.equipmentSlot() {
		return s.equip(b, it, slot, nil)
	}

	exchange := s.beginExchange(b, it)
	defer exchange.End()
	s.takeOff(it)
	return s.equip(b, it, slot, exchange)
}

// findToWear returns the stack that Equip takes, or nil. That is one which is worn already, so that asking twice changes
// nothing. But of an item with several slots, such as a ring, another is put on beside it.
func (b *Bag) findToWear(h def.ItemHandle, slot string) *stack {
	it := b.find(h, (*stack).isWorn)
	if it == nil || !it.hasChoiceOfSlots() {
		return it
	}
	if there := b.wornIn(slot); there != nil && there.matches(h) {
		return there
	}
	return b.find(h, func(it *stack) bool { return !it.worn })
}

// beginExchange makes one change of taking something off and putting the next stack on. It returns nil if that cannot be
// worn, or if a transition is under way already.
func (s *System) beginExchange(b *Bag, next *stack) *ability.Transition {
	if refusalToWear(b, next) != "" {
		return nil
	}
	return s.abilities.BeginExchange(b.Owner, wornWith(next.slot.Current, s.ownEffects(next)))
}

// equip is Equip for a stack, which may be nil, as the last step of an exchange if one has begun.
func (s *System) equip(b *Bag, it *stack, slot string, exchange *ability.Transition) (refusal string, err error) {
	if !canPutOn(b, it) {
		return refusalToWear(b, it), nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()

	if slot == "" {
		slot = cmp.Or(b.freeSlot(it), it.equipmentSlot())
	}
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

	err = s.putOn(it, slot, exchange)
	if err != nil && canPutOn(b, old) && b.wornIn(slot) == nil {
		// A failed exchange must not leave the slot empty.
		at := &old.slot.Current.At
		s.Journal.Report(at, "", s.putOn(old, slot, exchange))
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

// putOn wears a stack in a slot. It ends the exchange before Item.Equipped is sent, so that the listeners find the outcome.
func (s *System) putOn(it *stack, slot string, exchange *ability.Transition) error {
	wearer := it.bag.Owner
	it.worn = true
	it.wornIn = slot
	if err := s.grant(it); err != nil {
		it.worn = false
		it.wornIn = ""
		return err
	}
	exchange.End()
	if it.worn {
		s.notifyWearer(wearer, it, it.equipmentSlot(), "equipped", Equipped)
	}
	return nil
}

// ownEffects returns what wearing a stack applies beside what its item does: the effects of its affixes, and then one for each
// of its added stats that is an attribute.
func (s *System) ownEffects(it *stack) (effects []ability.LoanRules) {
	r := it.slot.Current
	for _, name := range it.affixes {
		for _, e := range r.AffixEffects[name] {
			loan := ability.LoanRules{Effect: e.Effect, Level: it.level}
			if e.Level != nil {
				loan.Level = *e.Level
			}
			effects = append(effects, loan)
		}
	}
	for _, name := range it.addedStats {
		if r.hasStat(name) {
			continue
		}
		if effect := s.host.StatEffect(name); effect != nil {
			effects = append(effects, ability.LoanRules{Effect: effect, Level: 1})
		}
	}
	return effects
}

// wornWith returns all that wearing an item grants, with the effects of one stack's own.
func wornWith(r *Rules, own []ability.LoanRules) *ability.AbilitySet {
	if len(own) == 0 {
		return &r.Worn
	}
	set := r.Worn
	set.Effects = slices.Concat(set.Effects, own)
	return &set
}

func (it *stack) giver() ability.Giver { return ability.Giver{Item: it.handle, Values: it.stats} }

// grant gives the wearer what an item's definition says, and only then takes back what it gave before, so that there is no gap.
func (s *System) grant(it *stack) error {
	wearer := it.bag.Owner
	r := it.slot.Current
	own := s.ownEffects(it)
	giver := it.giver()
	bundle, err := s.abilities.GrantBundle(wearer, wornWith(r, own), giver)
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
	it.ownEffects = own
	s.abilities.RevokeBundle(wearer, previous)
	if it.stats != giver.Values { // it may also have set a stat
		s.Journal.Report(&r.At, "fragments.stats", s.followStats(it, giver.Values, nil))
	}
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
	slot := it.equipmentSlot()
	if slot == "" && it.hasChoiceOfSlots() {
		slot = it.wornIn // a reload has taken it from the list
	}
	it.worn = false
	it.wornIn = ""
	s.revoke(it)
	s.notifyWearer(wearer, it, slot, "unequipped", Unequipped)
}

// revoke takes back what wearing a stack granted.
func (s *System) revoke(it *stack) {
	bundle := it.bundle
	it.forgetGrant()
	s.abilities.RevokeBundle(it.bag.Owner, bundle)
}

func (it *stack) forgetGrant() {
	it.bundle = 0
	it.grantedBy = nil
	it.ownEffects = nil
}

// notifyWearer records a change of equipment in the journal, and sends the wearer the event with this tag.
func (s *System) notifyWearer(wearer *ability.Actor, it *stack, slot, change, tag string) {
	s.journalItem(wearer.Entity, it.slot.ID, change, 1)
	payload := plain.Of("item", *it.handle)
	if r := it.slot.Current; r != nil && r.Def.Equippable != nil {
		payload.Set("slot", slot)
		payload.Set("look", r.Def.Equippable.Look.Copy())
	}
	s.host.Notify(wearer.Entity, tag, payload)
}

// refreshWorn brings a worn stack in line with its current definition. It comes off if it can no longer be worn, or if
// others have its slots.
func (s *System) refreshWorn(b *Bag, it *stack) {
	r := it.slot.Current
	hasSlot := r.Def.Equippable != nil && b.keepSlot(it)
	if !hasSlot {
		s.takeOff(it)
		return
	}
	if it.grantedBy == nil || !it.grantedBy.Worn.Equal(&r.Worn) || !slices.Equal(it.ownEffects, s.ownEffects(it)) {
		err := s.grant(it)
		s.Journal.Report(&r.At, "fragments.equippable", err)
	}
}
