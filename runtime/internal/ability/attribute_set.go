package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// heldSet counts the givers of one attribute set.
type heldSet struct {
	slot  *SetSlot
	count int32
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

func (a *Actor) countSets(add, remove []*SetSlot) {
	for _, slot := range add {
		if i := a.setIndex(slot); i >= 0 {
			a.sets[i].count++
		} else {
			a.sets = append(a.sets, heldSet{slot, 1})
		}
	}
	for _, slot := range remove {
		if i := a.setIndex(slot); i >= 0 {
			if a.sets[i].count--; a.sets[i].count == 0 {
				a.sets = slices.Delete(a.sets, i, i+1)
			}
		}
	}
}

func (a *Actor) setIndex(slot *SetSlot) int {
	return slices.IndexFunc(a.sets, func(h heldSet) bool { return h.slot == slot })
}

// Clash returns the fault of holding two sets with one attribute, or nil.
func Clash(first, second *SetRules) *def.Fault {
	for i := range second.Attributes {
		name := second.Attributes[i].Slot
		if first != second && slices.ContainsFunc(first.Attributes, func(r AttributeRules) bool { return r.Slot == name }) {
			return &def.Fault{
				Message: fmt.Sprintf("the sets %s and %s both have the attribute %q, and one entity would hold both",
					first.Def.ID, second.Def.ID, name.ID),
				Hint: "give it one of them, or rename the attribute", Word: second.Def.ID,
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

func (s *System) rebuildAttributes(a *Actor, base map[string]float64) (err error) {
	size := 0
	for _, held := range a.sets {
		if held.slot.Current != nil {
			size += len(held.slot.Current.Attributes)
		}
	}
	var room, before [16]attribute
	fresh := Actor{attributes: slices.Grow(room[:0], size)}
	for _, held := range a.sets {
		if held.slot.Current == nil {
			continue
		}
		for i := range held.slot.Current.Attributes {
			rules := &held.slot.Current.Attributes[i]
			if fresh.attribute(rules.Slot) != nil {
				err = a.CanHold([]*SetSlot{held.slot})
				continue
			}
			fresh.attributes = append(fresh.attributes, a.carryOver(rules, base))
		}
	}
	old := append(before[:0], a.attributes...)
	if s.Swap.KeepsDormant {
		for _, at := range old {
			if at.base != at.initial && fresh.attribute(at.name()) == nil {
				a.own().dormant = append(a.dormant, unruled(at.name(), at.base, at.current, at.initial))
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

// carryOver returns an attribute under new rules. A base that is still at its default takes the new one.
func (a *Actor) carryOver(rules *AttributeRules, base map[string]float64) attribute {
	initial, overridden := a.Profile.Base[rules.Def.Name]
	if !overridden {
		initial = rules.Def.Base
	}
	at := attribute{rules: rules, base: initial, initial: initial}
	old := a.attribute(rules.Slot)
	at.emptied = old != nil && old.emptied && rules.Def.OnEmpty != nil
	if i := a.sleeper(rules.Slot); i >= 0 {
		if was := a.dormant[i]; was.base != was.initial {
			at.base = was.base
		}
		a.dormant = slices.Delete(a.dormant, i, i+1)
	} else if old == nil {
		if value, ok := base[rules.Def.Name]; ok {
			at.base = value
		}
	} else if initial == old.initial || old.base != old.initial && old.base != a.clamp(old, old.initial) {
		at.base = old.base
	}
	return at
}

// sleeper returns the place of an attribute among the dormant ones, or -1.
func (a *Actor) sleeper(name Attribute) int {
	return slices.IndexFunc(a.dormant, func(at attribute) bool { return at.name() == name })
}

// recomputeAll works out every attribute afresh, bounds first, so that no base is clamped to a bound
// that is about to move.
func (s *System) recomputeAll(a *Actor, old []attribute) {
	for i := range a.attributes {
		at := &a.attributes[i]
		at.modifiers, at.current = 0, math.NaN()
		for _, e := range a.effects {
			for j := range e.rules.Modifiers {
				if e.rules.Modifiers[j].Attribute == at.name() && e.rules.PeriodMicros == 0 {
					at.modifiers++
				}
			}
		}
	}
	for i := range a.attributes {
		a.resolve(&a.attributes[i])
	}
	var room [16]*attribute
	before, changed := Actor{attributes: old}, room[:0]
	for i := range a.attributes {
		at := &a.attributes[i]
		was := before.attribute(at.name())
		if was != nil && was.current != at.current {
			s.noteAttribute(a, at.name(), was.current)
			s.noteIfEmptied(a, at, was.current)
		}
		if was == nil || was.current != at.current {
			changed = append(changed, at)
		}
	}
	for _, at := range changed {
		for _, e := range a.captors {
			s.follow(e, a, at)
		}
	}
}

// resolve gives a value to an attribute that has none yet, and before that to its bounds.
func (a *Actor) resolve(at *attribute) {
	if !math.IsNaN(at.current) {
		return
	}
	at.current = at.base
	for _, name := range [...]Attribute{at.rules.Min.Attribute, at.rules.Max.Attribute} {
		if name == nil {
			continue
		}
		if bound := a.attribute(name); bound != nil {
			bound.bounds = true
			a.resolve(bound)
		}
	}
	at.base = a.clampBase(at, at.base)
	at.current = a.clamp(at, a.modified(at))
}
