package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
)

// linkRules links the definitions that need no more of others than their names.
func (l *linker) linkRules(f *def.Feature) {
	same := l.reuse && l.previous.Epochs[f.ID] == l.next.Epochs[f.ID]
	for _, d := range f.AttributeSets {
		restage(l.at(f.ID, l.AttributeSets.Kind, d.ID), &l.AttributeSets, d, l.reuse, place.attributeSet,
			func(r *ability.SetRules) (def.Origin, *def.AttributeSet) { return r.At, r.Def })
		l.keepSetApartFromCallbacks(l.AttributeSets.Slot(d.ID))
	}
	for _, d := range f.Effects {
		restage(l.at(f.ID, l.Effects.Kind, d.ID), &l.Effects, d, l.reuse, place.effect,
			func(r *ability.EffectRules) (def.Origin, *def.Effect) { return r.At, r.Def })
	}
	for _, d := range f.Abilities {
		// The passive abilities of a feature that is reloaded start again, even if they are the same.
		restage(l.at(f.ID, l.Abilities.Kind, d.ID), &l.Abilities, d, same, place.ability,
			func(r *ability.Rules) (def.Origin, *def.Ability) { return r.At, r.Def })
	}
	for _, d := range f.AbilitySets {
		*l.AbilitySets.Slot(d.ID).Staged = l.at(f.ID, l.AbilitySets.Kind, d.ID).bundle(d.Attributes, d.Abilities, d.Effects)
	}
	for _, d := range f.Relationships {
		*l.relationships.Slot(d.ID).Staged = l.at(f.ID, l.relationships.Kind, d.ID).relationships(d)
	}
	for _, d := range f.Inputs {
		*l.inputs.Slot(d.ID).Staged = l.at(f.ID, l.inputs.Kind, d.ID).bindings(d.Bindings)
	}
	for _, d := range f.CameraModes {
		l.CameraModes.Slot(d.ID).Staged = l.at(f.ID, l.CameraModes.Kind, d.ID).cameraMode(d)
	}
	for _, d := range f.CameraEffects {
		at := l.at(f.ID, l.CameraEffects.Kind, d.ID)
		if *l.CameraEffects.Slot(d.ID).Staged = (camera.Type{Def: d, At: at.Origin}); d.Offset == nil {
			at.fail("it has no offset function", "give it one")
		}
	}
	for _, d := range f.Components {
		restage(l.at(f.ID, l.Components.Kind, d.ID), &l.Components, d, l.reuse, place.componentRules,
			func(r *component.Rules) (def.Origin, *def.Component) { return r.At, r.Def })
	}
	for _, d := range f.Fragments {
		*l.Fragments.Slot(d.ID).Staged = item.FragmentRules{Def: d, At: l.at(f.ID, l.Fragments.Kind, d.ID).Origin}
	}
	for _, d := range f.ActionSets {
		l.actionSets.Slot(d.ID).Staged = d
	}
	for _, r := range f.References {
		l.placeOf(r.At).reference(r.Kind, r.Name)
	}
}

func (p place) componentRules(d *def.Component) *component.Rules {
	p.in("every").period(d.Every)
	return &component.Rules{Def: d, At: p.Origin}
}
