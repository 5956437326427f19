package specgen

import (
	"bytes"
	"context"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// survey is what a first playing, with every input, finds.
type survey struct {
	checksums checksums
	// hash is the world's at the end.
	hash string
	// faultTick is that of the first fault in a script, if there is one.
	faultTick int64
	outcome   *timeline.Outcome
	aims      *aimTracker
}

// survey plays the recording to its end, or to its first script fault, which it puts in the spec.
func (j *job) survey(ctx context.Context) (*survey, error) {
	s := &survey{checksums: checksums{}, aims: newAimTracker(j.recording.LastTick)}
	p, err := j.play(ctx, nil, j.recording.LastTick, observer{
		onEvents:    func(p *playback.Playback, events []event.Event) bool { return j.surveyEvents(s, p, events) },
		beforeInput: func(i int) { s.aims.addInput(i, j.inputs[i]) },
	})
	if err != nil {
		return nil, err
	}
	if err := j.takeLimits(p); err != nil {
		return nil, err
	}
	if m := p.Mismatch(); m != nil {
		j.spec.Warnings = append(j.spec.Warnings, m)
	}
	s.hash = p.Game().World().Hash()
	return s, nil
}

// surveyEvents adds a batch of events to a survey, and reports whether no script has failed.
func (j *job) surveyEvents(s *survey, p *playback.Playback, events []event.Event) bool {
	world := p.Game().World()
	isFirst := s.outcome == nil
	if isFirst {
		s.outcome = timeline.NewOutcome(world)
	}
	if isFirst || slices.ContainsFunc(events, changesCode) {
		j.readsAccounts = j.readsAccounts || mentionsAccounts(p.Game())
	}
	s.outcome.Add(events)
	s.checksums.add(world, events)
	s.aims.addEvents(p, events)
	for _, e := range events {
		f, isFault := e.Detail.(*def.Fault)
		if isFault && f.File != "" && j.spec.Fault == nil {
			j.spec.Fault = f
			s.faultTick = e.Tick
		}
	}
	return j.spec.Fault == nil
}

func changesCode(e event.Event) bool { return e.Kind == event.Feature || e.Kind == event.Reload }

// mentionsAccounts reports whether a file of an active feature has the word "account" in it.
func mentionsAccounts(game *bindings.Game) bool {
	folders := game.Catalog().Folders()
	for _, id := range game.World().Features() {
		for _, source := range folders[id].Files {
			if bytes.Contains(source, []byte("account")) {
				return true
			}
		}
	}
	return false
}
