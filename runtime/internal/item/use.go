package item

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// Use uses up one of a consumable, from a stack that is not full if there is one. If every one of its effects is refused, so
// is the use, for the first one's reason, and the item stays. The other refusals are "missing", "dormant" and "not_consumable".
func (s *System) Use(b *Bag, h def.ItemHandle) (refusal string, err error) {
	it := b.find(h, func(it *stack) bool { return it.space() > 0 })
	switch {
	case it == nil:
		return "missing", nil
	case it.isDormant():
		return "dormant", nil
	case it.slot.Current.Def.Consumable == nil:
		return "not_consumable", nil
	}
	if err := s.Enter(); err != nil {
		return "", err
	}
	defer s.Leave()

	// The one in use is set aside, so that a script cannot use or take it again meanwhile.
	r := it.slot.Current
	it.count--
	used, refusal, err := s.applyUses(b.Owner, it, r)
	if !used {
		s.putBack(b, it)
		return refusal, err
	}

	s.journalItem(b.Owner.Entity, it.slot.ID, "used", 1)
	if onUse := r.Def.Consumable.OnUse; onUse != nil && !b.Owner.Gone {
		s.Run(&r.At, "fragments.consumable.on_use", func() error { return onUse(b.Owner.Entity, *it.handle) })
	}
	s.removeEmptied(it)
	return "", err
}

// applyUses applies each effect of a consumable, with the stack's stats as caller values, and returns the first refusal and
// the first error. The item is used if any effect took hold, or if it has none.
func (s *System) applyUses(user *ability.Actor, it *stack, r *Rules) (used bool, firstRefusal string, firstErr error) {
	used = len(r.Uses) == 0
	for _, use := range r.Uses {
		app := ability.Application{Level: use.Level, Values: it.stats.Copy(), Item: it.handle}
		_, refusal, err := s.abilities.Apply(user, use.Effect, &app)
		if refusal == "" && err == nil {
			used = true
		}
		firstRefusal = cmp.Or(firstRefusal, refusal)
		firstErr = cmp.Or(firstErr, err)
	}
	return used, firstRefusal, firstErr
}

// putBack returns the one that Use set aside to its stack, wherever that is now. If a script has done away with the stack, it
// comes back in the user's bag.
func (s *System) putBack(b *Bag, it *stack) {
	if it.bag != nil {
		it.count++
		return
	}
	if !b.Owner.Dying {
		it.count = 1
		s.stacks[it.handle.Serial] = it
		b.add(it)
	}
}
