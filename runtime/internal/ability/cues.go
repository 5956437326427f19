package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
)

// syncCues tells the cues of an effect whether it is running, if that has changed.
func (s *System) syncCues(e *Active) {
	if e.shown != nil || len(e.rules.Cues) > 0 {
		s.changeCues(e)
	}
}

func (s *System) changeCues(e *Active) {
	if shown := e.shown; shown != nil && (!e.running() || !slices.Equal(shown.Cues, e.rules.Cues)) {
		for e.payCues() {
			s.sendCues(shown, new(e.application()), cue.Execute, e.amounts(), int(e.stacks))
		}
		e.shown = nil
		s.sendCues(shown, new(e.application()), cue.Removed, e.amounts(), int(e.stacks))
	}
	if e.shown == nil && len(e.rules.Cues) > 0 && e.running() {
		e.own().shown = e.rules
		s.sendCues(e.rules, new(e.application()), cue.Active, e.amounts(), int(e.stacks))
	}
}

// oweCues notes that an execution begins. Its cues follow it, unless it ends or inhibits its own effect: they must
// then go out early, since a client drops all it has of a cue when it hears "removed".
func (e *Active) oweCues() {
	if len(e.rules.Cues) > 0 {
		e.own().owedCues++
	}
}

// payCues reports whether the cues of an execution are still owed. The caller must then send them.
func (e *Active) payCues() bool {
	if e.owedCues == 0 {
		return false
	}
	e.owedCues--
	return true
}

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
		s.host.Cue(app.target, id, phase, params)
	}
}
