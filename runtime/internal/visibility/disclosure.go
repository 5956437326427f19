package visibility

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// Disclosure says who may hear of one of the events that the journal's last Read returned.
func (s *System) Disclosure(index int) event.Disclosure {
	e, number := s.Journal.Reread(index)
	visibility, _ := s.Of(e.Entity) // one that is not known went before the world had secrets
	d := event.Disclosure{
		Visibility:   visibility,
		AudienceThen: s.recent.audienceAt(e.Entity, number, visibility.Audience),
		Owner:        visibility.Owner,
	}
	c := s.concealsOf(e.Entity)
	secret := s.recent.cues[number]
	switch {
	case s.concealsWhole(&c, e):
		d.Private = true
	case secret.whole:
		d.Private = true
		d.Owner = secret.owner
	case e.Kind == event.Loot && s.concealsOf(e.Source).Items:
		// What is rolled for a looter may go straight into its bag.
		looter, _ := s.Of(e.Source)
		d.Private = true
		d.Owner = looter.Owner
	default:
		d.Public = s.redact(&c, e, secret)
		d.Private = d.Public != nil
	}
	return d
}

func (s *System) concealsOf(h def.Entity) link.Concealment {
	if e := s.entities.Get(h); e != nil {
		return e.Plan.Conceals
	}
	return s.recent.vanished[h].conceals
}

// concealsWhole reports whether an event is about a concealed part of its entity.
func (s *System) concealsWhole(c *link.Concealment, e *event.Event) bool {
	if c.IsEmpty() {
		return false
	}
	tables := s.entities.Tables
	switch e.Kind {
	case event.Attribute:
		return slices.ContainsFunc(c.Attributes, func(a ability.Attribute) bool { return a.ID == e.Name })
	case event.AbilityRefused, event.EffectRefused:
		return true // the reason may be any tag, value or item
	case event.EffectApplied, event.EffectRemoved:
		return s.concealsEffect(c, current(&tables.Effects, e.Name))
	case event.AbilityStarted, event.AbilityEnded:
		return s.concealsAbility(c, current(&tables.Abilities, e.Name))
	case event.Cue, event.Phase:
		id, _ := s.Declared.FindKnown(e.Name) // it has been used
		return s.concealsTag(c, id)
	case event.Item, event.Loot, event.Pickup:
		return c.Items
	}
	return false
}

// current returns the rules that an ID has now, or nil.
func current[T any](table *names.Table[T], id string) *T {
	if slot := table.Lookup(id); slot != nil {
		return slot.Current
	}
	return nil
}

// redact returns a copy of an event without what it tells of a concealed part, or nil if it tells of none.
func (s *System) redact(c *link.Concealment, e *event.Event, secret cueSecret) *event.Event {
	public := *e
	switch {
	case e.Kind == event.Attribute && s.concealsCause(c, e.Text):
		public.Text = ""
		public.Source = 0
	case e.Kind == event.Cue && secret.magnitude:
		params := *e.Detail.(*def.Cue)
		params.Magnitude = 0
		public.Detail = &params
	case e.Kind == event.Spawn && c.Items && s.entities.Tables.Pickups.Lookup(e.Name) != nil:
		// A pickup is named after what it holds.
		public.Text = names.Bare(e.Name)
	default:
		return nil
	}
	return new(public)
}

// concealsCause reports whether the effect or the ability that has changed an attribute is concealed.
func (s *System) concealsCause(c *link.Concealment, id string) bool {
	if id == "" || c.IsEmpty() {
		return false
	}
	effect := current(&s.entities.Tables.Effects, id)
	cast := current(&s.entities.Tables.Abilities, id)
	if effect == nil && cast == nil {
		return s.concealsEffect(c, nil)
	}
	return effect != nil && s.concealsEffect(c, effect) || cast != nil && s.concealsAbility(c, cast)
}
