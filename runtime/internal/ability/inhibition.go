package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// maxSwitches is how often one change may switch an effect on and off before that counts as endless.
const maxSwitches = 16

// reviewEffects ends, inhibits and resumes effects until they all agree with the actor's tags.
func (s *System) reviewEffects(a *Actor) {
	switches, changesLeft := 0, kernel.MaxDepth*(len(a.effects)+1)
	for i := 0; i < len(a.effects); i++ {
		e := a.effects[i]
		switch {
		case e.rules.RemovedBy != nil && e.rules.RemovedBy.Matches(&a.Tags):
			s.remove(e, "removed")
		case e.inhibited != e.rules.RequiresOngoing.Matches(&a.Tags):
			continue
		case e.switching >= maxSwitches || switches >= maxSwitches*len(a.effects):
			e, switches = s.oscillator(e), 0
			s.Journal.Report(&e.rules.At, "requires.ongoing", &def.Fault{
				Message: "the effect was switched on and off without end, so it was removed",
				Hint:    "its requirement must not depend on the tags it grants",
			})
			s.remove(e, "removed")
		default:
			switches++
			s.setInhibited(e, !e.inhibited)
		}
		if changesLeft--; changesLeft == 0 {
			// Listeners keep bringing back the effects that end here. From now on they are refused.
			s.Journal.Report(&e.rules.At, "", s.Overrun("effects are removed and applied again without end"))
		}
		i = -1
	}
}

// oscillator returns the effect to blame for switching another without end. It follows the tags that
// decide each requirement back to the effects that grant them, until these come round.
func (s *System) oscillator(e *Active) *Active {
	a := e.target
	for range a.effects {
		decisive := e.rules.RequiresOngoing.Decisive(&a.Tags)
		i := slices.IndexFunc(a.effects, func(other *Active) bool {
			return other.rules.RequiresOngoing != nil && slices.ContainsFunc(other.rules.GrantsTags, func(id tag.ID) bool { return s.Tags.Under(id, decisive) })
		})
		if i < 0 {
			break
		}
		e = a.effects[i]
	}
	return e
}

func (s *System) setInhibited(e *Active, inhibited bool) {
	a, mark := e.target, len(s.pending)
	e.inhibited = inhibited
	e.switching++
	if inhibited {
		s.lose(a, e.rules.GrantsTags...)
	} else {
		s.gain(a, e.rules.GrantsTags...)
	}
	s.recomputeChanges(e.rules, a)
	if !inhibited && e.rules.Def.OnResume != def.KeepRhythm {
		s.restartPeriod(e)
	}
	s.settle(mark)
	s.syncCues(e)
	s.syncGrants(e)
	if !inhibited && e.rules.Def.OnResume == def.ExecuteAndRestart && e.rules.PeriodMicros != 0 {
		s.pulse(e)
	}
	e.switching--
}
