package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var pickupKind = newKind("pickup", "Something that lies in the world until a pawn comes near.",
	pickup, func(f *def.Feature) *[]*def.Pickup { return &f.Pickups })

var pickup = record("Pickup", func(p *def.Pickup) []entry {
	canTake := callback("fun(pawn: lyrebird.Entity, pickup: lyrebird.Entity): boolean?", Script.CanTake)
	return []entry{
		field("effect", nameOf("effect"), &p.Effect, "Applied to the pawn that takes it."),
		field("item", nameOf("item"), &p.Item, "Given to that pawn."),
		field("count", count, &p.Count, "").runtimeDefault(1.0),
		field("partial", boolean, &p.Partial, "The pawn takes the items that fit, and the rest stay.").or(false),
		field("radius", pointer(notNegative), &p.Radius, "From its resting place to a pawn's box.").runtimeDefault(50.0),
		field("requires", AllOf, &p.Requires, "Must hold on the pawn."),
		field("can_take", canTake, &p.CanTake, "A last check, on each tick that a pawn is in reach."),
		field("spin", pointer(number), &p.Spin, "Degrees a second.").runtimeDefault(45.0),
		group("bob", "Bob", "Left out, it does not bob.",
			field("amplitude", number, &p.BobAmplitude, "").or(10.0),
			field("rate", number, &p.BobRate, "Radians a second.").or(4.0),
		),
		field("lifetime", positive, &p.Lifetime, "Seconds until it goes."),
		field("respawn", positive, &p.Respawn, "Seconds after it is taken until another appears."),
		field("tags", tags, &p.Tags, "Spawn tags, beside `Pickup`."),
		look(&p.Look),
	}
})

// DropOptions is the table that world:spawn_pickup takes.
var DropOptions = record("DropOptions", dropEntries)

// dropEntries says how a pickup is spawned, by a call or by a map.
func dropEntries(s *def.PickupSpawn) []entry {
	return []entry{
		field("position", vector, &s.Position, "Where it rests."),
		field("yaw", number, &s.Yaw, "").or(0.0),
		field("item", nameOf("item"), &s.Item, "In place of the definition's."),
		field("count", count, &s.Count, "In place of the definition's."),
		field("options", pointer(ItemOptions), &s.Options, "How its items are made, as for `give`."),
	}
}
