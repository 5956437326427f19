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
	actions
	// owns holds the slots that it staged, apart from those of attributes, which features may share.
	owns []slot
	// keyed and tagged hold the input actions that some key leads to, and that lead to some tag.
	keyed  []def.Reference
	tagged []string
	// warnings are given again by each link that keeps it.
	warnings []def.Fault

	// mentions must stay defined, reads and surveys must stay as they are, and tags must keep their meaning.
	mentions, reads []slot
	surveys         []changing
	tags            []tagUse
}

// changing is a names.Table of any kind.
type changing interface{ Changes() bool }

// slot is a names.Slot of any kind.
type slot interface {
	Unstage()
	IsStaged() bool
	Changes() bool
}

type tagUse struct {
	name string
	id   tag.ID
}

// finish leaves only what the unit needs of others.
func (u *unit) finish() {
	seen := make(map[slot]bool, len(u.owns))
	for _, s := range u.owns {
		seen[s] = true
	}
	foreign := func(list []slot) (kept []slot) {
		for _, s := range list {
			if !seen[s] {
				kept, seen[s] = append(kept, s), true
			}
		}
		return kept
	}
	u.reads = foreign(u.reads)
	u.mentions = foreign(u.mentions)
}

// isStale reports whether what is staged now differs from what the unit relied on.
func (u *unit) isStale(changes func(changing) bool) bool {
	return slices.ContainsFunc(u.reads, slot.Changes) || slices.ContainsFunc(u.surveys, changes) ||
		slices.ContainsFunc(u.mentions, func(s slot) bool { return !s.IsStaged() })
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
	renew := func(f *def.Feature) {
		l.unit = &unit{}
		units[f] = l.unit
		l.declare(f)
	}
	for _, f := range features {
		if units[f] == nil {
			renew(f)
		}
	}
	// A feature that is linked again changes its slots, which others may have read.
	for settled := false; !settled; {
		settled = true
		known := map[changing]bool{} // whatever outdates this brings another round
		changes := func(table changing) bool {
			if _, asked := known[table]; !asked {
				known[table] = table.Changes()
			}
			return known[table]
		}
		for _, f := range features {
			if u := units[f]; u == earlier[f] && u.isStale(changes) {
				u.unstage()
				renew(f)
				settled = false
			}
		}
	}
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

// sameTags reports whether some names, as they were found in the previous tags or the next, mean the same in the other.
func (l *linker) sameTags(uses []tagUse, other *names.Tags) bool {
	return l.next.Tags == l.previous.Tags || !slices.ContainsFunc(uses, func(use tagUse) bool {
		id, _ := other.Find(use.name)
		return id != use.id
	})
}
