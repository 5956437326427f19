package entity

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
)

// HashCounters adds what decides the next entity's ID and spawn point.
func (s *System) HashCounters(d *digest.Digest) { d.Int(int64(s.lastID), int64(s.spawnPointsUsed)) }

// HashIdentity adds what an entity is, and its pose.
func (s *System) HashIdentity(d *digest.Digest, e *Entity) {
	var pawn def.Entity
	if viewer := e.Viewer(); viewer != e {
		pawn = viewer.Entity
	}
	d.Int(int64(e.Entity.ID()), int64(pawn.ID()))
	d.String(e.Name, s.DefinitionOf(e))
	if e.IsAway() {
		d.String("away")
	}
	d.Vec(e.Body.Position)
	d.Vec(e.Body.Velocity)
	d.Value(e.Body.Shoved)
	d.Float(e.Body.Yaw, e.Body.Pitch)
}

// HashComponents adds an entity's components by ID, since the order in which it got them depends on its history.
func (e *Entity) HashComponents(d *digest.Digest) {
	var components []*component.Instance
	for c := range e.Components() {
		components = append(components, c)
	}
	slices.SortFunc(components, func(a, b *component.Instance) int { return strings.Compare(a.Slot.ID, b.Slot.ID) })
	for _, c := range components {
		c.Hash(d)
	}
}
