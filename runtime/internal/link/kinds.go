package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// pass is a stage of linking. [Tables.link] runs them in this order, so the link function of a kind may read the
// definitions of earlier passes. Of any other definition it may only know that the ID exists.
type pass uint8

const (
	// noPass is for a table that is filled by other code than a row's link function.
	noPass pass = iota
	// abilityPass and rulesPass are for the kinds that read no other definition. They run together, feature by feature.
	abilityPass
	rulesPass
	itemPass
	// pawnPass follows the linking of loot tables.
	pawnPass
	structurePass
)

// rows returns a row for each table. Kinds are declared in this order, and linked in it within each pass, which
// decides the order of their faults.
func (t *Tables) rows() []row {
	return []row{
		&kind[def.Attribute, ability.AttributeRules]{
			name:  "attribute",
			table: &t.Attributes, // filled by declareAttributes
		},
		&kind[def.AttributeSet, ability.SetRules]{
			name:  "attributes",
			noun:  "attribute set",
			table: &t.AttributeSets,
			list:  func(f *def.Feature) []*def.AttributeSet { return f.AttributeSets },
			id:    func(d *def.AttributeSet) string { return d.ID },
			pass:  abilityPass,
			link:  linkAttributeSet,
		},
		&kind[def.Effect, ability.EffectRules]{
			name:       "effect",
			table:      &t.Effects,
			list:       func(f *def.Feature) []*def.Effect { return f.Effects },
			id:         func(d *def.Effect) string { return d.ID },
			pass:       abilityPass,
			link:       linkEffect,
			remembered: true,
		},
		&kind[def.Ability, ability.Rules]{
			name:       "ability",
			table:      &t.Abilities,
			list:       func(f *def.Feature) []*def.Ability { return f.Abilities },
			id:         func(d *def.Ability) string { return d.ID },
			pass:       abilityPass,
			link:       linkAbility,
			remembered: true,
		},
		&kind[def.AbilitySet, ability.AbilitySet]{
			name:  "ability_set",
			table: &t.AbilitySets,
			list:  func(f *def.Feature) []*def.AbilitySet { return f.AbilitySets },
			id:    func(d *def.AbilitySet) string { return d.ID },
			pass:  abilityPass,
			link:  linkAbilitySet,
		},
		&kind[def.CameraMode, def.CameraMode]{
			name:       "camera_mode",
			table:      &t.CameraModes,
			list:       func(f *def.Feature) []*def.CameraMode { return f.CameraModes },
			id:         func(d *def.CameraMode) string { return d.ID },
			pass:       rulesPass,
			link:       linkCameraMode,
			remembered: true,
		},
		&kind[def.CameraEffectType, camera.Type]{
			name:  "camera_effect",
			table: &t.CameraEffects,
			list:  func(f *def.Feature) []*def.CameraEffectType { return f.CameraEffects },
			id:    func(d *def.CameraEffectType) string { return d.ID },
			pass:  rulesPass,
			link:  linkCameraEffectType,
		},
		&kind[def.Component, component.Rules]{
			name:       "component",
			table:      &t.Components,
			list:       func(f *def.Feature) []*def.Component { return f.Components },
			id:         func(d *def.Component) string { return d.ID },
			pass:       rulesPass,
			link:       linkComponent,
			remembered: true,
		},
		&kind[def.Pawn, Pawn]{
			name:  "pawn",
			table: &t.Pawns,
			list:  func(f *def.Feature) []*def.Pawn { return f.Pawns },
			id:    func(d *def.Pawn) string { return d.ID },
			pass:  pawnPass,
			link:  linkPawn,
		},
		&kind[def.Relationships, []ability.Relationship]{
			name:  "relationships",
			table: &t.relationships,
			list:  func(f *def.Feature) []*def.Relationships { return f.Relationships },
			id:    func(d *def.Relationships) string { return d.ID },
			pass:  abilityPass,
			link:  linkRelationships,
		},
		&kind[def.Input, bindings]{
			name:  "input",
			table: &t.inputs,
			list:  func(f *def.Feature) []*def.Input { return f.Inputs },
			id:    func(d *def.Input) string { return d.ID },
			pass:  abilityPass,
			link:  linkInput,
		},
		&kind[def.Map, def.Map]{
			name:  "map",
			table: &t.maps,
			list:  func(f *def.Feature) []*def.Map { return f.Maps },
			id:    func(d *def.Map) string { return d.ID },
			pass:  pawnPass,
			link:  linkMap,
		},
		&kind[def.ActionSet, def.ActionSet]{
			name:  "action_set",
			table: &t.actionSets,
			list:  func(f *def.Feature) []*def.ActionSet { return f.ActionSets },
			id:    func(d *def.ActionSet) string { return d.ID },
			pass:  rulesPass,
			link:  linkActionSet,
		},
		&kind[def.Item, item.Rules]{
			name:       "item",
			table:      &t.Items,
			list:       func(f *def.Feature) []*def.Item { return f.Items },
			id:         func(d *def.Item) string { return d.ID },
			pass:       itemPass,
			link:       linkItem,
			remembered: true,
		},
		&kind[def.Fragment, item.FragmentRules]{
			name:  "fragment",
			table: &t.Fragments,
			list:  func(f *def.Feature) []*def.Fragment { return f.Fragments },
			id:    func(d *def.Fragment) string { return d.ID },
			pass:  rulesPass,
			link:  linkFragment,
		},
		&kind[def.Pickup, item.PickupRules]{
			name:  "pickup",
			table: &t.Pickups,
			list:  func(f *def.Feature) []*def.Pickup { return f.Pickups },
			id:    func(d *def.Pickup) string { return d.ID },
			pass:  itemPass,
			link:  linkPickup,
		},
		&kind[def.Structure, building.Rules]{
			name:  "structure",
			table: &t.Structures,
			list:  func(f *def.Feature) []*def.Structure { return f.Structures },
			id:    func(d *def.Structure) string { return d.ID },
			pass:  structurePass,
			link:  linkStructure,
		},
		&kind[def.Pawn, Pawn]{
			name:  "structure body",
			table: &t.Bodies, // filled by linkStructure
		},
		&kind[def.Screen, screen.Rules]{
			name:       "screen",
			table:      &t.Screens,
			list:       func(f *def.Feature) []*def.Screen { return f.Screens },
			id:         func(d *def.Screen) string { return d.ID },
			pass:       rulesPass,
			link:       linkScreen,
			remembered: true,
		},
		&kind[def.Message, def.Message]{
			name:  "message",
			table: &t.Messages,
			list:  func(f *def.Feature) []*def.Message { return f.Messages },
			id:    func(d *def.Message) string { return d.ID },
			pass:  rulesPass,
			link:  linkMessage,
		},
		&kind[def.Loot, loot.Table]{
			name:  "loot",
			noun:  "loot table",
			table: &t.Loot,
			list:  func(f *def.Feature) []*def.Loot { return f.Loot },
			id:    func(d *def.Loot) string { return d.ID },
			pass:  noPass, // linkLoot links those of all features together, since they contain each other
		},
	}
}
