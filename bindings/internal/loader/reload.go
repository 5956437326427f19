package loader

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Reload moves the world to a later catalog, between two ticks, and emits what changed. The features
// that the faults are in keep their running version, and the others still change.
func (s *Session) Reload(c *Catalog, began time.Time) def.Faults {
	s.forgetSnapshots()
	before := s.running
	lootBefore := s.lootTables()
	refused, faults := s.advanceAllItCan(c)

	changes := describeChanges(before, s.running)
	s.describeOdds(lootBefore, before, changes)
	s.relocate(changes)
	s.warnOfAssets()
	for _, id := range s.refused {
		if !slices.Contains(refused, id) && changes[id] == nil {
			changes[id] = []string{"back to the running version"}
		}
	}
	s.refused = refused
	for _, id := range sortedKeys(changes) {
		s.World.Emit(event.Event{Kind: event.Reload, Name: id, Text: summarize(changes[id]), Value: time.Since(began).Seconds()})
	}

	faults = append(faults, s.faultsOfInactive(c, changes)...)
	s.latest = c
	return sortFaults(faults)
}

// Refused returns the features whose latest files the world does not have.
func (s *Session) Refused() []string { return s.refused }

// Redeclare reloads some active features as if their code had changed, and emits no reload event.
func (s *Session) Redeclare(features []string) def.Faults {
	s.stale = features
	defer func() { s.stale = nil }()
	ids, missing := s.selection.choose(s.running.catalog)
	return s.swap(s.running.catalog, s.selection, ids, missing, s.World.Reload)
}

// advanceAllItCan moves to a catalog. While that fails, it puts back the running version of the changed features that
// are to blame, and tries again. If it cannot tell which those are, it refuses every change.
func (s *Session) advanceAllItCan(c *Catalog) (refused []string, all def.Faults) {
	for {
		faults := s.advance(c)
		all = append(all, faults...)
		if !faults.Failed() {
			return refused, all
		}

		changed := changedFeatures(s.running.catalog, c)
		culprits := s.blame(changed, faults)
		blamedAgain := slices.ContainsFunc(culprits, func(id string) bool { return slices.Contains(refused, id) })
		if len(culprits) == 0 || blamedAgain {
			return sortedSet(refused, changed), all
		}
		refused = append(refused, culprits...)
		c = s.withRunningVersions(c, culprits)
	}
}

// advance moves to a catalog, with a swap only if an active feature has changed.
func (s *Session) advance(c *Catalog) def.Faults {
	ids, missing := s.selection.choose(c)
	active := without(s.running.declared, func(d *Declared) bool { return d.Script.Spec })
	isOutdated := func(id string) bool { return !s.isCurrent(c, id) }
	if len(missing) > 0 || len(ids) != len(active) || slices.ContainsFunc(ids, isOutdated) {
		return s.swap(c, s.selection, ids, missing, s.World.Reload)
	}
	s.running.catalog = c
	return nil
}

// changedFeatures returns, in order, the features that have come, gone or changed, or that clash.
func changedFeatures(old, fresh *Catalog) []string {
	return only(sortedSet(fresh.IDs(), old.IDs()), func(id string) bool {
		return fresh.sourceOf(id) != old.sourceOf(id) || fresh.features[id].clash != nil
	})
}

// blame returns those of some changed features that are the likeliest cause of faults: those that the faults are in or
// name, or else those whose definitions they name, or else those that the faulty features depend on.
func (s *Session) blame(changed []string, faults def.Faults) []string {
	tests := []func(f *def.Fault, id string) bool{
		func(f *def.Fault, id string) bool { return f.Feature == id || f.Word == id },
		func(f *def.Fault, id string) bool { return strings.HasPrefix(f.Word, id+":") },
		func(f *def.Fault, id string) bool { return s.running.reaches(f.Feature, id) },
	}
	for _, pointsAt := range tests {
		culprits := only(changed, func(id string) bool {
			return slices.ContainsFunc(faults, func(f *def.Fault) bool { return !f.Warning && pointsAt(f, id) })
		})
		if len(culprits) > 0 {
			return culprits
		}
	}
	return nil
}

// withRunningVersions returns a catalog in which some features are as the world has them. A new one is left out.
func (s *Session) withRunningVersions(c *Catalog, features []string) *Catalog {
	old := *s.running.catalog
	sources := slices.Clone(c.sources)
	natives := map[string]Native{}
	maps.Copy(natives, c.Native)
	for _, id := range features {
		if old.Native[id] != nil {
			natives[id] = old.Native[id]
		}
		sources = slices.DeleteFunc(sources, func(other *Source) bool { return !other.BuiltIn && c.idAt[other.Path] == id })
		running := old.sourceOf(id)
		if running == nil || slices.Contains(sources, running) {
			continue
		}
		sources = slices.DeleteFunc(sources, func(other *Source) bool { return other.Path == running.Path })
		sources = slices.Insert(sources, 0, running)
	}
	old.Native = natives
	return old.Holding(sources)
}

// faultsOfInactive returns the faults of the inactive features that have changed since the last reload. Such a feature
// stops nothing, but whoever just saved it wants to know. If nothing else is said of it, they hear that it is not active.
func (s *Session) faultsOfInactive(c *Catalog, changes map[string][]string) (faults def.Faults) {
	for id, d := range c.features {
		if s.running.byID[id] != nil {
			continue
		}
		own := d.Faults()
		old := s.latest.features[id]
		isNews := old == nil || old.Script != d.Script && (old.Source != d.Source || own.Failed())
		if !isNews {
			continue
		}

		faults = append(faults, own...)
		if !own.Failed() && changes[id] == nil && !slices.Contains(s.refused, id) {
			faults = append(faults, s.notActive(d))
		}
	}
	return faults
}
