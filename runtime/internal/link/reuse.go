package link

import (
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// This file decides which of the things that were linked again stay the values that they were. A swap passes over
// the entities that hold only such values.

// linkOrKeep links a definition. If mayKeep is set, it returns the current rules when they are equal to the new ones.
// No two callbacks are equal, so it also returns them when they come from the same definition, at the same place,
// and its tags still mean the same. The source function tells what some rules were linked from.
func linkOrKeep[D, T any](p place, t *names.Table[T], d *D, mayKeep bool,
	link func(place, *D) *T, source func(*T) (def.Origin, *D),
) *T {
	current := t.Slot(p.ID).Current
	firstTag := len(p.unit.tags)
	rules := link(p, d)
	if !mayKeep || current == nil {
		return rules
	}
	at, old := source(current)
	sameSource := at == p.Origin && old == d && p.sameTags(p.unit.tags[firstTag:], p.previous.Tags)
	if sameSource || reflect.DeepEqual(current, rules) {
		return current
	}
	return rules
}

// earlierIfEqual returns the giver that the same action had before, if it gives the same. Its plans can then stay.
func (l *linker) earlierIfEqual(g *giver) *giver {
	if !l.reuse {
		return g
	}
	if l.earlierGivers == nil {
		l.earlierGivers = make(map[def.Origin]*giver, len(l.previous.givers))
		for _, old := range l.previous.givers {
			l.earlierGivers[old.at] = old
		}
	}
	if old := l.earlierGivers[g.at]; reflect.DeepEqual(old, g) {
		return old
	}
	return g
}

// changedGivers returns the givers that have come or gone, and whether the others are still in the same order.
func (l *linker) changedGivers() (changed []*giver, sameOrder bool) {
	before, after := l.previous.givers, l.next.givers
	both := slices.Concat(before, after)
	appearances := make(map[*giver]int, len(after))
	for _, g := range both {
		appearances[g]++
	}
	isChanged := func(g *giver) bool { return appearances[g] == 1 }
	for _, g := range both {
		if isChanged(g) {
			changed = append(changed, g)
		}
	}
	keptBefore := slices.DeleteFunc(both[:len(before)], isChanged)
	keptAfter := slices.DeleteFunc(both[len(before):], isChanged)
	return changed, slices.Equal(keptBefore, keptAfter)
}

// isUnaffectedBy reports whether an earlier plan, of a pawn that is still the same, would come out the same again:
// no changed giver reaches it, and none of its attribute sets or components changes.
func (p *Plan) isUnaffectedBy(changed []*giver) bool {
	reaches := func(g *giver) bool { return g.to.Matches(&p.SpawnTags) }
	componentChanges := func(g *Gift) bool { return g.Component != nil && g.Component.Changes() }
	return !slices.ContainsFunc(changed, reaches) &&
		!slices.ContainsFunc(p.Sets, (*ability.SetSlot).Changes) &&
		!slices.ContainsFunc(p.Gifts, componentChanges)
}
