package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// touch is the amount that an execution leaves with one attribute.
type touch struct {
	name   Attribute
	change float64
}

// execution is an effect that is executing on an actor, and its source.
type execution struct {
	on     *Actor
	effect string
	source def.Entity
	// emptied is set once an attribute of the actor has run out meanwhile.
	emptied bool
}

// executionOn returns the innermost execution on an actor, or the zero value.
func (s *System) executionOn(a *Actor) execution {
	for i := len(s.executions) - 1; i >= 0; i-- {
		if s.executions[i].on == a {
			return s.executions[i]
		}
	}
	return execution{}
}

// execute changes the bases, runs the effect's script, and lets the attributes hand their amounts on.
func (s *System) execute(r *EffectRules, app *Application, amounts []amount, stacks int) {
	// The script of an outer execution may have started this one, which must not hand on that one's amounts.
	var shelved []touch
	a := app.target
	if len(s.executions) > 0 && s.executionOn(a).on != nil {
		shelved = s.shelveMeta(a)
	}

	var room [2]touch
	mark, touched := len(s.pending), room[:0]
	for i := range r.Modifiers {
		m := &r.Modifiers[i]
		at := a.attribute(m.Attribute)
		if at == nil {
			continue
		}
		change := s.changeBase(a, at, operate(at.base, m.Operation, amounts[i].value, stacks), r.Def.ID, app.From)
		if !at.rules.Def.Meta && at.rules.Def.OnExecute == nil {
			continue
		}
		if j := slices.IndexFunc(touched, func(t touch) bool { return t.name == m.Attribute }); j >= 0 {
			touched[j].change = saturate(touched[j].change + change)
		} else {
			touched = append(touched, touch{m.Attribute, change})
		}
	}
	if r.Def.Execute != nil || len(touched) > 0 || len(s.pending) > mark {
		s.executions = append(s.executions, execution{on: a, effect: r.Def.ID, source: app.From})
		s.runScripts(r, app, stacks, touched, mark)
		last := len(s.executions) - 1
		emptied := s.executions[last].emptied
		s.executions = s.executions[:last]
		if emptied {
			s.tellEmptied(a)
		}
	}
	if shelved != nil {
		s.restoreMeta(a, shelved)
	}
}

// runScripts is the part of an execution in which scripts may run.
func (s *System) runScripts(r *EffectRules, app *Application, stacks int, touched []touch, mark int) {
	a := app.target
	if r.Def.Execute != nil {
		s.Run(&r.At, "execute", func() error { return r.Def.Execute(app.execution(r.Def.ID, r.Def.Tags, stacks)) })
		for i := range a.attributes {
			at := &a.attributes[i]
			if at.rules.Def.Meta && at.base != 0 && !slices.ContainsFunc(touched, func(t touch) bool { return t.name == at.name() }) {
				touched = append(touched, touch{name: at.name()})
			}
		}
	}

	// Every meta attribute is emptied before any script hears of it, so a nested execution starts clean.
	for i, t := range touched {
		if at := a.attribute(t.name); at != nil && at.rules.Def.Meta {
			touched[i].change = at.current
			s.changeBase(a, at, 0, r.Def.ID, app.From)
		}
	}
	s.settle(mark)
	for _, t := range touched {
		if at := a.attribute(t.name); at != nil && at.rules.Def.OnExecute != nil && !a.Dying {
			rules := at.rules // the callback may change the actor's attributes
			s.Run(&rules.At, "on_execute", func() error {
				return rules.Def.OnExecute(a.Entity, t.change, app.execution(r.Def.ID, r.Def.Tags, stacks))
			})
		}
	}
}

// shelveMeta empties the meta attributes, and returns what they held.
func (s *System) shelveMeta(a *Actor) (shelved []touch) {
	mark := len(s.pending)
	for i := range a.attributes {
		if at := &a.attributes[i]; at.rules.Def.Meta && at.base != 0 {
			shelved = append(shelved, touch{at.name(), at.base})
			s.changeBase(a, at, 0, "", 0)
		}
	}
	s.settle(mark)
	return shelved
}

func (s *System) restoreMeta(a *Actor, shelved []touch) {
	mark := len(s.pending)
	for _, t := range shelved {
		if at := a.attribute(t.name); at != nil {
			s.changeBase(a, at, saturate(at.base+t.change), "", 0)
		}
	}
	s.settle(mark)
}
