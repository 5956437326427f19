package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
)

// A lasting effect sends its cues "active" when it starts to run, "execute" after each execution, and "removed" when it
// ends or is inhibited. A client drops all it has of a cue on "removed", so that must be the last. Yet an execution may end
// its own effect. So the cues of an execution are owed from its start, and whatever sends "removed" sends those first.

// syncCues tells the cues of an effect whether it is running, if that has changed.
func (s *System) syncCues(e *Active) {
	if e.shown != nil || len(e.rules.Cues) > 0 {
		s.changeCues(e)
	}
}

// changeCues is apart from syncCues so that the case of an effect without cues is inlined.
func (s *System) changeCues(e *Active) {
	shown := e.shown
	if shown != nil && (!e.running() || !slices.Equal(shown.Cues, e.rules.Cues)) {
		for e.owedCues > 0 {
			s.sendOwedCues(e, shown, new(e.application()), e.amounts(), int(e.stacks))
		}
		e.shown = nil
		s.sendCues(shown, new(e.application()), cue.Removed, e.amounts(), int(e.stacks))
	}

	if e.shown == nil && len(e.rules.Cues) > 0 && e.running() {
		e.own().shown = e.rules
		s.sendCues(e.rules, new(e.application()), cue.Active, e.amounts(), int(e.stacks))
	}
}

// oweCues notes that an execution begins. After it, the caller calls sendOwedCues if any are still owed.
func (e *Active) oweCues() {
	if len(e.rules.Cues) > 0 {
		e.own().owedCues++
	}
}

// sendOwedCues sends the cues of one execution, which must be owed.
func (s *System) sendOwedCues(e *Active, r *EffectRules, app *Application, amounts []amount, stacks int) {
	e.owedCues--
	s.sendCues(r, app, cue.Execute, amounts, stacks)
}

// sendCues sends each cue of an effect. Their magnitude is that of its first modifier, times the stacks.
func (s *System) sendCues(r *EffectRules, app *Application, phase cue.Phase, amounts []amount, stacks int) {
	for _, id := range r.Cues {
		params := &def.Cue{Source: app.From, Level: app.Level}
		if len(amounts) > 0 {
			params.Magnitude = saturate(float64(amounts[0].value * float64(stacks)))
		}
		if location, ok := app.Payload.Field("location").(geom.Vec3); ok {
			params.Location = &location
		}
		if normal, ok := app.Payload.Field("normal").(geom.Vec3); ok {
			params.Normal = &normal
		}
		s.beginNaming(app.From)
		s.host.Cue(app.target, r, id, phase, params)
		s.endNaming()
	}
}
