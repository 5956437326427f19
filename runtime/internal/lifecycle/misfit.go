package lifecycle

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/state"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// componentMisfits warns of the values from play, in components, that will not have the type of their next defaults.
func (l *Lifecycle) componentMisfits(features []*def.Feature) def.Faults {
	m := newMisfitFinder(features)
	for _, e := range l.Entities.OldestFirst() {
		for c := range e.Components() {
			m.inspect(c)
		}
		for _, c := range l.Components.Dormant(e.Entity) {
			m.inspect(c)
		}
	}
	return m.warnings
}

// misfitFinder finds the fields of components that misfit, and warns once for each, however many entities hold it.
type misfitFinder struct {
	// next holds each component's next defaults and its feature, by ID.
	next map[string]nextComponent
	// retyped says of old defaults whether any has changed type. Entities that were spawned alike share them.
	retyped  map[*plain.Table]bool
	warned   map[def.Origin]bool
	warnings def.Faults
}

type nextComponent struct {
	feature  string
	defaults *plain.Table
}

func newMisfitFinder(features []*def.Feature) *misfitFinder {
	m := &misfitFinder{next: map[string]nextComponent{}, retyped: map[*plain.Table]bool{}, warned: map[def.Origin]bool{}}
	for _, f := range features {
		for _, c := range f.Components {
			m.next[c.ID] = nextComponent{feature: f.ID, defaults: c.Fields}
		}
	}
	return m
}

// inspect looks at a component's fields only if one of its defaults has changed type, which few have.
func (m *misfitFinder) inspect(c *component.Instance) {
	old := c.Defaults()
	retyped, known := m.retyped[old]
	if !known {
		retyped = len(state.FindMisfits(old, old, m.next[c.Slot.ID].defaults, false)) > 0
		m.retyped[old] = retyped
	}
	if !retyped {
		return
	}

	const cure = "give the field a new name, or convert the old value where it is read"
	next := m.next[c.Slot.ID]
	at := def.Origin{Feature: next.feature, Kind: "component", ID: c.Slot.ID, Path: "fields."}
	for _, misfit := range state.FindMisfits(c.Fields, old, next.defaults, true) {
		if warning := misfit.Warning(at, cure); !m.warned[warning.Origin] {
			m.warned[warning.Origin] = true
			m.warnings = append(m.warnings, warning)
		}
	}
}
