package ability

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Actor.Tags only counts tags. Effects, casts and cooldowns know which of them they gave, and take those back. The others
// are loose, and Actor.loose records who gave them.

// looseTag is a tag that a script, the host or a plan added, or that the entity was spawned with.
type looseTag struct {
	id    tag.ID
	count int32
	by    *def.Origin // nil for the host, and for a spawn tag
	spawn bool        // the entity was spawned with it
}

// addedBy reports whether the tag was added by the same feature as an origin's, or for nil by the host.
func (l *looseTag) addedBy(by *def.Origin) bool {
	return !l.spawn && kernel.FeatureOf(l.by) == kernel.FeatureOf(by)
}

// AddTag adds a tag on behalf of a feature, or of the host if by is nil.
func (s *System) AddTag(a *Actor, id tag.ID, by *def.Origin) error {
	i := slices.IndexFunc(a.loose, func(l looseTag) bool { return l.id == id && l.addedBy(by) })
	switch {
	case i < 0:
		a.loose = append(a.loose, looseTag{id: id, count: 1, by: by})
	case a.loose[i].count == mostCounted: // a save holds no more
		return &def.Fault{
			Message: fmt.Sprintf("%v already holds %s %d times, which is the limit", a.Entity, s.Tags.Name(id), mostCounted),
			Hint:    "each add_tag counts once more, so remove the tag as often, or ask has_tag first",
		}
	default:
		a.loose[i].count++
	}

	mark := len(s.pending)
	s.gain(a, id)
	s.settle(mark)
	return nil
}

// RemoveTag takes one count of a loose tag, and reports whether there was one. A tag that an effect or ability grants goes
// only with that.
func (s *System) RemoveTag(a *Actor, id tag.ID, by *def.Origin) bool {
	i := a.looseToRemove(id, by)
	if i < 0 {
		return false
	}
	a.loose[i].count--
	if a.loose[i].count == 0 {
		a.loose = slices.Delete(a.loose, i, i+1)
	}

	mark := len(s.pending)
	s.lose(a, id)
	s.settle(mark)
	return true
}

// looseToRemove returns the place of the caller's own entry for a tag. Failing that it is the newest that another added,
// then the spawn tag, and then -1.
func (a *Actor) looseToRemove(id tag.ID, by *def.Origin) int {
	found := -1
	for i, l := range a.loose {
		if l.id != id {
			continue
		}
		if l.addedBy(by) {
			return i
		}
		if found < 0 || !l.spawn {
			found = i
		}
	}
	return found
}

// TagsBy returns the loose tags that one origin added.
func (a *Actor) TagsBy(by *def.Origin) (ids []tag.ID) {
	for _, l := range a.loose {
		if l.by == by && !l.spawn {
			ids = append(ids, l.id)
		}
	}
	return ids
}

// Exchange adds some tags of one origin and removes others, as one change.
func (s *System) Exchange(a *Actor, by *def.Origin, add, remove []tag.ID) {
	mark := len(s.pending)
	for _, id := range add {
		a.loose = append(a.loose, looseTag{id: id, count: 1, by: by})
		s.gain(a, id)
	}
	s.dropLoose(a, func(l looseTag) bool { return l.by == by && slices.Contains(remove, l.id) })
	s.settle(mark)
}

// SetProfile gives an actor its profile, and exchanges the spawn tags that differ from the last one's.
// The tags of the first profile are no change, so nothing reacts to them.
func (s *System) SetProfile(a *Actor, p *Profile) {
	mark := len(s.pending)
	old := a.Profile
	a.Profile = p
	for id := range p.SpawnTags.All() {
		if old != nil && old.SpawnTags.HasExact(id) {
			continue
		}
		a.loose = append(a.loose, looseTag{id: id, count: 1, spawn: true})
		if old == nil {
			a.Tags.Add(s.Tags, id)
		} else {
			s.gain(a, id)
		}
	}
	s.dropLoose(a, func(l looseTag) bool { return l.spawn && !p.SpawnTags.HasExact(l.id) })
	s.settle(mark)
}

// Retag follows a change of the tag redirects. It moves loose tags to where their names now lead, apart from spawn tags,
// which come with the profile.
func (s *System) Retag(a *Actor, tags *names.Tags) {
	mark := len(s.pending)
	for i, l := range a.loose {
		id, err := tags.Find(s.Tags.Name(l.id))
		if err != nil || id == l.id || l.spawn {
			continue
		}
		a.loose[i].id = id
		for range l.count {
			s.gain(a, id)
			s.lose(a, l.id)
		}
	}
	s.settle(mark)
}

// dropLoose takes every count of the loose tags that meet a test. The caller settles.
func (s *System) dropLoose(a *Actor, drop func(looseTag) bool) {
	a.loose = slices.DeleteFunc(a.loose, func(l looseTag) bool {
		if !drop(l) {
			return false
		}
		for range l.count {
			s.lose(a, l.id)
		}
		return true
	})
}

// gain counts each of some tags once more. No script runs, and the caller settles.
func (s *System) gain(a *Actor, ids ...tag.ID) {
	for _, id := range ids {
		s.noteTags(a, id, a.Tags.Add(s.Tags, id), false)
	}
}

// lose undoes gain. No script runs, and the caller settles.
func (s *System) lose(a *Actor, ids ...tag.ID) {
	for _, id := range ids {
		s.noteTags(a, id, a.Tags.Remove(s.Tags, id), true)
	}
}
