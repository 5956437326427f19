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

// restage links a definition, and stages the rules. If it may keep, the current rules stay when they are equal to
// those. No two callbacks are equal, so they also stay when they come from the same definition, at the same place, and
// its tags still mean the same.
func restage[T, D any](p place, t *names.Table[T], d *D, mayKeep bool, link func(place, *D) *T, source func(*T) (def.Origin, *D)) {
	slot, earlierUses := t.Slot(p.ID), len(p.unit.tags)
	if slot.Staged = link(p, d); !mayKeep || slot.Current == nil {
		return
	}
	at, old := source(slot.Current)
	if at == p.Origin && old == d && p.sameTags(p.unit.tags[earlierUses:], p.previous.Tags) || reflect.DeepEqual(slot.Current, slot.Staged) {
		slot.Staged = slot.Current
	}
}

// keepSetApartFromCallbacks keeps the current rules of an attribute set that differs from them only in what its
// callbacks are, as it does whenever its feature reloads. The rules get the new callbacks on Commit.
func (l *linker) keepSetApartFromCallbacks(slot *ability.SetSlot) {
	old, fresh := slot.Current, slot.Staged
	if !l.reuse || old == nil || old == fresh || old.At != fresh.At || !slices.EqualFunc(old.Attributes, fresh.Attributes, sameButCallback) {
		return
	}
	slot.Staged = old
	l.onCommit = append(l.onCommit, func() {
		old.Def = fresh.Def
		copy(old.Attributes, fresh.Attributes)
	})
}

func sameButCallback(a, b ability.AttributeRules) bool {
	a.Def, b.Def = new(*a.Def), new(*b.Def)
	a.Def.OnExecute, b.Def.OnExecute = nil, nil
	return reflect.DeepEqual(a, b)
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

// changedGivers returns the givers that have come or gone. It is not ok if the others have another order.
func (l *linker) changedGivers() (changed []*giver, ok bool) {
	before, after := l.previous.givers, l.next.givers
	lists := make(map[*giver]int, len(after))
	for _, g := range slices.Concat(before, after) {
		lists[g]++
	}
	stayers := func(list []*giver) []*giver {
		return slices.DeleteFunc(slices.Clone(list), func(g *giver) bool {
			if lists[g] == 1 {
				changed = append(changed, g)
			}
			return lists[g] == 1
		})
	}
	ok = slices.Equal(stayers(before), stayers(after))
	return changed, ok
}

// holds reports whether an earlier plan of a pawn that is still the same would come out the same again.
func (p *Plan) holds(changed []*giver) bool {
	return !slices.ContainsFunc(changed, func(g *giver) bool { return g.to.Matches(&p.SpawnTags) }) &&
		!slices.ContainsFunc(p.Sets, (*ability.SetSlot).Changes) &&
		!slices.ContainsFunc(p.Gifts, func(g *Gift) bool { return g.Component != nil && g.Component.Changes() })
}
