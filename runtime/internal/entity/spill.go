package entity

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// An entity's loot component spills, that is, rolls its table, when the entity is destroyed or hears some event.

// spillOnDestroy spills an entity's loot, if it has some that waits for its destruction.
func (s *System) spillOnDestroy(e *Entity) {
	if on, hasLoot := s.spillsOn(e); hasLoot && on == item.OnDestroy {
		s.spill(e, nil)
	}
}

// Hear spills an entity's loot, if it has some that waits for an event. The payload may name the looter.
func (s *System) Hear(e *Entity, id tag.ID, payload *plain.Table) {
	on, hasLoot := s.spillsOn(e)
	if !hasLoot || on == item.OnDestroy {
		return
	}
	awaited, err := s.Declared.FindKnown(on)
	if !s.Tags.Under(id, awaited) {
		s.Journal.Report(lootOrigin(e), "on", err)
		return
	}
	looter, _ := cmp.Or(payload.Field("looter"), payload.Field("source")).(def.Entity)
	s.spill(e, s.Get(looter))
}

// spillsOn returns the field "on" of an entity's loot component, if it has one.
func (s *System) spillsOn(e *Entity) (on string, hasLoot bool) {
	bag := s.Items.UsedBag(e.Entity)
	if bag == nil || bag.Drops == nil {
		return "", false
	}
	on, _ = bag.Drops.Field("on").(string)
	return on, true
}

// spill rolls for a looter, which may be nil. A player keeps the counters of bad luck for all its pawns.
func (s *System) spill(e, looter *Entity) {
	var looterBag, keeperBag *item.Bag
	if looter != nil {
		looterBag = s.Items.Bag(&looter.Actor)
		if player := looter.Player(); player != nil {
			keeperBag = s.Items.Bag(&player.Actor)
		}
	}
	s.Journal.Report(lootOrigin(e), "", s.Items.Spill(s.Items.Bag(&e.Actor), looterBag, keeperBag))
}

// lootOrigin returns the place to blame for a fault in an entity's loot component.
func lootOrigin(e *Entity) *def.Origin {
	if pawn := e.Plan.Pawn; pawn != nil {
		return &def.Origin{Kind: "pawn", ID: pawn.Def.ID, Path: "components." + item.LootComponent}
	}
	return &def.Origin{Kind: "component", ID: item.LootComponent}
}
