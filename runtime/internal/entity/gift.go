package entity

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// given is a gift that an entity has had, with what is needed to take it back. One of the last four is set at most.
type given struct {
	gift      *link.Gift
	grant     *ability.Grant
	loan      uint64 // the serial of an effect
	starter   uint64 // that of the tasks that a custom action started
	component *component.Instance
}

// equip gives a new entity its attributes, and then the rest of its plan in order. Last, listeners hear of it.
func (s *System) equip(e *Entity, how *def.Spawn) {
	s.Report(s.Abilities.ChangeSets(&e.Actor, e.Plan.Sets, nil, how.Base))
	s.noteMaker(e, how.Components)
	e.given = make([]given, 0, len(e.Plan.Gifts))
	for _, gift := range e.Plan.Gifts {
		s.give(e, gift, overridesOf(gift, how.Components))
	}
	s.Abilities.TellBornEmpty(&e.Actor)

	for _, l := range s.Abilities.Listeners.Spawns {
		if !e.Dying && (e != s.Game || l.To != nil) {
			s.tell(l, e)
		}
	}
}

// tell runs a listener of spawns or destructions, if it listens to an entity.
func (s *System) tell(l *ability.Listener, e *Entity) {
	if !s.Restoring() && l.To.Matches(&e.Profile.SpawnTags) {
		s.Run(&l.At, "", func() error { return l.OnEntity(e.Entity) })
	}
}

// overridesOf returns the fields that a spawn sets on a gift's component, or nil.
func overridesOf(gift *link.Gift, uses []def.ComponentUse) (fields *plain.Table) {
	for _, use := range uses {
		if gift.Component != nil && use.Component == gift.Component.ID {
			fields = use.Fields
		}
	}
	return fields
}

// give gives one gift, unless an earlier one has destroyed the entity.
func (s *System) give(e *Entity, gift *link.Gift, overrides *plain.Table) {
	if e.Dying {
		return
	}
	e.given = append(e.given, given{gift: gift})
	g := &e.given[len(e.given)-1]
	switch {
	case gift.Grant.Ability != nil && gift.Grant.Ability.Current != nil:
		g.grant = &ability.Grant{Slot: gift.Grant.Ability, Level: ability.Level(gift.Grant.Level), Input: gift.Grant.Input}
		s.Abilities.Grant(&e.Actor, g.grant)

	case gift.Loan.Effect != nil && gift.Loan.Effect.Current != nil:
		serial, _, err := s.Abilities.Lend(&e.Actor, gift.Loan.Effect, &ability.Application{Level: gift.Loan.Level, By: &gift.At})
		g.loan = serial
		s.Journal.Report(&gift.At, "", err)

	case gift.Component != nil && gift.Component.Current != nil:
		g.component = s.Components.Add(e.Entity, gift.Component, gift.Fields, overrides)
		s.attach(e, gift.Component.ID, g.component.Fields)
		g.component.Start()

	case gift.Custom != nil && gift.Custom.Apply != nil:
		g.starter = s.Tasks.AsStarter(gift.At.Feature, func() {
			s.Run(&gift.At, "apply", func() error { return gift.Custom.Apply(e.Entity) })
		})
	}
}

// attach hands the fields of a built-in component to what runs it, or takes them away if they are nil.
func (s *System) attach(e *Entity, id string, fields *plain.Table) {
	b := &e.Body
	switch id {
	case motion.Movement:
		b.Walk = fields
		b.Shoved = fields != nil && b.Velocity != geom.Vec3{}
		b.Grounded = fields != nil && s.Scene.Supports(b)
		s.Scene.WalkChanged(b)
	case motion.Projectile:
		b.Fly = fields
	case item.InventoryComponent:
		s.Items.Bag(&e.Actor).Settings = fields
	case item.LootComponent:
		s.Items.Bag(&e.Actor).Drops = fields
	}
	s.Scene.Wake(b)
}

// takeBack undoes, newest first, the gifts that pass a test.
func (s *System) takeBack(e *Entity, stale func(*link.Gift) bool) {
	for i := len(e.given) - 1; i >= 0 && !e.Dying; i-- {
		if stale(e.given[i].gift) {
			s.undo(e, e.given[i])
			e.given = slices.Delete(e.given, i, i+1)
		}
	}
}

// undo takes back one gift. In a reload, a component that loses its definition keeps its values.
func (s *System) undo(e *Entity, g given) {
	switch {
	case g.grant != nil:
		s.Abilities.Revoke(g.grant)

	case g.loan != 0:
		s.Abilities.Return(&e.Actor, g.loan)

	case g.component != nil:
		g.component.Stop()
		s.attach(e, g.component.Slot.ID, nil)
		if s.Swap.KeepsDormant && !g.component.Slot.IsStaged() {
			g.component.KeepDormant()
		}

	case g.gift.Custom != nil && g.gift.Custom.Undo != nil:
		s.Run(&g.gift.At, "undo", func() error { return g.gift.Custom.Undo(e.Entity) })
	}
}
