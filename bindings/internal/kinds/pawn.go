package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var pawnKind = newKind("pawn", "A kind of entity to spawn.",
	record("Pawn", pawnEntries), func(f *def.Feature) *[]*def.Pawn { return &f.Pawns })

func pawnEntries(p *def.Pawn) []entry {
	return []entry{
		field("tags", tags, &p.Tags, "Spawn tags, which the `to` of actions tests."),
		field("attributes", list(nameOf("attributes")), &p.Attributes, "Attribute sets."),
		field("base", mapOf(attributeName, number), &p.Base, "Overrides the attributes' defaults."),
		field("ability_sets", list(nameOf("ability_set")), &p.AbilitySets, ""),
		field("relationships", list(nameOf("relationships")), &p.Relationships, ""),
		field("input", list(nameOf("input")), &p.Inputs, ""),
		field("camera", nameOf("camera_mode"), &p.Camera, ""),
		field("components", componentUses, &p.Components, "Components, each with the fields to override."),
		field("size", vector, &p.Size, "Its box, which stands on its position: 70 × 70 × 180 unless given."),
		field("eye", pointer(number), &p.Eye, "The height of its eye.").runtimeDefault(160.0),
		look(&p.Look),
	}
}

// SpawnOptions is the table that world:spawn takes.
var SpawnOptions = record("SpawnOptions", spawnEntries)

// spawnEntries says how a pawn is spawned, by a call or by a map.
func spawnEntries(s *def.Spawn) []entry {
	return []entry{
		field("position", vector, &s.Position, "Its feet."),
		field("yaw", number, &s.Yaw, "").or(0.0),
		field("pitch", number, &s.Pitch, "").or(0.0),
		field("velocity", vector, &s.Velocity, ""),
		field("name", text, &s.Name, "What logs and clients call it."),
		field("base", mapOf(attributeName, number), &s.Base, "Starting values of attributes."),
		field("tags", tags, &s.Tags, "More spawn tags."),
		field("components", componentUses, &s.Components, "Overrides fields of its components."),
	}
}
