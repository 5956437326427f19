package mirror

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// content is the active definitions that clients need.
type content struct {
	gameMap   *def.Map
	items     map[string]*def.Item
	abilities map[string]*def.Ability
	messages  map[string]*def.Message
	// shownEffects are those with a name or an icon.
	shownEffects  map[string]*def.Effect
	structures    []*def.Structure
	looks         protocol.Looks
	lootTables    []string
	cameraEffects []string
}

// contentOf reads the active features. The types of camera effect begin with the built-in ones.
func contentOf(w *runtime.World) content {
	c := content{
		gameMap:      &def.Map{},
		items:        map[string]*def.Item{},
		abilities:    map[string]*def.Ability{},
		messages:     map[string]*def.Message{},
		shownEffects: map[string]*def.Effect{},
		looks: protocol.Looks{
			Pawn:      protocol.Data{Table: &plain.Table{}},
			Pickup:    protocol.Data{Table: &plain.Table{}},
			Structure: protocol.Data{Table: &plain.Table{}},
		},
		cameraEffects: []string{"shake", "zoom", "push"},
	}
	for _, f := range w.FeatureDefinitions() {
		c.addFeature(f, w.Experience().Map)
	}
	return c
}

// addFeature takes a feature's definitions. Of its maps it takes only the one that is played.
func (c *content) addFeature(f *def.Feature, mapID string) {
	for _, gameMap := range f.Maps {
		if gameMap.ID == mapID {
			c.gameMap = gameMap
		}
	}
	for _, item := range f.Items {
		c.items[item.ID] = item
	}
	for _, ability := range f.Abilities {
		c.abilities[ability.ID] = ability
	}
	for _, message := range f.Messages {
		c.messages[message.ID] = message
	}
	for _, effect := range f.Effects {
		if effect.Name != "" || effect.Icon != nil {
			c.shownEffects[effect.ID] = effect
		}
	}
	for _, table := range f.Loot {
		c.lootTables = append(c.lootTables, table.ID)
	}
	for _, effect := range f.CameraEffects {
		c.cameraEffects = append(c.cameraEffects, effect.ID)
	}
	for _, pawn := range f.Pawns {
		c.addLook("Pawn", pawn.ID, pawn.Look)
	}
	for _, pickup := range f.Pickups {
		c.addLook("Pickup", pickup.ID, pickup.Look)
	}
	for _, structure := range f.Structures {
		c.addLook("Structure", structure.ID, structure.Look)
	}
	c.structures = append(c.structures, f.Structures...)
}

// addLook takes the look of a definition, if it has one. Kind is as in [runtime.Info].
func (c *content) addLook(kind, id string, look *plain.Table) {
	if look == nil {
		return
	}
	switch kind {
	case "Pawn", "Projectile":
		c.looks.Pawn.Table.Set(id, look)
	case "Pickup":
		c.looks.Pickup.Table.Set(id, look)
	case "Structure":
		c.looks.Structure.Table.Set(id, look)
	}
}

// CameraEffects returns the types that a player can scale.
func (c *content) CameraEffects() []string { return c.cameraEffects }

// ability returns a definition, or an empty one if no active feature has it.
func (c *content) ability(id string) *def.Ability {
	if ability := c.abilities[id]; ability != nil {
		return ability
	}
	return &def.Ability{}
}

// structure returns a definition, or an empty one if no active feature has it.
func (c *content) structure(id string) *def.Structure {
	if i := slices.IndexFunc(c.structures, func(s *def.Structure) bool { return s.ID == id }); i >= 0 {
		return c.structures[i]
	}
	return &def.Structure{}
}

// givenItemName returns the name in an item's definition, or "" if it has none or no active feature has the item.
func (c *content) givenItemName(id string) string {
	if item := c.items[id]; item != nil {
		return item.Name
	}
	return ""
}

func (c *content) itemName(id string) string { return nameOrID(c.givenItemName(id), id) }

// nameOrID returns a definition's name, or if that is empty, its ID without the feature.
func nameOrID(name, id string) string {
	if name != "" {
		return name
	}
	return id[strings.IndexByte(id, ':')+1:]
}

// icon returns an icon as it was written, or nil if there is none. A definition keeps one that is only text under "name".
func icon(t *plain.Table) any {
	if t == nil {
		return nil
	}
	text, hasText := t.Field("name").(string)
	switch {
	case !hasText || t.Size() > 1:
		return t
	case text == "":
		return nil
	}
	return text
}
