package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Toggle implements api.Features. From a callback, it refuses what is sure to fail and defers the rest.
func (s *Session) Toggle(feature string, on bool) (reason, message string, err error) {
	c := s.running.catalog
	if c.features[feature] == nil {
		return "", "", c.notInstalled(feature)
	}
	reason, message = s.toggleRefusal(feature, on)

	// An earlier toggle that is still waiting may lift the refusal.
	if s.World.Busy() && (reason == "" || len(s.pendingToggles) > 0) {
		s.deferToggle(feature, on)
		return "", "", nil
	}
	isOn := s.running.byID[feature] != nil
	if reason != "" || on == isOn {
		return reason, message, nil
	}

	known := s.running.faults
	sel := s.toggled(feature, on)
	ids, missing := sel.choose(c)
	faults := s.swap(c, sel, ids, missing, s.World.Swap)
	switch {
	case faults.Failed() && on:
		return "broken", faults.Error(), nil
	case faults.Failed():
		return "needed", faults.Error(), nil
	}
	s.logNewWarnings(faults, known)
	return "", "", nil
}

// toggle is the arguments of a call of [Session.Toggle].
type toggle struct {
	feature string
	on      bool
}

// deferToggle toggles a feature at the end of the tick.
func (s *Session) deferToggle(feature string, on bool) {
	s.pendingToggles = append(s.pendingToggles, toggle{feature: feature, on: on})
	s.World.Defer(s.runNextToggle)
}

// runNextToggle runs the oldest toggle that waits. Its caller has gone, so a refusal is a fault.
func (s *Session) runNextToggle() {
	next := s.pendingToggles[0]
	s.pendingToggles = s.pendingToggles[1:]
	reason, message, err := s.Toggle(next.feature, next.on)
	if reason != "" || err != nil {
		s.World.Report(&def.Fault{Origin: def.Origin{Feature: next.feature}, Message: cmp.Or(message, fmt.Sprint(err))})
	}
}

// logNewWarnings logs the warnings that are not known already. A toggle has no caller to show them.
func (s *Session) logNewWarnings(warnings, known def.Faults) {
	isKnown := make(map[string]bool, len(known))
	for _, f := range known {
		isKnown[f.Error()] = true
	}
	for _, w := range warnings {
		if isKnown[w.Error()] {
			continue
		}
		// The event has the place apart from its text.
		text := strings.TrimPrefix(w.Error(), w.String()+": ")
		s.World.Emit(event.Event{Kind: event.Log, Name: "warn", Text: text, Detail: &event.LogDetail{At: w.Origin}})
	}
}

// toggled returns the selection with a feature on or off. Its dependencies come on with it, and stay on.
func (s *Session) toggled(feature string, on bool) selection {
	sel := s.selection
	if !on {
		sel.off = append(slices.Clone(sel.off), feature)
		return sel
	}
	needed, _ := selection{with: []string{feature}}.choose(s.running.catalog)
	sel.off = without(sel.off, func(id string) bool { return slices.Contains(needed, id) })
	sel.on = sortedSet(sel.on, needed)
	return sel
}

// toggleRefusal returns what the manifests alone say against a toggle, or nothing.
func (s *Session) toggleRefusal(feature string, on bool) (reason, message string) {
	if on {
		return s.activationRefusal(feature)
	}
	if strings.HasPrefix(s.selection.experience, feature+":") {
		return "needed", fmt.Sprintf("cannot deactivate %s: the experience is its own", feature)
	}
	for _, d := range s.running.declared {
		if !d.Script.Spec && d.dependsOn(feature) {
			return "needed", fmt.Sprintf("cannot deactivate %s: %s depends on it", feature, d.ID)
		}
	}
	return "", ""
}

// activationRefusal is [Session.toggleRefusal] for turning a feature on.
func (s *Session) activationRefusal(feature string) (reason, message string) {
	c := s.running.catalog
	ids, faults := s.toggled(feature, true).choose(c)
	var features []*def.Feature
	for _, id := range ids {
		features = append(features, c.features[id].feature)
		faults = append(faults, c.features[id].Faults()...)
	}
	if faults.Failed() {
		return "broken", faults.Error()
	}

	_, faults = runtime.Select(features, "", ids...)
	if faults.Failed() {
		return "conflict", faults.Error()
	}
	return "", ""
}
