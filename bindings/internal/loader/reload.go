package loader

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Reload moves the world to a later catalog, between two ticks, and emits what changed. The features
// that the faults are in keep their running version, and the others still change.
func (s *Session) Reload(c *Catalog, began time.Time) def.Faults {
	before, tables := s.running, s.lootTables()
	var faults def.Faults
	var refused []string
	for attempt := c; attempt != nil; {
		found := s.advance(attempt)
		if faults = append(faults, found...); !found.Failed() {
			break
		}
		attempt = s.withoutCulprits(attempt, found, &refused)
	}

	changes := describeChanges(before, s.running)
	s.describeOdds(tables, before, changes)
	for _, id := range s.relocate() {
		changes[id] = append(changes[id], "")
	}
	for _, id := range s.refused {
		if !slices.Contains(refused, id) && changes[id] == nil {
			changes[id] = []string{"back to the running version"}
		}
	}
	s.refused = refused
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		s.World.Emit(event.Event{Kind: event.Reload, Name: id, Text: summarize(changes[id]), Value: time.Since(began).Seconds()})
	}

	// A feature that is not active stops nothing, but whoever just saved it wants to know.
	for id, d := range c.entries {
		if old := s.latest.entries[id]; s.running.byID[id] == nil && (old == nil || old.Script != d.Script && (old.Source != d.Source || d.Faults().Failed())) {
			if faults = append(faults, d.Faults()...); !d.Faults().Failed() && changes[id] == nil && !slices.Contains(refused, id) {
				faults = append(faults, s.notActive(d))
			}
		}
	}
	s.latest = c
	return tidy(faults)
}

// Refused returns the features whose latest files the world does not have.
func (s *Session) Refused() []string { return s.refused }

// advance moves to a catalog, with a swap only if an active feature has changed.
func (s *Session) advance(c *Catalog) def.Faults {
	ids, missing := s.selection.choose(c)
	unchanged := len(missing) == 0 && len(ids) == len(slices.DeleteFunc(slices.Clone(s.running.declared), func(d *Declared) bool { return d.Script.Spec }))
	for _, id := range ids {
		d := s.running.byID[id]
		unchanged = unchanged && d != nil && c.entries[id].clash == nil && d.compare(c, c.entries[id].Source) != substantial
	}
	if unchanged {
		s.running.catalog = c
		return nil
	}
	return s.swap(c, s.selection, ids, missing, s.World.Reload)
}

// withoutCulprits returns the catalog with the running version of each changed feature that the faults
// are in, or that those features depend on. Failing that it blames every change, and returns nil.
func (s *Session) withoutCulprits(c *Catalog, faults def.Faults, refused *[]string) *Catalog {
	old := s.running.catalog
	sourceOf := func(c *Catalog, id string) *Source { return cmp.Or(c.entries[id], &Declared{}).Source }
	changed := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(append(c.IDs(), old.IDs()...)))), func(id string) bool {
		return sourceOf(c, id) == sourceOf(old, id) && c.entries[id].clash == nil
	})
	blamed := func(test func(f *def.Fault, id string) bool) []string {
		return slices.DeleteFunc(slices.Clone(changed), func(id string) bool {
			return !slices.ContainsFunc(faults, func(f *def.Fault) bool { return !f.Warning && test(f, id) })
		})
	}
	culprits := blamed(func(f *def.Fault, id string) bool { return f.Feature == id || f.Word == id })
	if len(culprits) == 0 {
		culprits = blamed(func(f *def.Fault, id string) bool { return strings.HasPrefix(f.Word, id+":") })
	}
	if len(culprits) == 0 {
		culprits = blamed(func(f *def.Fault, id string) bool { return s.running.reaches(f.Feature, id, map[string]bool{}) })
	}
	if len(culprits) == 0 || slices.ContainsFunc(culprits, func(id string) bool { return slices.Contains(*refused, id) }) {
		*refused = slices.Compact(slices.Sorted(slices.Values(append(*refused, changed...))))
		return nil
	}

	*refused = append(*refused, culprits...)
	sources := slices.Clone(c.sources)
	for _, id := range culprits {
		sources = slices.DeleteFunc(sources, func(s *Source) bool { return !s.BuiltIn && c.idAt[s.Path] == id })
		if running := sourceOf(old, id); running != nil && !slices.Contains(sources, running) {
			sources = slices.Insert(slices.DeleteFunc(sources, func(s *Source) bool { return s.Path == running.Path }), 0, running)
		}
	}
	return old.with(sources)
}

// relocate points the running scripts at the running catalog. It returns the features in whose files only
// comments or spacing changed, and moves the lines that they know.
func (s *Session) relocate() (features []string) {
	a := s.running
	moves := map[string]map[int]int{}
	for _, d := range a.declared {
		if d.Script.Spec {
			continue
		}
		d.Source = a.catalog.entries[d.ID].Source
		d.catalog, d.home = a.catalog, d.Source
		for key, old := range d.used {
			if fresh := d.use(key); fresh != old {
				moves[old.Path], d.loaded[fresh] = d.Script.State.Relocate(old.chunk, fresh.chunk), d.loaded[old]
				delete(d.loaded, old)
				d.Script.Relocate(old.Path, moves[old.Path])
				if !bytes.Equal(old.Data, fresh.Data) {
					features = append(features, d.ID)
				}
			}
		}
	}
	if len(moves) > 0 {
		a.moveLines(moves, features)
	}
	return features
}

// moveLines renumbers the lines that some features' declarations remember.
func (a *assembly) moveLines(moves map[string]map[int]int, features []string) {
	moved := map[*sandbox.Position]bool{}
	move := func(at *sandbox.Position) {
		if line, ok := moves[at.File][at.Line]; ok && !moved[at] {
			at.Line, moved[at] = line, true
		}
	}
	visit := func(_ string, n *schema.Node) {
		move(&n.At)
		for i := range n.Patches {
			move(&n.Patches[i].At)
		}
	}
	for _, p := range a.parts {
		if p.patched != nil || slices.Contains(features, p.owner.ID) {
			move(&p.source.At)
			p.node.Walk(visit)
			p.source.Node.Walk(visit)
		}
	}
	for _, id := range features {
		d := a.byID[id]
		for _, root := range []*schema.Node{d.manifest, d.tags, d.redirects, d.defaults, d.stateOptions} {
			root.Walk(visit)
		}
		for _, p := range d.patches {
			move(&p.at)
			for _, op := range p.operations {
				move(&op.At)
			}
		}
	}
}
