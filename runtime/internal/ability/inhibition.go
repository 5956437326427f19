package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// An effect is inhibited while its target's tags fail its requires.ongoing. It stays on the target and its timers run,
// but it gives no modifiers, tags, abilities, blocks, immunity or cues, and its executions are lost. It resumes once the
// tags allow. An effect whose requires.remove holds ends for good.

// maxSwitches is how often one change may switch an effect on and off before that counts as endless.
const maxSwitches = 16

// reviewEffects ends, inhibits and resumes effects until they all agree with the actor's tags. Each such change may
// change the tags and run scripts, so the review then starts over.
func (s *System) reviewEffects(a *Actor) {
	switches := 0
	changesLeft := kernel.MaxDepth * (len(a.effects) + 1)
	for {
		e, mustEnd := a.firstOutOfLine()
		switch {
		case e == nil:
			return
		case mustEnd:
			s.remove(e, "removed")
		case e.switching >= maxSwitches || switches >= maxSwitches*len(a.effects):
			switches = 0
			e = s.findOscillator(e)
			s.Journal.Report(&e.rules.At, "requires.ongoing", &def.Fault{
				Message: "the effect was switched on and off without end, so it was removed",
				Hint:    "its requirement must not depend on the tags it grants",
			})
			s.remove(e, "removed")
		default:
			switches++
			s.setInhibited(e, !e.inhibited)
		}

		changesLeft--
		if changesLeft == 0 {
			// Listeners keep bringing back the effects that end here. After an overrun those are refused, so the loop ends.
			err := s.Overrun("effects are removed and applied again without end")
			s.Journal.Report(&e.rules.At, "", err)
		}
	}
}

// firstOutOfLine returns the oldest effect that the actor's tags should end, inhibit or resume, or nil.
func (a *Actor) firstOutOfLine() (e *Active, mustEnd bool) {
	for _, e := range a.effects {
		if e.rules.RemovedBy != nil && e.rules.RemovedBy.Matches(&a.Tags) {
			return e, true
		}
		mayRun := e.rules.RequiresOngoing.Matches(&a.Tags)
		if mayRun == e.inhibited {
			return e, false
		}
	}
	return nil, false
}

// findOscillator returns the effect to blame for switching one without end, which may be that one. It follows the tag
// that decides each requirement back to the effect that grants it, for enough steps to be inside the loop that they make.
func (s *System) findOscillator(e *Active) *Active {
	a := e.target
	for range a.effects {
		decisive := e.rules.RequiresOngoing.Decisive(&a.Tags)
		decides := func(id tag.ID) bool { return s.Tags.Under(id, decisive) }
		i := slices.IndexFunc(a.effects, func(other *Active) bool {
			return other.rules.RequiresOngoing != nil && slices.ContainsFunc(other.rules.GrantsTags, decides)
		})
		if i < 0 {
			break
		}
		e = a.effects[i]
	}
	return e
}

// setInhibited inhibits an effect that is running, or resumes one that is inhibited.
func (s *System) setInhibited(e *Active, inhibited bool) {
	a := e.target
	resumes := !inhibited
	e.switching++

	mark := len(s.pending)
	e.inhibited = inhibited
	if resumes {
		s.gain(a, e.rules.GrantsTags...)
	} else {
		s.lose(a, e.rules.GrantsTags...)
	}
	s.updateModified(e.rules, a)
	if resumes && e.rules.Def.OnResume != def.KeepRhythm {
		s.restartPeriod(e)
	}
	s.settle(mark)

	s.syncCues(e)
	s.syncGrants(e)
	if resumes && e.rules.Def.OnResume == def.ExecuteAndRestart && e.rules.isPeriodic() {
		s.executePeriodic(e)
	}
	e.switching--
}

// reviewModifiers works out again the attributes that have a modifier with a When, after a change of the actor's tags.
func (s *System) reviewModifiers(a *Actor) {
	mark := len(s.pending)
	for _, e := range a.effects {
		if e.rules.hasWhen {
			s.updateModified(e.rules, a)
		}
	}
	s.settle(mark)
}
