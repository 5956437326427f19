package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// unit is what linking one feature made, and what that relied on. While the feature is the same value and all of
// that still holds, later links keep the unit and pass over the feature.
type unit struct {
	_ struct{} `snapshot:"fixed"`

	actions
	// owns holds the slots that it staged, apart from those of attributes, which features may share.
	owns []anySlot
	// keyedActions holds the input actions that some key leads to, and taggedActions those that lead to some tag.
	keyedActions  []def.Reference
	taggedActions []string
	// warnings are given again by each link that keeps it.
	warnings []def.Fault

	// mentions must stay defined.
	mentions []anySlot
	// reads and surveys must stay as they are.
	reads   []anySlot
	surveys []anyTable
	// tags must keep their meaning.
	tags []tagUse
}

// anySlot is a names.Slot of any kind.
type anySlot interface {
	Unstage()
	IsStaged() bool
	Changes() bool
}

// tagUse is a name, and the tag that it meant when it was linked.
type tagUse struct {
	name string
	id   tag.ID
}

// finish drops repeats, and the unit's own slots, from what it relies on.
func (u *unit) finish() {
	seen := make(map[anySlot]bool, len(u.owns))
	for _, s := range u.owns {
		seen[s] = true
	}
	// Reads go first, since a slot that is read need not be a mention too.
	u.reads = takeUnseen(u.reads, seen)
	u.mentions = takeUnseen(u.mentions, seen)
}

// takeUnseen returns the slots that have not been seen, and marks them as seen.
func takeUnseen(list []anySlot, seen map[anySlot]bool) (unseen []anySlot) {
	for _, s := range list {
		if !seen[s] {
			seen[s] = true
			unseen = append(unseen, s)
		}
	}
	return unseen
}

// isStale reports whether what is staged now differs from what the unit relied on.
func (u *unit) isStale(tables tableChanges) bool {
	isGone := func(s anySlot) bool { return !s.IsStaged() }
	return slices.ContainsFunc(u.reads, anySlot.Changes) ||
		slices.ContainsFunc(u.surveys, tables.changes) ||
		slices.ContainsFunc(u.mentions, isGone)
}

// tableChanges caches whether each table changes, which takes a walk over all of its slots.
type tableChanges map[anyTable]bool

func (cache tableChanges) changes(t anyTable) bool {
	changes, ok := cache[t]
	if !ok {
		changes = t.Changes()
		cache[t] = changes
	}
	return changes
}

func (u *unit) unstage() {
	for _, s := range u.owns {
		s.Unstage()
	}
}

// chooseUnits gives each feature its earlier unit, or else a new one with its definitions declared. It returns
// the features that have a new one.
func (l *linker) chooseUnits(features []*def.Feature) (fresh []*def.Feature) {
	var earlier map[*def.Feature]*unit
	if l.previous != nil {
		earlier = l.previous.units
	}
	units := l.next.units
	if l.reuse && slices.Equal(l.previous.structureTypes, l.next.structureTypes) {
		for _, f := range features {
			if u := earlier[f]; u != nil && l.sameTags(u.tags, l.next.Tags) {
				units[f] = u
			}
		}
	}
	for f, u := range earlier {
		if units[f] == nil {
			u.unstage()
		}
	}
	for _, f := range features {
		if units[f] == nil {
			l.startUnit(f)
		}
	}
	l.replaceStaleUnits(features, earlier)

	for _, f := range features {
		if units[f] != earlier[f] {
			fresh = append(fresh, f)
			continue
		}
		for _, warning := range units[f].warnings {
			l.report(&warning)
		}
	}
	return fresh
}

// startUnit gives a feature a new unit, and declares its definitions.
func (l *linker) startUnit(f *def.Feature) {
	l.unit = &unit{}
	l.next.units[f] = l.unit
	for _, k := range l.kinds {
		k.declare(l, f)
	}
}

// replaceStaleUnits starts a new unit in place of each earlier one that is stale. That changes the feature's slots,
// which others may have read, so it goes round until none is stale.
func (l *linker) replaceStaleUnits(features []*def.Feature, earlier map[*def.Feature]*unit) {
	for settled := false; !settled; {
		settled = true
		tables := tableChanges{} // Whatever outdates this cache also brings another round.
		for _, f := range features {
			if u := l.next.units[f]; u == earlier[f] && u.isStale(tables) {
				u.unstage()
				l.startUnit(f)
				settled = false
			}
		}
	}
}

// sameTags reports whether some names, as they were found in the previous tags or the next, mean the same in the other.
func (l *linker) sameTags(uses []tagUse, other *names.Tags) bool {
	if l.next.Tags == l.previous.Tags {
		return true
	}
	for _, use := range uses {
		if id, _ := other.Find(use.name); id != use.id {
			return false
		}
	}
	return true
}
