package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// attribute is one number of one actor. Executions, costs and scripts change its base. Its current value is the base
// with the lasting modifiers (see aggregate.go) and within the bounds (see bounds.go), and is worked out at each change.
//
// Scripts may replace an actor's list of attributes, so a pointer to one must not be kept across a callback.
type attribute struct {
	rules         *AttributeRules
	base, current float64
	defaultBase   float64 // tells a reload whether the base has moved since the start
	modifiers     int32   // how many lasting modifiers aim at it, inhibited ones too
	isBound       bool    // it may be the minimum or maximum of another attribute
	propagating   bool    // its change is being passed on, so a second change means a cycle
	emptied       bool    // it has run out, and its OnEmpty has yet to run
}

func (at *attribute) name() Attribute { return at.rules.Slot }

// attributeWithoutSet returns an attribute that has only a name and values, such as a dormant one.
func attributeWithoutSet(name Attribute, base, current, defaultBase float64) attribute {
	return attribute{rules: &AttributeRules{Slot: name}, base: base, current: current, defaultBase: defaultBase}
}

// attribute returns nil if the actor has none of that name. It looks first at the index where the name was last found,
// since most actors that have it have the same sets.
func (a *Actor) attribute(name Attribute) *attribute {
	if i := uint(name.Hint); i < uint(len(a.attributes)) && a.attributes[i].rules.Slot == name {
		return &a.attributes[i]
	}
	return a.searchAttributes(name)
}

func (a *Actor) searchAttributes(name Attribute) *attribute {
	for i := range a.attributes {
		if a.attributes[i].rules.Slot == name {
			name.Hint = i
			return &a.attributes[i]
		}
	}
	return nil
}

// attributeNamed is attribute for a name that has not been looked up.
func (a *Actor) attributeNamed(name string) *attribute {
	for i := range a.attributes {
		if a.attributes[i].name().ID == name {
			return &a.attributes[i]
		}
	}
	return nil
}

// Values returns the base and current value of an attribute, if the actor has it.
func (a *Actor) Values(name string) (base, current float64, ok bool) {
	if at := a.attributeNamed(name); at != nil {
		return at.base, at.current, true
	}
	return 0, 0, false
}

// ValuesOf is Values for a name that has been looked up, or is nil.
func (a *Actor) ValuesOf(name Attribute) (base, current float64, ok bool) {
	if name != nil {
		if at := a.attribute(name); at != nil {
			return at.base, at.current, true
		}
	}
	return 0, 0, false
}

// AttributeNames returns the names of the actor's attributes, sorted.
func (a *Actor) AttributeNames() []string {
	list := make([]string, len(a.attributes))
	for i := range a.attributes {
		list[i] = a.attributes[i].name().ID
	}
	slices.Sort(list)
	return list
}

// Lacks returns the fault of using an attribute that the actor does not have.
func (a *Actor) Lacks(name string) error { return Lacks(a.Entity.String(), name, a.AttributeNames()) }

// Lacks returns the fault of using an attribute that is not among those someone holds.
func Lacks(who, name string, held []string) *def.Fault {
	f := &def.Fault{Message: fmt.Sprintf("%s has no attribute %q", who, name), Word: name}
	if match := def.Suggest(name, held); match != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", match)
	} else {
		f.Hint = "give its pawn an attribute set that has it"
	}
	return f
}

// SetBase sets the base of an attribute, within its bounds. While an effect executes on the actor, the
// change is put down to that effect, so that damage through a meta attribute keeps its author.
func (s *System) SetBase(a *Actor, name string, value float64) error {
	at := a.attributeNamed(name)
	if at == nil {
		return a.Lacks(name)
	}
	mark := len(s.pending)
	by := s.executionOn(a)
	s.changeBase(a, at, value, by.effect, by.source)
	s.settle(mark)
	return nil
}

// changeBase sets a base, within its bounds, on behalf of the effect or ability with the ID by. It returns how far the
// base moved. No script runs, and the caller settles.
func (s *System) changeBase(a *Actor, at *attribute, value float64, by string, source def.Entity) float64 {
	old := at.base
	at.base = a.clampBase(at, value)
	if at.base == old {
		return 0
	}
	change := saturate(at.base - old)

	if !at.rules.Def.Meta {
		changed := s.Journal.Add(event.Attribute, a.Entity, at.name().ID)
		changed.Text = by
		changed.Source = source
		changed.Value = at.base
		changed.Old = old
	}
	s.updateCurrent(a, at)
	s.tellProbe(by)
	return change
}

// recompute is updateCurrent for an attribute whose bounds may have moved, so it clamps the base first.
func (s *System) recompute(a *Actor, at *attribute) {
	at.base = a.clampBase(at, at.base)
	s.updateCurrent(a, at)
}

// updateCurrent works out an attribute's current value, and then all that is derived from it. The base must be within
// its bounds. No script runs, and the caller settles.
func (s *System) updateCurrent(a *Actor, at *attribute) {
	if at.rules.Def.Overdraw {
		at.base = a.clampBase(at, at.base) // the modifier that it was overdrawn on may have gone
	}
	value := at.base
	if at.modifiers > 0 {
		value = withoutNegativeZero(a.modifiedValue(at))
		if at.rules.Def.Min != nil || at.rules.Def.Max != nil {
			value = a.clamp(at, value)
		}
	}
	if value == at.current {
		return
	}
	// An effect that would close a cycle is refused, but a reload or a new attribute set can close one too.
	if at.propagating {
		s.reportCycle(at)
		return
	}

	// Asking here whether anyone watches saves most changes a call.
	if s.Changed != nil || len(a.waiters) > 0 || len(s.Listeners.Attributes) > 0 {
		s.noteAttribute(a, at.name(), at.current)
	}
	old := at.current
	at.current = value
	if at.rules.Def.OnEmpty != nil {
		s.noteIfEmptied(a, at, old)
	}
	if at.isBound || len(a.captors) > 0 {
		s.propagate(a, at)
	}
}

// propagate passes the change of an attribute on to those that it bounds, and to the effects that capture it live.
func (s *System) propagate(a *Actor, at *attribute) {
	at.propagating = true
	if at.isBound {
		for i := range a.attributes {
			if other := &a.attributes[i]; other.boundedBy(at.name()) {
				s.recompute(a, other)
			}
		}
	}
	for _, e := range a.captors {
		s.updateCaptures(e, a, at)
	}
	at.propagating = false
}

// saturate keeps an overflow from becoming infinite.
func saturate(x float64) float64 {
	if x > math.MaxFloat64 {
		return math.MaxFloat64
	}
	if x < -math.MaxFloat64 {
		return -math.MaxFloat64
	}
	return x
}

// withoutNegativeZero turns −0, which would print as "-0", into 0. Adding zero changes no other number.
func withoutNegativeZero(x float64) float64 { return x + 0 }
