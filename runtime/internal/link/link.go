package link

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
)

// Content is one linked set of features.
type Content struct {
	// Features are in the order of activation, without the built-in one.
	Features []*def.Feature
	// Ranks holds each feature's position in Features, by ID and counted from one.
	Ranks map[string]int `snapshot:"fixed"`
	// Epochs holds a number for each feature, which is never zero and changes whenever its code is reloaded.
	Epochs map[string]int `snapshot:"fixed"`
	// Experience has all that it inherits. It is the zero value when none was chosen.
	Experience *def.Experience
	// Map is the experience's, or nil.
	Map  *def.Map
	Tags *names.Tags
	// actions holds those of the features, in order, and then those of the experience.
	actions `snapshot:"fixed"`

	units          map[*def.Feature]*unit `snapshot:"fixed"`
	structureTypes []string
	plans          map[planKey]*Plan
	// taggedPlans lists the plans that have extra spawn tags, oldest first.
	taggedPlans []*Plan
}

// linker is the state of one call of Link.
type linker struct {
	*Tables
	// next is being made, to replace previous, which may be nil.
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
	t.links++
	return t.link(features, experience, previous, previous != nil)
}

// link is Link, but keeps no rules or plans of the previous content unless mayReuse is set.
func (t *Tables) link(features []*def.Feature, experience string, previous *Content, mayReuse bool) (*Content, def.Faults) {
	ordered, faults := Order(features)
	l := &linker{Tables: t, previous: previous, faults: faults, unit: &unit{}}
	l.next = l.newContent(ordered)

	all := append([]*def.Feature{builtIn}, ordered...)
	l.declareTags(all)
	l.reuse = mayReuse && previous.Tags.SameRedirects(l.next.Tags)
	l.declareAttributes(all)
	l.runPasses(l.chooseUnits(all))

	// The experience is in no feature's unit, since which one is chosen is no part of a feature.
	l.unit = &unit{}
	l.linkItemRedirects(ordered)
	if experience != "" {
		l.linkExperience(experience)
	}

	units := make([]*unit, 0, len(all)+1)
	for _, f := range all {
		units = append(units, l.next.units[f])
	}
	units = append(units, l.unit)
	for _, u := range units {
		l.next.add(&u.actions)
	}
	l.checkInputActions(units)
	l.checkPlans()
	return l.next, l.faults
}

// newContent returns the content of some ordered features, with nothing linked yet.
func (l *linker) newContent(features []*def.Feature) *Content {
	c := &Content{
		Features:   features,
		Ranks:      map[string]int{},
		Epochs:     map[string]int{},
		Experience: &def.Experience{},
		Tags:       names.NewTags(&l.Tags),
		units:      map[*def.Feature]*unit{},
		plans:      map[planKey]*Plan{},
	}
	for i, f := range features {
		c.Ranks[f.ID] = i + 1
		c.Epochs[f.ID] = l.epoch(f)
		c.structureTypes = append(c.structureTypes, f.StructureTypes...)
	}
	return c
}

// runPasses links the declared definitions and the actions of some features. Each step is over for all the features
// before the next begins.
func (l *linker) runPasses(features []*def.Feature) {
	l.each(features, func(f *def.Feature) {
		l.linkKinds(abilityPass, f)
		l.linkKinds(rulesPass, f)
		l.checkReferences(f)
		l.checkProfile(f)
	})
	l.each(features, func(f *def.Feature) { l.linkKinds(itemPass, f) })
	l.linkLoot(features)
	l.each(features, func(f *def.Feature) { l.linkKinds(pawnPass, f) })
	l.each(features, func(f *def.Feature) { l.linkKinds(structurePass, f) })
	l.each(features, l.linkActions)
	l.each(features, l.checkBounds)
	l.each(features, func(*def.Feature) { l.unit.finish() })
}

// each runs a step for each of some features, with that feature's unit as the current one.
func (l *linker) each(features []*def.Feature, step func(*def.Feature)) {
	for _, f := range features {
		l.unit = l.next.units[f]
		step(f)
	}
}

// linkKinds links those of a feature's definitions that belong to a pass.
func (l *linker) linkKinds(running pass, f *def.Feature) {
	for _, k := range l.kinds {
		k.linkIn(running, l, f)
	}
}

// checkReferences reports the unknown names that a feature's own kinds of definition use.
func (l *linker) checkReferences(f *def.Feature) {
	for _, r := range f.References {
		at := l.placeOf(r.At)
		if r.Kind == "tag" {
			at.tag(r.Name)
		}
		for _, k := range l.kinds {
			k.checkReference(at, r.Kind, r.Name)
		}
	}
}

// checkProfile reports defaults that no profile could hold.
func (l *linker) checkProfile(f *def.Feature) {
	if fault := profile.Check(f); fault != nil {
		l.placeOf(fault.Origin).fail(fault.Message, fault.Hint)
	}
}

// epoch returns the epoch that a feature had, if its code is the same, and otherwise a new one.
func (l *linker) epoch(f *def.Feature) int {
	if l.previous != nil {
		rank := l.previous.Ranks[f.ID]
		if rank > 0 && sameCode(l.previous.Features[rank-1], f) {
			return l.previous.Epochs[f.ID]
		}
	}
	l.lastEpoch++
	return l.lastEpoch
}

// sameCode reports whether two versions of a feature differ at most in their numbers. See [def.Feature.Revision].
func sameCode(old, f *def.Feature) bool {
	if old == f {
		return true
	}
	return f.Revision != 0 && old.Revision == f.Revision && sameVersion(old.State, f.State) && sameVersion(old.Profile, f.Profile)
}

func sameVersion(a, b *def.State) bool {
	none := &def.State{}
	return cmp.Or(a, none).Version == cmp.Or(b, none).Version
}
