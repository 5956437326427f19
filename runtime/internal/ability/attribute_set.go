package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// An actor's attributes are those of the sets that it holds, and the list is rebuilt whenever the sets or their
// definitions change. An attribute that a reload or a load takes away lies dormant: nothing sees it, but if a set brings
// it back it has the base that it had.

// heldSet is an attribute set of an actor, which keeps it until the last giver takes it back.
type heldSet struct {
	slot  *SetSlot
	count int32 // of its givers
}

// ChangeSets adds and removes attribute sets, and applies the current definitions of those held.
// The attributes that are new take their values from base, if it has them. A set that would give the
// actor an attribute twice is held, but the attribute stays with the earlier set; that is an error.
func (s *System) ChangeSets(a *Actor, add, remove []*SetSlot, base map[string]float64) error {
	mark := len(s.pending)
	a.countSets(add, remove)
	err := s.rebuildAttributes(a, base)
	s.settle(mark)
	return err
}

// countSets counts one giver more for some sets, and one fewer for others. The caller rebuilds the attributes.
func (a *Actor) countSets(add, remove []*SetSlot) {
	for _, slot := range add {
		if i := a.setIndex(slot); i >= 0 {
			a.sets[i].count++
		} else {
			a.sets = append(a.sets, heldSet{slot: slot, count: 1})
		}
	}
	for _, slot := range remove {
		i := a.setIndex(slot)
		if i < 0 {
			continue
		}
		a.sets[i].count--
		if a.sets[i].count == 0 {
			a.sets = slices.Delete(a.sets, i, i+1)
		}
	}
}

func (a *Actor) setIndex(slot *SetSlot) int {
	return slices.IndexFunc(a.sets, func(h heldSet) bool { return h.slot == slot })
}

// dormantIndex returns the place of an attribute among the dormant ones, or -1.
func (a *Actor) dormantIndex(name Attribute) int {
	return slices.IndexFunc(a.dormant, func(at attribute) bool { return at.name() == name })
}

// Clash returns the fault of holding two sets with one attribute, or nil.
func Clash(first, second *SetRules) *def.Fault {
	if first == second {
		return nil
	}
	for i := range second.Attributes {
		name := second.Attributes[i].Slot
		if slices.ContainsFunc(first.Attributes, func(r AttributeRules) bool { return r.Slot == name }) {
			return &def.Fault{
				Message: fmt.Sprintf("the sets %s and %s both have the attribute %q, and one entity would hold both",
					first.Def.ID, second.Def.ID, name.ID),
				Hint: "give it one of them, or rename the attribute",
				Word: second.Def.ID,
			}
		}
	}
	return nil
}

// CanHold returns the fault, if any, of giving an actor more sets.
func (a *Actor) CanHold(sets []*SetSlot) error {
	for _, slot := range sets {
		for _, held := range a.sets {
			if held.slot.Current == nil {
				continue
			}
			if f := Clash(held.slot.Current, slot.Current); f != nil {
				return f
			}
		}
	}
	return nil
}

// rebuildAttributes gives an actor the attributes of its sets, as ChangeSets describes. The caller settles.
func (s *System) rebuildAttributes(a *Actor, base map[string]float64) (err error) {
	// The new list is in an actor of its own only so that it can be searched.
	var room [16]attribute
	fresh := Actor{attributes: slices.Grow(room[:0], a.countAttributesInSets())}
	for _, held := range a.sets {
		set := held.slot.Current
		if set == nil {
			continue
		}
		for i := range set.Attributes {
			rules := &set.Attributes[i]
			if fresh.attribute(rules.Slot) != nil {
				err = a.CanHold([]*SetSlot{held.slot})
				continue
			}
			fresh.attributes = append(fresh.attributes, a.carryOver(rules, base))
		}
	}

	var oldRoom [16]attribute
	old := append(oldRoom[:0], a.attributes...)
	if s.Swap.KeepsDormant {
		for _, at := range old {
			if at.base != at.defaultBase && fresh.attribute(at.name()) == nil {
				a.own().dormant = append(a.dormant, attributeWithoutSet(at.name(), at.base, at.current, at.defaultBase))
			}
		}
	}

	if len(old) != len(fresh.attributes) {
		a.attributes = make([]attribute, len(fresh.attributes))
	}
	copy(a.attributes, fresh.attributes)
	s.noteChange(a)
	s.recomputeAll(a, old)
	return err
}

func (a *Actor) countAttributesInSets() (count int) {
	for _, held := range a.sets {
		if held.slot.Current != nil {
			count += len(held.slot.Current.Attributes)
		}
	}
	return count
}

// carryOver returns an attribute under new rules, with the base that it had, dormant or not. A base that is still at its
// default takes the new default. If the actor never had the attribute, it takes its value from base, if that has it.
func (a *Actor) carryOver(rules *AttributeRules, base map[string]float64) attribute {
	defaultBase, overridden := a.Profile.Base[rules.Def.Name]
	if !overridden {
		defaultBase = rules.Def.Base
	}
	at := attribute{rules: rules, base: defaultBase, defaultBase: defaultBase}
	old := a.attribute(rules.Slot)
	at.emptied = old != nil && old.emptied && rules.Def.OnEmpty != nil

	dormant := a.dormantIndex(rules.Slot)
	switch {
	case dormant >= 0:
		if was := a.dormant[dormant]; was.base != was.defaultBase {
			at.base = was.base
		}
		a.dormant = slices.Delete(a.dormant, dormant, dormant+1)
	case old == nil:
		if value, ok := base[rules.Def.Name]; ok {
			at.base = value
		}
	case defaultBase == old.defaultBase || !a.isAtDefault(old):
		at.base = old.base
	}
	return at
}

// isAtDefault reports whether a base is at its default, or as near to it as the bounds allow.
func (a *Actor) isAtDefault(at *attribute) bool {
	return at.base == at.defaultBase || at.base == a.clamp(at, at.defaultBase)
}

// recomputeAll works out every attribute afresh, and passes on what differs from the old ones. The caller settles.
func (s *System) recomputeAll(a *Actor, old []attribute) {
	for i := range a.attributes {
		at := &a.attributes[i]
		at.modifiers = a.countModifiers(at.name())
		at.current = math.NaN() // marks it for resolve
	}
	for i := range a.attributes {
		a.resolve(&a.attributes[i])
	}

	before := Actor{attributes: old}
	var room [16]*attribute
	changed := room[:0]
	for i := range a.attributes {
		at := &a.attributes[i]
		was := before.attribute(at.name())
		if was != nil && was.current == at.current {
			continue
		}
		if was != nil {
			s.noteAttribute(a, at.name(), was.current)
			s.noteIfEmptied(a, at, was.current)
		}
		changed = append(changed, at)
	}

	for _, at := range changed {
		for _, e := range a.captors {
			s.updateCaptures(e, a, at)
		}
	}
}

// countModifiers returns how many lasting modifiers aim at an attribute, inhibited ones too.
func (a *Actor) countModifiers(name Attribute) (count int32) {
	for _, e := range a.effects {
		for i := range e.rules.Modifiers {
			if e.rules.Modifiers[i].Attribute == name && !e.rules.isPeriodic() {
				count++
			}
		}
	}
	return count
}

// resolve works out an attribute whose current value is NaN. Its bounds go first, so that its base is not clamped to one
// that is about to move.
func (a *Actor) resolve(at *attribute) {
	if !math.IsNaN(at.current) {
		return
	}
	at.current = at.base // ends the recursion if the bounds lead back here
	for _, name := range [...]Attribute{at.rules.Min.Attribute, at.rules.Max.Attribute} {
		if name == nil {
			continue
		}
		if bound := a.attribute(name); bound != nil {
			bound.isBound = true
			a.resolve(bound)
		}
	}
	at.base = a.clampBase(at, at.base)
	at.current = a.clamp(at, a.modifiedValue(at))
}
