package item

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Looter returns what a table needs to know of the owner of a bag. For nil it has no tags, and the world's pity counters.
func (s *System) Looter(b *Bag, luck float64) loot.Looter {
	looter := loot.Looter{Luck: luck}
	counters := &s.counters
	if b != nil {
		looter.Tags = &b.Owner.Tags
		counters = &b.counters
	}
	if *counters == nil {
		*counters = loot.Counters{}
	}
	looter.Counters = *counters
	return looter
}

// TagSet returns some tags as a looter would hold them.
func (s *System) TagSet(names []string) (*tag.Set, error) {
	set := &tag.Set{}
	for _, name := range names {
		id, err := s.Declared.FindKnown(name)
		if err != nil {
			return nil, err
		}
		set.Add(s.Tags, id)
	}
	return set, nil
}

// Roll rolls a table with its own random stream, and appends the drops.
func (s *System) Roll(drops []loot.Drop, t *loot.Table, looter loot.Looter) ([]loot.Drop, error) {
	return s.roller.Roll(drops, t, s.Streams.Get("loot "+t.ID()), looter)
}

// lootLevel is a field of the loot component that has no default. The fields are in the world's hash, so a default would
// change the hash of every game with loot.
const lootLevel = "level"

// OptionalFields returns the fields that a component may be given, though it has no default for them. Each has a value of its type.
func OptionalFields(component string) *plain.Table {
	if component != LootComponent {
		return nil
	}
	return plain.Of(lootLevel, 1)
}

// lootFields reads the fields of a loot component. Scripts can write them, so one of another type counts as zero or empty.
type lootFields struct{ *plain.Table }

func (f lootFields) number(name string) float64 {
	value, _ := f.Field(name).(float64)
	return value
}

// level returns zero if there is none.
func (f lootFields) level() (float64, error) {
	switch level := f.Field(lootLevel).(type) {
	case nil:
		return 0, nil
	case float64:
		return level, checkLevel(level)
	}
	return 0, &def.Fault{Message: "the level of a loot component is no number", Hint: "give it a number above zero, or nil"}
}

func (f lootFields) text(name string) string {
	value, _ := f.Field(name).(string)
	return value
}

// Spill rolls the loot component of a bag's owner once, and delivers the drops. The looter may be nil. The keeper, if not
// nil, has the looter's pity counters: a player keeps them for all its pawns. A drop that fails does not stop the rest.
func (s *System) Spill(b, looter, keeper *Bag) error {
	fields := lootFields{Table: b.Drops}
	limited := fields.Field("uses") != "infinite"
	if limited && fields.number("uses") < 1 {
		return nil
	}
	table, err := s.tableOf(fields)
	if err != nil {
		return err
	}
	pickup, err := s.tables.Pickups.Find(fields.text("pickup"))
	if err != nil {
		return err
	}
	into, err := destination(fields.text("into"), b, looter)
	if err != nil {
		return err
	}

	drops, err := s.rollComponent(fields, table, looter, keeper)
	if err != nil {
		return err
	}
	if limited {
		fields.Set("uses", fields.number("uses")-1)
	}

	from := *s.host.Body(b.Owner.Entity) // a delivery runs scripts, which may destroy the entity
	for _, drop := range drops {
		rolled := s.Journal.Add(event.Loot, from.Entity, table.ID())
		rolled.Text = drop.Item
		rolled.Value = float64(drop.Count)
		if looter != nil {
			rolled.Source = looter.Owner.Entity
		}
		failure := s.deliver(drop, into, pickup, &from, fields.number("scatter"))
		err = cmp.Or(err, failure)
	}
	return err
}

// tableOf returns a loot component's table, with its weights.
func (s *System) tableOf(fields lootFields) (*loot.Table, error) {
	slot, err := s.tables.Loot.Find(fields.text("table"))
	if err != nil {
		return nil, err
	}
	weights, _ := fields.Field("weights").(*plain.Table)
	if weights.Size() == 0 {
		return slot.Current, nil
	}
	return s.reweightCached(slot.Current, weights)
}

// destination returns the bag that a loot component's "into" names, or nil for the ground.
func destination(into string, self, looter *Bag) (*Bag, error) {
	switch into {
	case "ground":
		return nil, nil
	case "self":
		return self, nil
	case "looter":
		return looter, nil
	}
	return nil, &def.Fault{Message: fmt.Sprintf("loot cannot go into %q", into), Hint: `use "ground", "self" or "looter"`}
}

// rollComponent rolls a table as often as a loot component says, with the looter's tags and luck and the keeper's counters.
func (s *System) rollComponent(fields lootFields, table *loot.Table, looter, keeper *Bag) (drops []loot.Drop, err error) {
	rolls := fields.number("rolls")
	if rolls > loot.MaxRolls {
		return nil, &def.Fault{Message: fmt.Sprintf("%v rolls are over the limit of %d", rolls, loot.MaxRolls), Hint: "lower them"}
	}
	who := s.Looter(cmp.Or(keeper, looter), 0)
	who.Level, err = fields.level()
	if err != nil {
		return nil, err
	}
	if looter != nil {
		_, who.Luck, _ = looter.Owner.Values(fields.text("luck_attribute"))
		who.Tags = &looter.Owner.Tags
	}

	for range int(rolls) {
		drops, err = s.Roll(drops, table, who)
		if err != nil {
			return nil, err
		}
		if len(drops) > MostStacks {
			return nil, &def.Fault{
				Message: fmt.Sprintf("%s dropped over %d items at once", table.ID(), MostStacks),
				Hint:    "use counts in place of rolls",
			}
		}
	}
	return drops, nil
}

// deliver puts a drop into a bag. If there is no bag or no room, it throws the drop from a body, in a random direction and
// between half and all of the scatter away.
func (s *System) deliver(drop loot.Drop, into *Bag, pickup *PickupSlot, from *motion.Body, scatter float64) error {
	var options *def.ItemOptions
	if cmp.Or(drop.Level, 1) != 1 || drop.Rarity != "" {
		options = &def.ItemOptions{Level: drop.Level, Rarity: drop.Rarity}
	}
	if into != nil {
		_, refusal, err := s.Give(into, s.tables.Items.Slot(drop.Item), drop.Count, options)
		if refusal == "" {
			return err
		}
	}

	random := s.Streams.Get("scatter")
	direction := geom.Direction(float64(stream.Float(random)*fullTurn), 0)
	scatter = max(0, min(scatter, farthestFlight))
	distance := float64(scatter * (1 + stream.Float(random)) / 2)
	position := s.landingPlace(from, direction, distance, nil)
	spawn := def.PickupSpawn{Position: position, Item: drop.Item, Count: drop.Count, Options: options}
	_, err := s.spawnFrom(pickup, spawn, from)
	return err
}
