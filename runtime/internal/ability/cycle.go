package ability

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// One attribute is derived from another if that is its bound, or if a lasting modifier of it captures that live. These
// links make a graph over the attributes of all actors, which must have no cycle, or a change would go round for ever.

// node is one attribute of one actor.
type node struct {
	actor *Actor
	name  Attribute
}

// cycleSearch walks the graph as it would be after one more application.
type cycleSearch struct {
	app   *Application
	rules *EffectRules
	// replaces is the instance whose links the application takes over, or nil.
	replaces *Active
	seen     map[node]bool
}

// checkCycle returns the fault of an application that would make an attribute depend on itself, or nil.
// It takes the place of an earlier instance, if one is given.
func (app *Application) checkCycle(r *EffectRules, replaces *Active) error {
	if r.isPeriodic() {
		return nil
	}
	for i := range r.Modifiers {
		m := &r.Modifiers[i].Magnitude
		if !m.isLiveCapture() {
			continue
		}
		modified := node{actor: app.target, name: r.Modifiers[i].Attribute}
		captured := node{actor: app.capturedActor(m), name: m.Captured}
		search := cycleSearch{app: app, rules: r, replaces: replaces, seen: map[node]bool{}}
		if path := search.path(modified, captured); path != nil {
			return &def.Fault{
				Message: fmt.Sprintf("%s would make a cycle of derived attributes: %s → %s",
					r.Def.ID, captured.name.ID, strings.Join(path, " → ")),
				Hint: "set snapshot = true on one of the captures",
			}
		}
	}
	return nil
}

// path returns the names along a chain of links from one attribute to another, or nil.
func (c *cycleSearch) path(from, to node) []string {
	if from == to {
		return []string{to.name.ID}
	}
	if c.seen[from] {
		return nil
	}
	c.seen[from] = true

	for _, next := range c.derivedFrom(from) {
		if rest := c.path(next, to); rest != nil {
			return append([]string{from.name.ID}, rest...)
		}
	}
	return nil
}

// derivedFrom returns the attributes that are one link on from an attribute.
func (c *cycleSearch) derivedFrom(from node) (derived []node) {
	for i := range from.actor.attributes {
		if at := &from.actor.attributes[i]; at.boundedBy(from.name) {
			derived = append(derived, node{actor: from.actor, name: at.name()})
		}
	}
	derived = c.app.appendDerived(derived, c.rules, from)
	for _, e := range from.actor.captors {
		if e != c.replaces {
			app := e.application()
			derived = app.appendDerived(derived, e.rules, from)
		}
	}
	return derived
}

// appendDerived appends the attributes that an application of an effect derives from one attribute.
func (app *Application) appendDerived(list []node, r *EffectRules, from node) []node {
	if r.isPeriodic() {
		return list
	}
	for i := range r.Modifiers {
		m := &r.Modifiers[i].Magnitude
		if m.isLiveCapture() && m.Captured == from.name && app.capturedActor(m) == from.actor {
			list = append(list, node{actor: app.target, name: r.Modifiers[i].Attribute})
		}
	}
	return list
}

// reportCycle reports a cycle that no application closed, and that a change has now gone round.
func (s *System) reportCycle(at *attribute) {
	s.Journal.Report(&at.rules.At, "", &def.Fault{
		Message: at.name().ID + " depends on itself, through bounds or live captures",
		Hint:    "bound one attribute of the cycle by a number, or set snapshot = true on one of the captures",
	})
}
