package link

import (
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Save describes a plan. It holds the whole of the pawn's definition, which may be gone when the save is loaded.
func (p *Plan) Save(w *saved.Writer) saved.Plan {
	plan := saved.Plan{Kind: p.Kind, Extra: p.extra, Sets: ability.SetIDs(p.Sets)}
	for id := range p.SpawnTags.All() {
		plan.Tags = append(plan.Tags, w.Tag(id))
	}
	slices.Sort(plan.Tags)
	if p.Pawn != nil {
		plan.Pawn = savePawn(w, p.Pawn.Def)
	}
	return plan
}

// savePawn and loadPawn copy every field of a pawn, which fields_test.go checks.
func savePawn(w *saved.Writer, d *def.Pawn) *saved.Pawn {
	return &saved.Pawn{
		ID:            d.ID,
		Tags:          d.Tags,
		Attributes:    d.Attributes,
		Base:          d.Base,
		AbilitySets:   d.AbilitySets,
		Relationships: d.Relationships,
		Inputs:        d.Inputs,
		Camera:        d.Camera,
		Size:          saved.VecOf(d.Size),
		Eye:           d.Eye,
		Look:          w.Table(d.Look),
		Components: saved.Map(d.Components, func(use def.ComponentUse) saved.ComponentUse {
			return saved.ComponentUse{ID: use.Component, Fields: w.Table(use.Fields)}
		}),
	}
}

func loadPawn(r *saved.Reader, was *saved.Pawn) *def.Pawn {
	return &def.Pawn{
		ID:            was.ID,
		Tags:          was.Tags,
		Attributes:    was.Attributes,
		Base:          maps.Clone(was.Base),
		AbilitySets:   was.AbilitySets,
		Relationships: was.Relationships,
		Inputs:        was.Inputs,
		Camera:        was.Camera,
		Size:          was.Size.Vec3(),
		Eye:           was.Eye,
		Look:          r.Table(was.Look),
		Components: saved.Map(was.Components, func(use saved.ComponentUse) def.ComponentUse {
			return def.ComponentUse{Component: use.ID, Fields: r.Table(use.Fields)}
		}),
	}
}

// LoadPlan returns a stand-in for a plan of a save: it has the attribute sets and spawn tags that the plan had,
// and Replan leads on from it. If its pawn is no longer defined, it has what is left of that.
func (c *Content) LoadPlan(t *Tables, r *saved.Reader, was *saved.Plan) *Plan {
	old := &Plan{Kind: was.Kind, extra: was.Extra}
	kinds := []string{GameTag, PlayerTag, PickupTag}
	if pawn := was.Pawn; pawn != nil {
		kinds = []string{PawnTag, ProjectileTag, StructureTag}
		feature, _, _ := strings.Cut(pawn.ID, ":")
		// The faults of this linker are dropped: they only name what is no longer defined.
		l := &linker{Tables: t, next: c, unit: &unit{}}
		old.Pawn = linkPawn(l.at(feature, t.Pawns.Kind, pawn.ID), loadPawn(r, pawn))
		old.Pawn.Kind = was.Kind
		r.Require(min(pawn.Size[0], pawn.Size[1], pawn.Size[2]) >= 0, "a pawn's size is out of range")
	}
	r.Require(slices.Contains(kinds, was.Kind), "an entity is of no known kind")

	standIn := *c.Replan(t, old)
	standIn.Sets = saved.Map(was.Sets, t.AttributeSets.Slot)
	standIn.SpawnTags = tag.Set{}
	for _, id := range r.Tags(was.Tags) {
		standIn.SpawnTags.Add(&t.Tags, id)
	}
	return &standIn
}

// Save names a gift.
func (g *Gift) Save() saved.Gift {
	k := &g.key
	return saved.Gift{Kind: k.kind, ID: k.id, Feature: k.feature, Nth: uint32(k.nth), Level: k.level, Lasting: k.lasting}
}

// LoadGift returns a plan's version of a gift of a save, or else a stand-in that has no successor.
func (c *Content) LoadGift(t *Tables, p *Plan, was *saved.Gift) *Gift {
	g := &Gift{key: giftKey{
		kind:    was.Kind,
		id:      was.ID,
		feature: was.Feature,
		nth:     int(was.Nth),
		level:   was.Level,
		lasting: was.Lasting,
	}}
	switch was.Kind {
	case "ability":
		g.Grant.Ability = t.Abilities.Slot(was.ID)
	case "effect":
		g.Loan.Effect = t.Effects.Slot(was.ID)
	case "component":
		g.Component = t.Components.Slot(was.ID)
	default:
		g.key.epoch = c.Epochs[was.Feature]
	}
	if successor := p.Successor(g); successor != nil {
		return successor
	}
	return g
}

// Outdated returns a copy of a gift that has no successor, so that it is taken back and given again.
func (g *Gift) Outdated() *Gift {
	old := *g
	old.key.epoch = -1
	return &old
}
