package ability

import "math"

// An attribute runs out when its current value falls to its minimum. It is then marked as emptied, and one reaction
// for the whole actor runs the OnEmpty of each such attribute.

// isEmpty reports whether a value is at an attribute's minimum, or at zero if it has none.
func (a *Actor) isEmpty(at *attribute, value float64) bool {
	floor := a.bound(&at.rules.Min)
	if math.IsInf(floor, -1) {
		floor = 0
	}
	return value <= floor
}

// noteIfEmptied queues the OnEmpty of an attribute that has just run out, after it had the old value.
func (s *System) noteIfEmptied(a *Actor, at *attribute, old float64) {
	if at.rules.Def.OnEmpty != nil && a.isEmpty(at, at.current) && !a.isEmpty(at, old) {
		at.emptied = true
		s.note(reaction{actor: a, emptied: true})
	}
}

// TellBornEmpty runs the OnEmpty of the attributes that are empty in an actor that has just been spawned.
func (s *System) TellBornEmpty(a *Actor) {
	mark := len(s.pending)
	for i := range a.attributes {
		s.noteIfEmptied(a, &a.attributes[i], math.Inf(1))
	}
	s.settle(mark)
}

// reactToEmptied runs the OnEmpty of the attributes that have run out, and still are empty. If effects are executing on
// the actor, it leaves that to the end of the outermost, so that an OnExecute, which knows who did it, comes first.
func (s *System) reactToEmptied(a *Actor) {
	for i := range s.executions {
		if s.executions[i].target == a {
			s.executions[i].emptied = true
			return
		}
	}

	for i := 0; i < len(a.attributes) && !a.Dying; i++ {
		at := &a.attributes[i]
		due := at.emptied && a.isEmpty(at, at.current)
		at.emptied = false
		if !due {
			continue
		}
		rules := at.rules // the callback may change the actor's attributes
		s.RunNested(&rules.At, "on_empty", func() error { return rules.Def.OnEmpty(a.Entity) })
	}
}
