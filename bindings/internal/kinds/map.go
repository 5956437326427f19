package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var mapKind = newKind("map", "The static world, and what stands in it at the start.",
	gameMap, func(f *def.Feature) *[]*def.Map { return &f.Maps }).noFieldType()

var gameMap = record("Map", func(m *def.Map) []entry {
	ground := either(number.Type, boolean.Type)
	return []entry{
		custom("ground", ground.Type, m, storeGround, "The height of the ground, or false for none.").or(0.0),
		field("boxes", list(Box), &m.Boxes, "Solid and static."),
		field("spawn_points", list(spawnPoint), &m.SpawnPoints, "Players' pawns use them in turn."),
		field("entities", list(mapEntity), &m.Entities, "Spawned when the world starts."),
		field("pickups", list(mapPickup), &m.Pickups, "So are these."),
		look(&m.Look),
	}
})

func storeGround(m *def.Map, n *schema.Node) {
	m.Ground = number.Decode(n)
	m.NoGround = n.Value == false
}

// Box is a box of a map, and what world:add_box takes.
var Box = record("Box", func(b *def.Box) []entry {
	return []entry{
		field("position", vector, &b.Position, "Its centre.").required(),
		field("size", vector, &b.Size, "").required(),
		field("yaw", number, &b.Yaw, "").or(0.0),
		field("steps", count, &b.Steps, "Makes it stairs of this many steps, at most 100, which rise along its X."),
		look(&b.Look),
	}
})

var spawnPoint = record("SpawnPoint", func(p *def.SpawnPoint) []entry {
	return []entry{
		field("position", vector, &p.Position, "").required().short(),
		field("yaw", number, &p.Yaw, "").or(0.0),
	}
})

var mapEntity = record("MapEntity", func(e *def.MapEntity) []entry {
	pawn := field("pawn", nameOf("pawn"), &e.Pawn, "").required().short()
	return append([]entry{pawn}, spawnEntries(&e.Spawn)...)
})

var mapPickup = record("MapPickup", func(p *def.MapPickup) []entry {
	pickup := field("pickup", nameOf("pickup"), &p.Pickup, "").required()
	return append([]entry{pickup}, dropEntries(&p.PickupSpawn)...)
})
