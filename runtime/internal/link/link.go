// Package link turns features into what a world runs. It orders them, checks every definition,
// resolves names to slots, and reports all faults at once.
package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// Content is one linked set of features.
type Content struct {
	// Features are in the order of activation, without the built-in one.
	Features []*def.Feature
	Ranks    map[string]int
	// Epochs tells the versions of each feature's code apart.
	Epochs map[string]int
	// Experience has all that it inherits. It is the zero value when none was chosen.
	Experience *def.Experience
	Map        *def.Map
	Tags       *names.Tags
	actions

	units          map[*def.Feature]*unit
	structureTypes []string
	plans          map[planKey]*Plan
	// tagged lists the plans that have extra spawn tags, oldest first.
	tagged []*Plan
}

type linker struct {
	*Tables
	next, previous *Content
	faults         def.Faults
	// reuse is set when a definition that has not changed links as it did before.
	reuse bool
	// unit is that of the feature being linked.
	unit *unit
	// earlierGivers holds those of the previous content, once one is needed.
	earlierGivers map[def.Origin]*giver
}

// Link stages the definitions of some features, which may come in any order. Commit or Revert must follow.
// Previous is the content in force, or nil.
func (t *Tables) Link(features []*def.Feature, experience string, previous *Content) (*Content, def.Faults) {
	return t.link(features, experience, previous, previous != nil)
}

// link keeps nothing of the previous content unless it may reuse it.
func (t *Tables) link(features []*def.Feature, experience string, previous *Content, mayReuse bool) (*Content, def.Faults) {
	ordered, faults := Order(features)
	l := &linker{Tables: t, previous: previous, faults: faults, unit: &unit{}, next: &Content{
		Features: ordered, Ranks: map[string]int{}, Epochs: map[string]int{}, Experience: &def.Experience{},
		Tags: names.NewTags(&t.Tags), units: map[*def.Feature]*unit{}, plans: map[planKey]*Plan{},
	}}
	for i, f := range ordered {
		l.next.Ranks[f.ID], l.next.Epochs[f.ID] = i+1, l.epoch(f)
		l.next.structureTypes = append(l.next.structureTypes, f.StructureTypes...)
	}
	all := append([]*def.Feature{builtIn}, ordered...)
	l.declareTags(all)
	l.reuse = mayReuse && previous.Tags.SameRedirects(l.next.Tags)
	l.declareAttributes(all)
	fresh := l.chooseUnits(all)

	// Each pass may read what the earlier ones staged.
	l.each(fresh, l.linkRules, l.linkItems)
	l.linkLoot(fresh)
	l.each(fresh, l.linkPawns, l.linkStructures, l.linkActions, l.checkBounds, func(*def.Feature) { l.unit.finish() })

	// The experience is in no feature's unit, since which one is chosen is no part of a feature.
	l.unit = &unit{}
	if experience != "" {
		l.linkExperience(experience)
	}
	units := make([]*unit, len(all), len(all)+1)
	for i, f := range all {
		units[i] = l.next.units[f]
	}
	units = append(units, l.unit)
	for _, u := range units {
		l.next.add(&u.actions)
	}
	l.checkInputActions(units)
	l.checkPlans()
	return l.next, l.faults
}

// each runs some passes over some features, one pass after another.
func (l *linker) each(features []*def.Feature, passes ...func(*def.Feature)) {
	for _, pass := range passes {
		for _, f := range features {
			l.unit = l.next.units[f]
			pass(f)
		}
	}
}

func (l *linker) epoch(f *def.Feature) int {
	if l.previous != nil {
		if rank := l.previous.Ranks[f.ID]; rank > 0 {
			if old := l.previous.Features[rank-1]; old == f || f.Revision != 0 && old.Revision == f.Revision && stateVersion(old) == stateVersion(f) {
				return l.previous.Epochs[f.ID]
			}
		}
	}
	l.epochs++
	return l.epochs
}

func stateVersion(f *def.Feature) int {
	if f.State == nil {
		return 0
	}
	return f.State.Version
}
