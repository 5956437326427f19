package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// An instant effect executes once, and a periodic one at each period. An execution changes bases, a modifier at a time,
// then runs the effect's Execute, and then the OnExecute of each attribute that it changed.
//
// A meta attribute, such as Damage, is a mailbox rather than state. An execution adds to it, its whole value goes to its
// OnExecute, which decides what that does to Health, and it is zero again. Its changes add no event.

// execution is an effect whose scripts are running on an actor.
type execution struct {
	target *Actor
	effect string // its ID
	source def.Entity
	// emptied is set once an attribute of the target has run out meanwhile.
	emptied bool
}

// delta is how far one attribute was moved.
type delta struct {
	name   Attribute
	change float64
}

// deltaIndex returns the place of an attribute in a list, or -1.
func deltaIndex(deltas []delta, name Attribute) int {
	return slices.IndexFunc(deltas, func(d delta) bool { return d.name == name })
}

// executionOn returns the innermost execution on an actor, or the zero value.
func (s *System) executionOn(a *Actor) execution {
	for i := len(s.executions) - 1; i >= 0; i-- {
		if s.executions[i].target == a {
			return s.executions[i]
		}
	}
	return execution{}
}

// execute runs one execution, with an amount for each modifier. A modifier of an attribute that the target lacks is skipped,
// and so is one whose When fails.
func (s *System) execute(r *EffectRules, app *Application, amounts []amount, stacks int) {
	// The script of an outer execution may have started this one, which must not deliver that one's meta attributes.
	a := app.target
	var outerMeta []delta
	if len(s.executions) > 0 && s.executionOn(a).target != nil {
		outerMeta = s.setMetaAside(a)
	}

	mark := len(s.pending)
	var room [2]delta
	deltas := room[:0] // only of the attributes that are meta or have an OnExecute
	for i := range r.Modifiers {
		m := &r.Modifiers[i]
		at := a.attribute(m.Attribute)
		if at == nil || m.When != nil && !m.When.Matches(&a.Tags) {
			continue
		}
		base := operate(at.base, m.Operation, amounts[i].value, stacks)
		change := s.changeBase(a, at, base, r.Def.ID, app.From)
		if !at.rules.Def.Meta && at.rules.Def.OnExecute == nil {
			continue
		}
		if j := deltaIndex(deltas, m.Attribute); j >= 0 {
			deltas[j].change = saturate(deltas[j].change + change)
		} else {
			deltas = append(deltas, delta{name: m.Attribute, change: change})
		}
	}

	if r.Def.Execute != nil || len(deltas) > 0 || len(s.pending) > mark {
		s.runExecutionScripts(r, app, stacks, deltas, mark)
	}
	if outerMeta != nil {
		s.restoreMeta(a, outerMeta)
	}
}

// runExecutionScripts is the part of an execution in which scripts may run: the effect's Execute, the reactions since
// the mark, each OnExecute, and last each OnEmpty.
func (s *System) runExecutionScripts(r *EffectRules, app *Application, stacks int, deltas []delta, mark int) {
	a := app.target
	s.executions = append(s.executions, execution{target: a, effect: r.Def.ID, source: app.From})
	if r.Def.Execute != nil {
		author := Author{Actor: a, Effect: r}
		s.runAs(author, &r.At, "execute", func() error { return r.Def.Execute(app.forScript(r.Def.ID, r.Def.Tags, stacks)) })
		deltas = a.appendFilledMeta(deltas)
	}

	// Every meta attribute is zeroed before any script hears of it, so a nested execution starts clean.
	for i, d := range deltas {
		if at := a.attribute(d.name); at != nil && at.rules.Def.Meta {
			deltas[i].change = at.current
			s.changeBase(a, at, 0, r.Def.ID, app.From)
		}
	}
	s.settle(mark)

	for _, d := range deltas {
		at := a.attribute(d.name)
		if at == nil || at.rules.Def.OnExecute == nil || a.Dying {
			continue
		}
		rules := at.rules // the callback may change the actor's attributes
		s.Run(&rules.At, "on_execute", func() error {
			return rules.Def.OnExecute(a.Entity, d.change, app.forScript(r.Def.ID, r.Def.Tags, stacks))
		})
	}

	last := len(s.executions) - 1
	emptied := s.executions[last].emptied
	s.executions = s.executions[:last]
	if emptied {
		s.reactToEmptied(a)
	}
}

// appendFilledMeta appends the meta attributes that a script has put something in, unless the list has them.
func (a *Actor) appendFilledMeta(deltas []delta) []delta {
	for i := range a.attributes {
		at := &a.attributes[i]
		if at.rules.Def.Meta && at.base != 0 && deltaIndex(deltas, at.name()) < 0 {
			deltas = append(deltas, delta{name: at.name()})
		}
	}
	return deltas
}

// setMetaAside zeroes the meta attributes, and returns what they held.
func (s *System) setMetaAside(a *Actor) (held []delta) {
	mark := len(s.pending)
	for i := range a.attributes {
		if at := &a.attributes[i]; at.rules.Def.Meta && at.base != 0 {
			held = append(held, delta{name: at.name(), change: at.base})
			s.changeBase(a, at, 0, "", 0)
		}
	}
	s.settle(mark)
	return held
}

// restoreMeta adds back what setMetaAside took.
func (s *System) restoreMeta(a *Actor, held []delta) {
	mark := len(s.pending)
	for _, d := range held {
		if at := a.attribute(d.name); at != nil {
			s.changeBase(a, at, saturate(at.base+d.change), "", 0)
		}
	}
	s.settle(mark)
}
