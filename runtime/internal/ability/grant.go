package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Grant is one giver's grant of an ability to an actor. An actor may have several of one ability.
type Grant struct {
	Slot  *Slot
	Level float64
	// Input is the tag whose press starts it, or zero.
	Input tag.ID
	// Item is the equipment that gave it, or nil.
	Item *def.ItemHandle

	owner     *Actor // nil before it is granted, and once revoked
	rules     *Rules // the definition whose triggers are counted
	started   bool
	startedAt int64  // the tick of its last start
	starter   uint64 // that of its last cast, if it is passive: see task.Task.Starter
}

// cameOf reports whether the grant has the ability and input of a definition's grant.
func (g *Grant) cameOf(r GrantRules) bool { return g.Slot == r.Ability && g.Input == r.Input }

// Grant gives an actor an ability. A passive one starts, and so does one whose tag is present.
func (s *System) Grant(a *Actor, g *Grant) {
	a.addGrant(g)
	if g.rules != nil && !a.IsActive(g.Slot) && a.runsUnprompted(g.rules) {
		s.tryGrant(g, &attempt{})
	}
}

func (a *Actor) addGrant(g *Grant) {
	g.owner = a
	a.own().grants = append(a.grants, g)
	a.setRules(g, g.Slot.Current)
}

// setRules points a grant at a definition, or at none, and keeps count of the grants that watch the actor's tags.
func (a *Actor) setRules(g *Grant, rules *Rules) {
	if g.rules.watchesTags() {
		a.tagTriggers--
	}
	g.rules = rules
	if g.rules.watchesTags() {
		a.tagTriggers++
	}
}

func (r *Rules) watchesTags() bool {
	return r != nil && slices.ContainsFunc(r.Triggers, func(t Trigger) bool { return t.On != def.EventSent })
}

// runsUnprompted reports whether an ability should be running on the actor without input or an event.
func (a *Actor) runsUnprompted(r *Rules) bool {
	present := func(t Trigger) bool { return t.On == def.TagPresent && a.Tags.Has(t.Tag) }
	return r.Def.Policy == def.Passive || slices.ContainsFunc(r.Triggers, present)
}

// Revoke takes a grant back, and reports whether it was in force. The casts that came of it pass to another grant
// of the ability, or else are cancelled.
func (s *System) Revoke(g *Grant) bool {
	a := g.owner
	if a == nil {
		return false
	}
	s.Descend()
	defer s.Leave()
	g.owner = nil
	a.grants = kernel.Without(a.grants, g)
	a.setRules(g, nil)
	if !slices.ContainsFunc(a.casts, func(c *Cast) bool { return c.grant == g }) {
		return true
	}

	heir := a.grantOf(g.Slot)
	kernel.Each(a.casts, func(c *Cast) {
		switch {
		case c.grant != g:
		case heir != nil && heir.owner != nil:
			c.grant = heir
			heir.started = true
		default:
			s.cancel(c)
		}
	})
	return true
}

// itemOf returns the zero handle for nil.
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

// LevelOf returns the level at which an ability would start, if the actor is granted it.
func (a *Actor) LevelOf(slot *Slot) (level float64, granted bool) {
	if g := a.grantOf(slot); g != nil {
		return g.Level, true
	}
	return 0, false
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

// Grants returns a copy of the list of the actor's grants.
func (a *Actor) Grants() []*Grant { return slices.Clone(a.grants) }

// triggerByTag starts the abilities that the coming of a tag triggers, or cancels those that needed it present.
func (s *System) triggerByTag(a *Actor, id tag.ID, came bool) {
	if !came {
		kernel.Each(a.casts, func(c *Cast) {
			if c.rules.triggeredBy(def.TagPresent, id) {
				s.cancel(c)
			}
		})
		return
	}
	kernel.Each(a.grants, func(g *Grant) {
		// An ability that started just before may have revoked the grant, or taken the tag away again.
		if g != a.grantOf(g.Slot) || !a.Tags.Has(id) {
			return
		}
		if g.rules.triggeredBy(def.TagAdded, id) || g.rules.triggeredBy(def.TagPresent, id) {
			s.tryGrant(g, &attempt{event: s.Tags.Name(id)})
		}
	})
}

func (r *Rules) triggeredBy(kind def.TriggerKind, id tag.ID) bool {
	return slices.ContainsFunc(r.Triggers, func(t Trigger) bool { return t.On == kind && t.Tag == id })
}
