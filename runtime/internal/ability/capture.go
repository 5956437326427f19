package ability

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// watch makes an effect follow the attributes that it captures live, or stop following them.
func (e *Active) watch(on bool) {
	var done *Actor
	for i := range e.rules.Modifiers {
		m := &e.rules.Modifiers[i].Magnitude
		if !m.live() {
			continue
		}
		holder := e.holder(m)
		switch {
		case holder == nil || holder == done:
		case !on:
			holder.captors = kernel.Without(holder.captors, e)
		case len(holder.captors) == 0 || holder.captors[len(holder.captors)-1] != e:
			holder.own().captors = append(holder.captors, e)
		}
		done = holder
	}
}

// follow passes the new value of an attribute on to an effect that may capture it. What a source
// loses while it is being destroyed is not passed on.
func (s *System) follow(e *Active, holder *Actor, at *attribute) {
	if holder.Dying && holder != e.target {
		return
	}
	for i := range e.rules.Modifiers {
		change := &e.rules.Modifiers[i]
		if m := &change.Magnitude; m.Captured == at.name() && m.live() && e.holder(m) == holder {
			e.varying[i] = amount{m.scale(at.current), at.current}
			if modified := e.target.attribute(change.Attribute); modified != nil && e.rules.PeriodMicros == 0 {
				s.recompute(e.target, modified)
			}
		}
	}
}

// node is one attribute of one actor.
type node struct {
	actor *Actor
	name  Attribute
}

// derivation searches what follows from an attribute, as if one more effect were applied.
type derivation struct {
	app      *Application
	rules    *EffectRules
	replaces *Active
	seen     map[node]bool
}

// cycle returns the fault of an application that would make an attribute depend on itself, or nil.
// It takes the place of an earlier instance, if one is given.
func (app *Application) cycle(r *EffectRules, replaces *Active) error {
	for i := range r.Modifiers {
		change := &r.Modifiers[i]
		if !change.Magnitude.live() || r.PeriodMicros != 0 {
			continue
		}
		d := derivation{app, r, replaces, map[node]bool{}}
		captured := node{app.holder(&change.Magnitude), change.Magnitude.Captured}
		if path := d.search(node{app.target, change.Attribute}, captured); path != nil {
			return &def.Fault{
				Message: fmt.Sprintf("%s would make a cycle of derived attributes: %s → %s", r.Def.ID, captured.name.ID, strings.Join(path, " → ")),
				Hint:    "set snapshot = true on one of the captures",
			}
		}
	}
	return nil
}

// search returns the names along a chain of influence from one attribute to another, or nil.
func (d *derivation) search(from, to node) []string {
	if from == to {
		return []string{to.name.ID}
	}
	if d.seen[from] {
		return nil
	}
	d.seen[from] = true
	var next []node
	for i := range from.actor.attributes {
		if at := &from.actor.attributes[i]; at.boundedBy(from.name) {
			next = append(next, node{from.actor, at.name()})
		}
	}
	next = d.app.derived(d.rules, from, next)
	for _, e := range from.actor.captors {
		if e != d.replaces {
			next = new(e.application()).derived(e.rules, from, next)
		}
	}
	for _, n := range next {
		if path := d.search(n, to); path != nil {
			return append([]string{from.name.ID}, path...)
		}
	}
	return nil
}

// derived appends the attributes that an application derives from one attribute.
func (app *Application) derived(r *EffectRules, from node, list []node) []node {
	for i := range r.Modifiers {
		m := &r.Modifiers[i].Magnitude
		if r.PeriodMicros == 0 && m.live() && (node{app.holder(m), m.Captured}) == from {
			list = append(list, node{app.target, r.Modifiers[i].Attribute})
		}
	}
	return list
}
