package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// isPlain reports whether all that an effect does is add a fixed number to one attribute, at once and without conditions.
func (r *EffectRules) isPlain() bool {
	return r.Duration == nil && len(r.fixed) == 1 && r.Modifiers[0].Operation == def.Add && r.Def.Execute == nil && len(r.Cues) == 0 &&
		r.Chance == nil && r.RequiresToApply == nil && r.RemovedBy == nil && r.Removes == nil
}

// ApplyPlain is Apply in short, for a plain effect on an attribute that nothing watches or modifies. The
// outcome is the same. Where that is not the case it does nothing, and returns zero.
func (s *System) ApplyPlain(a *Actor, r *EffectRules, source def.Entity) (serial uint64) {
	if !r.plain || a.Dying || s.runaway || s.depth >= maxDepth || s.effectDepth > 0 || len(a.waiters)+len(a.captors) > 0 {
		return 0
	}
	at := a.attribute(r.Modifiers[0].Attribute)
	if at == nil || at.bounds || at.modifiers > 0 || at.rules.Def.Meta || at.rules.Def.OnExecute != nil || at.rules.Def.OnEmpty != nil ||
		len(s.Listeners.Attributes) > 0 && len(s.Listeners.Attributes[at.name()]) > 0 {
		return 0
	}
	for _, e := range a.effects {
		if e.rules.ImmuneTo != nil {
			return 0
		}
	}

	if source == 0 {
		source = a.Entity
	}
	e := s.Journal.Add(event.EffectApplied, a.Entity, r.Def.ID)
	e.Source, e.Value, e.Text = source, 1, "instant"
	if old, value := at.base, a.clamp(at, saturate(at.base+r.fixed[0].value)); value != old {
		at.base, at.current = value, value
		e = s.Journal.Add(event.Attribute, a.Entity, at.name().ID)
		e.Text, e.Source, e.Value, e.Old = r.Def.ID, source, value, old
		s.noteChange(a)
	}
	return s.Serial()
}
