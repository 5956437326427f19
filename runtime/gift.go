package runtime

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

// given is a gift that an entity has had, with what is needed to take it back.
type given struct {
	gift      *link.Gift
	grant     *ability.Grant
	loan      uint64
	root      uint64 // of the tasks that a custom action started
	component *component.Instance
}

// equip gives a new entity its attributes, and then the rest of its plan in order.
func (w *World) equip(e *entity, how *def.Spawn) {
	w.Report(w.abilities.ChangeSets(&e.Actor, e.plan.Sets, nil, how.Base))
	w.noteFilling(e, how.Components)
	e.given = make([]given, 0, len(e.plan.Gifts))
	for _, gift := range e.plan.Gifts {
		var overrides *plain.Table
		for _, use := range how.Components {
			if gift.Component != nil && use.Component == gift.Component.ID {
				overrides = use.Fields
			}
		}
		w.give(e, gift, overrides)
	}
	w.abilities.TellBornEmpty(&e.Actor)
}

func (w *World) give(e *entity, gift *link.Gift, overrides *plain.Table) {
	if e.Dying {
		return
	}
	at := len(e.given)
	e.given = append(e.given, given{gift: gift})
	switch g := &e.given[at]; {
	case gift.Grant.Ability != nil && gift.Grant.Ability.Current != nil:
		g.grant = &ability.Grant{Slot: gift.Grant.Ability, Level: ability.Level(gift.Grant.Level), Input: gift.Grant.Input}
		w.abilities.Grant(&e.Actor, g.grant)
	case gift.Loan.Effect != nil && gift.Loan.Effect.Current != nil:
		var err error
		g.loan, _, err = w.abilities.Lend(&e.Actor, gift.Loan.Effect, &ability.Application{Level: gift.Loan.Level, By: &gift.At})
		w.journal.Report(&gift.At, "", err)
	case gift.Component != nil && gift.Component.Current != nil:
		if i := slices.IndexFunc(e.dormant, func(c *component.Instance) bool { return c.Slot == gift.Component }); i >= 0 {
			g.component, e.dormant = e.dormant[i], slices.Delete(slices.Clone(e.dormant), i, i+1)
			g.component.Wake(gift.Fields)
		} else {
			g.component = w.components.New(e.Entity, gift.Component, gift.Fields, overrides)
		}
		w.attach(e, gift.Component.ID, g.component.Fields)
		g.component.Start()
	case gift.Custom != nil && gift.Custom.Apply != nil:
		g.root = w.abilities.Lastingly(gift.At.Feature, func() { w.journal.Report(&gift.At, "apply", gift.Custom.Apply(e.Entity)) })
	}
}

// attach hands the fields of a built-in component to what runs it, or takes them away if they are nil.
func (w *World) attach(e *entity, id string, fields *plain.Table) {
	switch id {
	case motion.Movement:
		e.body.Walk, e.body.Shoved = fields, fields != nil && e.body.Velocity != geom.Vec3{}
		e.body.Grounded = fields != nil && w.scene.Supports(&e.body)
	case motion.Projectile:
		e.body.Fly = fields
	case item.InventoryComponent:
		e.inventory().Settings = fields
	case item.LootComponent:
		e.inventory().Drops = fields
	}
	w.scene.Wake(&e.body)
}

// takeBack undoes, newest first, the gifts that pass a test.
func (w *World) takeBack(e *entity, stale func(*link.Gift) bool) {
	for i := len(e.given) - 1; i >= 0 && !e.Dying; i-- {
		g := e.given[i]
		if !stale(g.gift) {
			continue
		}
		switch {
		case g.grant != nil:
			w.abilities.Revoke(g.grant)
		case g.loan != 0:
			w.abilities.Return(&e.Actor, g.loan)
		case g.component != nil:
			g.component.Stop()
			w.attach(e, g.component.Slot.ID, nil)
			if w.abilities.KeepsDormant && !g.component.Slot.IsStaged() {
				w.own(e).dormant = append(e.dormant, g.component)
			}
		case g.gift.Custom != nil && g.gift.Custom.Undo != nil:
			w.journal.Report(&g.gift.At, "undo", g.gift.Custom.Undo(e.Entity))
		}
		e.given = slices.Delete(e.given, i, i+1)
	}
}

// replan moves an entity to a new plan, and carries over the gifts that both plans have. Its abilities are yet to be
// refreshed. If the plans are alike, little more than the pointers changes.
func (w *World) replan(e *entity, move *link.Move, alike bool) {
	// A plan that stays has the same gifts, and none of its components has changed.
	if move.From != move.To || !alike {
		e.carryGifts(move, alike)
	}
	if alike {
		e.plan, e.Profile = move.To, &move.To.Profile
		if w.abilities.Changed != nil {
			w.noteChange(e.Entity) // its widgets, or the names of its items, may differ
		}
	} else {
		w.setPlan(e, move.To)
	}
	if !alike || w.content.Tags.HasRedirects() {
		w.abilities.Retag(&e.Actor, w.content.Tags)
	}
}

func (e *entity) carryGifts(move *link.Move, alike bool) {
	for i := range e.given {
		g := &e.given[i]
		gift := move.Successor(g.gift)
		if gift == nil {
			continue
		}
		if g.gift = gift; g.grant != nil && !alike {
			g.grant.Level, g.grant.Input = ability.Level(gift.Grant.Level), gift.Grant.Input
		} else if g.component != nil && (!alike || gift.Component.Revised) {
			g.component.Refresh(gift.Fields)
		}
	}
}

// complete gives an entity what its plan has and it lacks, and only then takes what is left over, so
// that what merely changed its giver is never missing.
func (w *World) complete(e *entity) {
	for _, gift := range e.plan.Gifts {
		if !slices.ContainsFunc(e.given, func(g given) bool { return g.gift == gift }) {
			w.give(e, gift, nil)
		}
	}
	w.takeBack(e, func(gift *link.Gift) bool { return e.plan.Successor(gift) != gift })
	if e.bag != nil {
		w.items.Refresh(e.bag)
	}
	w.reviewTimers(e)
}
