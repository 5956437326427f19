package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Grant is one giver's grant of an ability to an actor.
type Grant struct {
	Slot  *Slot
	Level float64
	Input tag.ID
	// Item is the equipment that gave it, or nil.
	Item *def.ItemHandle

	owner     *Actor // nil before it is granted, and once revoked
	rules     *Rules // the definition whose triggers are counted
	started   bool
	startedAt int64  // the tick of its last start
	root      uint64 // the serial of its last cast, if it is passive
}

func (g *Grant) is(r GrantRules) bool { return g.Slot == r.Ability && g.Input == r.Input }

// Grant gives an actor an ability. A passive one starts, and so does one whose tag is present.
func (s *System) Grant(a *Actor, g *Grant) {
	g.owner = a
	a.own().grants = append(a.grants, g)
	a.adopt(g, g.Slot.Current)
	s.startUnprompted(g)
}

// adopt points a grant at a definition, or at none.
func (a *Actor) adopt(g *Grant, rules *Rules) {
	byTag := func(t Trigger) bool { return t.On != def.EventSent }
	if g.rules != nil && slices.ContainsFunc(g.rules.Triggers, byTag) {
		a.tagTriggers--
	}
	if g.rules = rules; rules != nil && slices.ContainsFunc(rules.Triggers, byTag) {
		a.tagTriggers++
	}
}

func (s *System) startUnprompted(g *Grant) {
	a := g.owner
	if a == nil || g.rules == nil || a.IsActive(g.Slot) {
		return
	}
	if a.warrants(g.rules) {
		s.try(g, &start{})
	}
}

// warrants reports whether an ability should be running on the actor unprompted.
func (a *Actor) warrants(r *Rules) bool {
	present := func(t Trigger) bool { return t.On == def.TagPresent && a.Tags.Has(t.Tag) }
	return r.Def.Policy == def.Passive || slices.ContainsFunc(r.Triggers, present)
}

// Revoke takes a grant back, and cancels the casts that came of it. It reports whether it was in force.
func (s *System) Revoke(g *Grant) bool {
	a := g.owner
	if a == nil {
		return false
	}
	s.Descend()
	defer s.Leave()
	g.owner = nil
	a.grants = without(a.grants, g)
	a.adopt(g, nil)
	if !slices.ContainsFunc(a.casts, func(t *Task) bool { return t.grant == g }) {
		return true
	}
	heir := a.grantOf(g.Slot)
	each(a.casts, func(t *Task) {
		switch {
		case t.grant != g:
		case heir != nil && heir.owner != nil:
			t.grant, heir.started = heir, true
		default:
			s.end(t, true)
		}
	})
	return true
}

func itemOf(h *def.ItemHandle) def.ItemHandle {
	if h == nil {
		return def.ItemHandle{}
	}
	return *h
}

// shadowed reports whether equipment that was put on later has a grant on the same input tag. Equipment
// shadows every grant that no item gave.
func (a *Actor) shadowed(g *Grant) bool {
	for _, other := range slices.Backward(a.grants) {
		if other.Item != nil && other.Input == g.Input {
			return other.Item != g.Item
		}
	}
	return false
}

// AbilitiesOn returns the IDs of the abilities that a press of an input tag would try, in that order.
func (a *Actor) AbilitiesOn(input tag.ID) (ids []string) {
	for _, g := range a.grants {
		if g.Input == input && !a.shadowed(g) && !slices.Contains(ids, g.Slot.ID) {
			ids = append(ids, g.Slot.ID)
		}
	}
	return ids
}

// grantOf returns the grant that starts an ability: the one of the highest level, then the newest.
func (a *Actor) grantOf(slot *Slot) (best *Grant) {
	for _, g := range a.grants {
		if g.Slot == slot && g.rules != nil && (best == nil || g.Level >= best.Level) {
			best = g
		}
	}
	return best
}

// Abilities returns the IDs of the abilities that the actor is granted, sorted.
func (a *Actor) Abilities() []string {
	ids := make([]string, len(a.grants))
	for i, g := range a.grants {
		ids[i] = g.Slot.ID
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *System) triggerByTag(a *Actor, id tag.ID, has bool) {
	if !has {
		each(a.casts, func(t *Task) {
			if t.rules.triggeredBy(def.TagPresent, id) {
				s.end(t, true)
			}
		})
		return
	}
	each(a.grants, func(g *Grant) {
		if g == a.grantOf(g.Slot) && a.Tags.Has(id) &&
			(g.rules.triggeredBy(def.TagAdded, id) || g.rules.triggeredBy(def.TagPresent, id)) {
			s.try(g, &start{event: s.Tags.Name(id)})
		}
	})
}

func (r *Rules) triggeredBy(kind def.TriggerKind, id tag.ID) bool {
	return slices.ContainsFunc(r.Triggers, func(t Trigger) bool { return t.On == kind && t.Tag == id })
}
