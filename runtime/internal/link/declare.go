package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// declare stages an empty definition for every ID, so that definitions may name each other in any order.
func (l *linker) declare(f *def.Feature) {
	reserve(l, f, &l.AttributeSets, f.AttributeSets, func(d *def.AttributeSet) string { return d.ID })
	reserve(l, f, &l.Effects, f.Effects, func(d *def.Effect) string { return d.ID })
	reserve(l, f, &l.Abilities, f.Abilities, func(d *def.Ability) string { return d.ID })
	reserve(l, f, &l.AbilitySets, f.AbilitySets, func(d *def.AbilitySet) string { return d.ID })
	reserve(l, f, &l.CameraModes, f.CameraModes, func(d *def.CameraMode) string { return d.ID })
	reserve(l, f, &l.CameraEffects, f.CameraEffects, func(d *def.CameraEffectType) string { return d.ID })
	reserve(l, f, &l.Components, f.Components, func(d *def.Component) string { return d.ID })
	reserve(l, f, &l.Pawns, f.Pawns, func(d *def.Pawn) string { return d.ID })
	reserve(l, f, &l.relationships, f.Relationships, func(d *def.Relationships) string { return d.ID })
	reserve(l, f, &l.inputs, f.Inputs, func(d *def.Input) string { return d.ID })
	reserve(l, f, &l.maps, f.Maps, func(d *def.Map) string { return d.ID })
	reserve(l, f, &l.actionSets, f.ActionSets, func(d *def.ActionSet) string { return d.ID })
	reserve(l, f, &l.Items, f.Items, func(d *def.Item) string { return d.ID })
	reserve(l, f, &l.Fragments, f.Fragments, func(d *def.Fragment) string { return d.ID })
	reserve(l, f, &l.Pickups, f.Pickups, func(d *def.Pickup) string { return d.ID })
	reserve(l, f, &l.Structures, f.Structures, func(d *def.Structure) string { return d.ID })
	reserve(l, f, &l.Loot, f.Loot, func(d *def.Loot) string { return d.ID })
}

func reserve[T, D any](l *linker, f *def.Feature, t *names.Table[T], list []D, id func(D) string) {
	for _, d := range list {
		slot, at := t.Slot(id(d)), l.at(f.ID, t.Kind, id(d))
		if slot.Staged != nil {
			at.fail("it is defined twice", "rename or remove one of them")
		}
		stage(at, slot, new(T))
	}
}

// declareAttributes stages a mark for every name. It says only whether the name's last declaration is meta.
func (l *linker) declareAttributes(features []*def.Feature) {
	l.Attributes.Unstage()
	for _, f := range features {
		for _, set := range f.AttributeSets {
			for i := range set.Attributes {
				a := &set.Attributes[i]
				slot := l.Attributes.Slot(a.Name)
				if slot.Staged = slot.Current; slot.Staged == nil || slot.Staged.Def.Meta != a.Meta {
					slot.Staged = &ability.AttributeRules{Def: &def.Attribute{Meta: a.Meta}, Slot: slot}
				}
			}
		}
	}
}

func (l *linker) declareTags(features []*def.Feature) {
	same := func(a, b *def.Feature) bool {
		return slices.Equal(a.Tags, b.Tags) && slices.Equal(a.Redirects, b.Redirects)
	}
	if l.previous != nil && slices.EqualFunc(l.previous.Features, l.next.Features, same) {
		l.next.Tags = l.previous.Tags
		return
	}
	for _, f := range features {
		for _, name := range f.Tags {
			if err := l.next.Tags.Declare(name); err != nil {
				l.at(f.ID, "tags", f.ID).fault(&def.Fault{Message: err.Error(), Word: name})
			}
		}
	}
	for _, f := range features {
		for _, r := range f.Redirects {
			l.at(f.ID, "tag_redirects", f.ID).in(r.From).fault(l.next.Tags.Redirect(r.From, r.To))
		}
	}
	for _, f := range features {
		for _, r := range f.Redirects {
			l.at(f.ID, "tag_redirects", f.ID).in(r.From).tag(r.From)
		}
	}
}
