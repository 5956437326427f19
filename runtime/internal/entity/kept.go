package entity

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// noteMaker remembers who made an entity, if its name or the fields of its components are large.
func (s *System) noteMaker(e *Entity, components []def.ComponentUse) {
	bulky := func(use def.ComponentUse) bool { return link.IsBulky(use.Fields) }
	if e.Plan.Bulky || link.IsBulky(e.Name) || slices.ContainsFunc(components, bulky) {
		e.maker = s.Work.Current()
	}
}

// Kept is the hook of kernel.Subsystem for the entities themselves. They have a limit of their own, so they count only
// for what a feature's spawns have added to them.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, e := range s.OldestFirst() {
		if e.maker != account {
			continue
		}
		bytes += int64(len(e.Name))
		for c := range e.Components() {
			visit(c.Fields)
		}
	}
	return bytes
}
