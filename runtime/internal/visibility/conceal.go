package visibility

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Concealed returns the part of an entity that only its owner's client may know.
func (s *System) Concealed(e *entity.Entity) (part def.Concealed) {
	c := &e.Plan.Conceals
	part.Items = c.Items
	for _, attribute := range c.Attributes {
		part.Attributes = append(part.Attributes, attribute.ID)
	}
	if len(c.Tags) == 0 {
		return part
	}

	for id := range e.Tags.All() {
		if s.concealsTag(c, id) {
			part.Tags = append(part.Tags, s.Tags.Name(id))
		}
	}
	slices.Sort(part.Tags)
	open := e.CuesOf(func(r *ability.EffectRules) bool { return !s.concealsEffect(c, r) })
	for _, id := range e.Cues() {
		if s.concealsTag(c, id) || !slices.Contains(open, id) {
			part.Cues = append(part.Cues, s.Tags.Name(id))
		}
	}
	return part
}

func (s *System) concealsTag(c *link.Concealment, id tag.ID) bool {
	for ; id != 0; id = s.Tags.Parent(id) {
		if slices.Contains(c.Tags, id) {
			return true
		}
	}
	return false
}

// concealsEffect takes nil for an effect whose definition has gone, and which may have granted anything.
func (s *System) concealsEffect(c *link.Concealment, r *ability.EffectRules) bool {
	if r == nil {
		return len(c.Tags) > 0 || c.Items
	}
	return c.Items && link.IsStatsOfItem(r.Def.ID) || slices.ContainsFunc(c.Tags, r.Identity.Has)
}

// concealsAbility is concealsEffect for an ability.
func (s *System) concealsAbility(c *link.Concealment, r *ability.Rules) bool {
	if r == nil {
		return len(c.Tags) > 0
	}
	isConcealed := func(id tag.ID) bool { return s.concealsTag(c, id) }
	return slices.ContainsFunc(c.Tags, r.Tags.Has) || slices.ContainsFunc(r.GrantsTags, isConcealed)
}

// Cue sends a cue that a script or the host asks for.
func (s *System) Cue(e *entity.Entity, id tag.ID, params *def.Cue) error {
	var secret cueSecret
	if s.hasSecrets {
		secret = s.secretOf(s.entities.Abilities.Author())
	}
	return s.sendCue(e, id, cue.Execute, params, secret)
}

// CueOfEffect sends one of the cues that an effect lists.
func (s *System) CueOfEffect(e *entity.Entity, r *ability.EffectRules, id tag.ID, phase cue.Phase, params *def.Cue) error {
	var secret cueSecret
	if s.hasSecrets {
		secret = s.secretOf(ability.Author{Actor: &e.Actor, Effect: r})
		// Its magnitude is the change that the first modifier makes.
		secret.magnitude = len(r.Modifiers) > 0 && slices.Contains(e.Plan.Conceals.Attributes, r.Modifiers[0].Attribute)
	}
	return s.sendCue(e, id, phase, params, secret)
}

// secretOf returns what follows for a cue from the effect or the cast that sends it.
func (s *System) secretOf(author ability.Author) cueSecret {
	if author.Actor == nil {
		return s.handledCue
	}
	e := entity.Of(author.Actor)
	c := &e.Plan.Conceals
	isConcealed := author.Effect != nil && s.concealsEffect(c, author.Effect) || author.Ability != nil && s.concealsAbility(c, author.Ability)
	if !isConcealed {
		return cueSecret{}
	}
	visibility, _ := s.Of(e.Entity)
	return cueSecret{whole: true, owner: visibility.Owner}
}

func (s *System) sendCue(e *entity.Entity, id tag.ID, phase cue.Phase, params *def.Cue, secret cueSecret) error {
	if secret == (cueSecret{}) {
		return s.entities.Cue(e, id, phase, params)
	}
	put(&s.recent.cues, s.Journal.Next(), secret)
	outer := s.handledCue
	s.handledCue = secret
	defer func() { s.handledCue = outer }()
	return s.entities.Cue(e, id, phase, params)
}
