package mirror

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// content is the definitions that clients need.
type content struct {
	level         *def.Map
	items         map[string]*def.Item
	namedEffects  map[string]*def.Effect // those with a name or an icon
	structures    []*def.Structure
	looks         *plain.Table // by kind, and then by definition
	lootTables    []string
	cameraEffects []string
}

func contentOf(w *runtime.World) content {
	c := content{
		level:         &def.Map{},
		items:         map[string]*def.Item{},
		namedEffects:  map[string]*def.Effect{},
		looks:         plain.Of("pawn", &plain.Table{}, "pickup", &plain.Table{}, "structure", &plain.Table{}),
		cameraEffects: []string{"shake", "zoom", "push"},
	}
	for _, f := range w.FeatureDefinitions() {
		for _, m := range f.Maps {
			if m.ID == w.Experience().Map {
				c.level = m
			}
		}
		for _, item := range f.Items {
			c.items[item.ID] = item
		}
		for _, effect := range f.Effects {
			if effect.Name != "" || effect.Icon != nil {
				c.namedEffects[effect.ID] = effect
			}
		}
		for _, t := range f.Loot {
			c.lootTables = append(c.lootTables, t.ID)
		}
		for _, t := range f.CameraEffects {
			c.cameraEffects = append(c.cameraEffects, t.ID)
		}
		for _, d := range f.Pawns {
			c.addLook("Pawn", d.ID, d.Look)
		}
		for _, d := range f.Pickups {
			c.addLook("Pickup", d.ID, d.Look)
		}
		for _, d := range f.Structures {
			c.addLook("Structure", d.ID, d.Look)
		}
		c.structures = append(c.structures, f.Structures...)
	}
	return c
}

func (c *content) addLook(kind, id string, look *plain.Table) {
	if kind == "Projectile" {
		kind = "Pawn"
	}
	if look != nil {
		c.looks.Field(strings.ToLower(kind)).(*plain.Table).Set(id, look)
	}
}

// CameraEffects returns the types that a player can scale.
func (c *content) CameraEffects() []string { return c.cameraEffects }

// structure returns an empty definition for a piece that lies dormant.
func (c *content) structure(id string) *def.Structure {
	if i := slices.IndexFunc(c.structures, func(s *def.Structure) bool { return s.ID == id }); i >= 0 {
		return c.structures[i]
	}
	return &def.Structure{}
}

func (c *content) describeMap() jsonl.Object {
	var ground any = c.level.Ground
	if c.level.NoGround {
		ground = nil
	}
	return jsonl.Object{"ground", ground, "look", table(c.level.Look), "boxes", jsonl.Each(c.level.Boxes, func(b def.Box) jsonl.Object {
		return present("position", b.Position, "size", b.Size, "yaw", b.Yaw, "look", table(b.Look))
	})}
}

func (c *content) itemName(id string) string {
	return nameOr(cmp.Or(c.items[id], &def.Item{}).Name, id)
}

func nameOr(name, id string) string { return cmp.Or(name, id[strings.IndexByte(id, ':')+1:]) }

// icon returns an icon as it was written: one that is only text is kept under "name".
func icon(t *plain.Table) any {
	if text, ok := t.Field("name").(string); ok && t.Size() == 1 {
		return text
	}
	return table(t)
}
