package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

type attribute struct {
	rules         *AttributeRules
	base, current float64
	initial       float64 // the default that the base began at
	modifiers     int32   // how many lasting modifiers aim at it, at most
	bounds        bool    // another attribute may be bounded by it
	spreading     bool    // its change is being passed on
	emptied       bool    // its OnEmpty is yet to hear that it ran out
}

func (at *attribute) name() Attribute { return at.rules.Slot }

// unruled returns an attribute that has values, but belongs to no set.
func unruled(name Attribute, base, current, initial float64) attribute {
	return attribute{rules: &AttributeRules{Slot: name}, base: base, current: current, initial: initial}
}

// attribute looks first where the name was last found, since most actors that have it have the same sets.
func (a *Actor) attribute(name Attribute) *attribute {
	if i := uint(name.Hint); i < uint(len(a.attributes)) && a.attributes[i].rules.Slot == name {
		return &a.attributes[i]
	}
	return a.search(name)
}

func (a *Actor) search(name Attribute) *attribute {
	for i := range a.attributes {
		if a.attributes[i].rules.Slot == name {
			name.Hint = i
			return &a.attributes[i]
		}
	}
	return nil
}

func (a *Actor) named(name string) *attribute {
	for i := range a.attributes {
		if a.attributes[i].name().ID == name {
			return &a.attributes[i]
		}
	}
	return nil
}

// Values returns the base and current value of an attribute, if the actor has it.
func (a *Actor) Values(name string) (base, current float64, ok bool) {
	if at := a.named(name); at != nil {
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
	at := a.named(name)
	if at == nil {
		return a.Lacks(name)
	}
	mark := len(s.pending)
	by := s.executionOn(a)
	s.changeBase(a, at, value, by.effect, by.source)
	s.settle(mark)
	return nil
}

// changeBase sets a base on behalf of an effect or ability, and returns by how much it moved.
func (s *System) changeBase(a *Actor, at *attribute, value float64, by string, source def.Entity) float64 {
	old := at.base
	at.base = a.clampBase(at, value)
	if at.base == old {
		return 0
	}
	change := saturate(at.base - old)
	if !at.rules.Def.Meta {
		e := s.Journal.Add(event.Attribute, a.Entity, at.name().ID)
		e.Text, e.Source, e.Value, e.Old = by, source, at.base, old
	}
	s.update(a, at)
	return change
}

func (a *Actor) bound(b *Bound) float64 {
	if b.Attribute != nil {
		if at := a.attribute(b.Attribute); at != nil {
			return at.current
		}
	}
	return b.Number
}

// clamp keeps a value within bounds. Where they cross, the minimum wins.
func (a *Actor) clamp(at *attribute, value float64) float64 {
	r := at.rules
	limit, floor := r.Max.Number, r.Min.Number
	if r.Max.Attribute != nil {
		limit = a.bound(&r.Max)
		if a.transition != nil {
			limit = max(limit, a.transition.earlier(&r.Max, limit))
		}
	}
	if r.Min.Attribute != nil {
		floor = a.bound(&r.Min)
		if a.transition != nil {
			floor = min(floor, a.transition.earlier(&r.Min, floor))
		}
	}
	if value > limit {
		value = limit
	}
	if value < floor {
		value = floor
	}
	return value + 0 // never a negative zero
}

// recompute brings an attribute's current value up to date, and then all that follows from it.
func (s *System) recompute(a *Actor, at *attribute) {
	at.base = a.clampBase(at, at.base)
	s.update(a, at)
}

// update is recompute for a base that is within its bounds.
func (s *System) update(a *Actor, at *attribute) {
	if at.rules.Def.Overdraw {
		at.base = a.clampBase(at, at.base) // what it was overdrawn on may have gone
	}
	value := at.base
	if at.modifiers > 0 {
		if value = a.modified(at) + 0; at.rules.Def.Min != nil || at.rules.Def.Max != nil { // never a negative zero
			value = a.clamp(at, value)
		}
	}
	if value == at.current {
		return
	}
	// An effect that would close a cycle is refused, but a reload or a new attribute set can close one too.
	if at.spreading {
		s.reportCycle(at)
		return
	}
	if s.Changed != nil || len(a.waiters) > 0 || len(s.Listeners.Attributes) > 0 {
		s.noteAttribute(a, at.name(), at.current)
	}
	old := at.current
	at.current = value
	if at.rules.Def.OnEmpty != nil {
		s.noteIfEmptied(a, at, old)
	}
	if at.bounds || len(a.captors) > 0 {
		s.spread(a, at)
	}
}

// spread passes a change on to the attributes that one bounds, and to the effects that follow it.
func (s *System) spread(a *Actor, at *attribute) {
	at.spreading = true
	if at.bounds {
		for i := range a.attributes {
			if other := &a.attributes[i]; other.boundedBy(at.name()) {
				s.recompute(a, other)
			}
		}
	}
	for _, e := range a.captors {
		s.follow(e, a, at)
	}
	at.spreading = false
}

func (s *System) reportCycle(at *attribute) {
	s.Journal.Report(&at.rules.At, "", &def.Fault{
		Message: at.name().ID + " depends on itself, through bounds or live captures",
		Hint:    "bound one attribute of the cycle by a number, or set snapshot = true on one of the captures",
	})
}

func (at *attribute) boundedBy(name Attribute) bool {
	return at.rules.Min.Attribute == name || at.rules.Max.Attribute == name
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
