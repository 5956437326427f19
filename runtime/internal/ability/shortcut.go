package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// isPlain reports whether all that an effect does is add a fixed number to one attribute, at once and without conditions.
func (r *EffectRules) isPlain() bool {
	return r.Length == nil && len(r.fixed) == 1 && r.Changes[0].Operation == def.Add && r.Execute == nil && len(r.CueTags) == 0 &&
		r.Odds == nil && r.ToApply == nil && r.Until == nil && r.Removal == nil
}

// ApplyPlain is Apply in short, for a plain effect on an attribute that nothing watches or modifies. The
// outcome is the same. Where that is not the case it does nothing, and returns zero.
func (s *System) ApplyPlain(a *Actor, r *EffectRules, source def.Entity) (serial uint64) {
	if !r.plain || a.Dying || s.runaway || s.depth >= maxDepth || s.effectDepth > 0 || len(a.waiters)+len(a.captors) > 0 {
		return 0
	}
	at := a.attribute(r.Changes[0].Attribute)
	if at == nil || at.bounds || at.modifiers > 0 || at.rules.Meta || at.rules.OnExecute != nil || at.rules.OnEmpty != nil ||
		len(s.Listeners.Attributes) > 0 && len(s.Listeners.Attributes[at.name()]) > 0 {
		return 0
	}
	for _, e := range a.effects {
		if e.rules.Immunity != nil {
			return 0
		}
	}

	if source == 0 {
		source = a.Entity
	}
	e := s.Journal.Add(event.EffectApplied, a.Entity, r.ID)
	e.Source, e.Value, e.Text = source, 1, "instant"
	if old, value := at.base, a.clamp(at, saturate(at.base+r.fixed[0].value)); value != old {
		at.base, at.current = value, value
		e = s.Journal.Add(event.Attribute, a.Entity, at.name().ID)
		e.Text, e.Source, e.Value, e.Old = r.ID, source, value, old
		s.noteChange(a)
	}
	return s.Serial()
}
