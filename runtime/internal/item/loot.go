package item

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The IDs of the built-in definitions.
const (
	InventoryComponent = "lyrebird:inventory"
	LootComponent      = "lyrebird:loot"
	DefaultDrop        = "lyrebird:drop"
)

// OnDestroy is the loot component's word for rolling when its entity is destroyed.
const OnDestroy = "destroy"

// Components returns the definitions of the built-in components.
func Components() []*def.Component {
	return []*def.Component{
		{ID: InventoryComponent, Fields: plain.Of("capacity", false, "quick_slots", defaultQuickSlots)},
		{ID: LootComponent, Fields: plain.Of(
			"table", "", "on", OnDestroy, "uses", 1, "rolls", 1, "weights", &plain.Table{}, "into", "ground",
			"pickup", DefaultDrop, "scatter", 100, "luck_attribute", "Luck",
		)},
	}
}

// Looter returns what a table needs to know of a looter, whose bag may be nil.
func (s *System) Looter(b *Bag, luck float64) loot.Looter {
	counters := &s.counters
	looter := loot.Looter{Luck: luck}
	if b != nil {
		counters, looter.Tags = &b.counters, &b.Owner.Tags
	}
	if *counters == nil {
		*counters = loot.Counters{}
	}
	looter.Counters = *counters
	return looter
}

// Roll rolls a table with its own random stream.
func (s *System) Roll(drops []loot.Drop, t *loot.Table, looter loot.Looter) ([]loot.Drop, error) {
	return s.roller.Roll(drops, t, s.Streams.Get("loot "+t.ID()), looter)
}

// reweighting is a table with a loot component's weights.
type reweighting struct {
	table   *loot.Table
	weights string
}

// Reweight returns a table with other weights for the entries of some keys. An item or inner table may go
// by its bare name.
func Reweight(t *loot.Table, weights *plain.Table) (*loot.Table, *def.Fault) {
	keys, chosen := t.Keys(), map[string]float64{}
	for key, value := range weights.All() {
		name := fmt.Sprint(key)
		weight, ok := value.(float64)
		if !ok || weight < 0 {
			return nil, &def.Fault{Message: fmt.Sprintf("the weight of %q cannot be %v", name, value), Hint: "use a number of zero or more", Word: name}
		}
		before := len(chosen)
		for _, key := range keys {
			if key == name || strings.HasSuffix(key, ":"+name) {
				chosen[key] = weight
			}
		}
		if len(chosen) == before {
			return nil, unknownEntry(t.ID(), name, keys)
		}
	}
	return t.WithWeights(chosen), nil
}

func (s *System) tableOf(fields *plain.Table) (*loot.Table, error) {
	id, _ := fields.Field("table").(string)
	slot, err := s.Loot.Find(id)
	weights, _ := fields.Field("weights").(*plain.Table)
	if err != nil || weights.Size() == 0 {
		return cmp.Or(slot, &names.Slot[loot.Table]{}).Current, err
	}
	key := reweighting{table: slot.Current}
	for name, weight := range weights.All() {
		key.weights += fmt.Sprintln(name, weight)
	}
	const mostKept = 256
	if s.reweighted[key] == nil {
		t, fault := Reweight(slot.Current, weights)
		if fault != nil {
			return nil, fault
		}
		if s.reweighted == nil || len(s.reweighted) >= mostKept {
			s.reweighted = map[reweighting]*loot.Table{}
		}
		s.reweighted[key] = t
	}
	return s.reweighted[key], nil
}

// Spill rolls an entity's loot component once for a looter, which may be nil. The keeper, if not nil, has
// the looter's counters: a player keeps them for all its pawns.
func (s *System) Spill(b, looter, keeper *Bag) error {
	fields := b.Drops
	number := func(name string) float64 { value, _ := fields.Field(name).(float64); return value }
	text := func(name string) string { value, _ := fields.Field(name).(string); return value }
	limited := fields.Field("uses") != "infinite"
	if limited && number("uses") < 1 {
		return nil
	}
	table, err := s.tableOf(fields)
	pickup, unknown := s.Pickups.Find(text("pickup"))
	into, known := map[string]*Bag{"ground": nil, "self": b, "looter": looter}[text("into")]
	if err = cmp.Or(err, unknown); err != nil {
		return err
	}
	if !known {
		return &def.Fault{Message: fmt.Sprintf("loot cannot go into %q", text("into")), Hint: `use "ground", "self" or "looter"`}
	}
	if number("rolls") > loot.MaxRolls {
		return &def.Fault{Message: fmt.Sprintf("%v rolls are over the limit of %d", number("rolls"), loot.MaxRolls), Hint: "lower them"}
	}

	who := s.Looter(cmp.Or(keeper, looter), 0)
	if looter != nil {
		_, who.Luck, _ = looter.Owner.Values(text("luck_attribute"))
		who.Tags = &looter.Owner.Tags
	}
	var drops []loot.Drop
	for range int(number("rolls")) {
		if drops, err = s.Roll(drops, table, who); err == nil && len(drops) > MostStacks {
			err = &def.Fault{Message: fmt.Sprintf("%s dropped over %d items at once", table.ID(), MostStacks), Hint: "use counts in place of rolls"}
		}
		if err != nil {
			return err
		}
	}
	if limited {
		fields.Set("uses", number("uses")-1)
	}

	from := *s.Host.Body(b.Owner.Entity)
	for _, drop := range drops {
		rolled := s.Journal.Add(event.Loot, from.Entity, table.ID())
		if rolled.Text, rolled.Value = drop.Item, float64(drop.Count); looter != nil {
			rolled.Source = looter.Owner.Entity
		}
		err = cmp.Or(err, s.deliver(drop, into, pickup, &from, number("scatter")))
	}
	return err
}

// deliver puts a drop into a bag, or on the ground if there is no bag or no room.
func (s *System) deliver(drop loot.Drop, into *Bag, pickup *PickupSlot, from *motion.Body, scatter float64) error {
	if into != nil {
		if _, refusal, err := s.Give(into, s.Items.Slot(drop.Item), drop.Count); refusal == "" {
			return err
		}
	}
	const turn = 360
	random := s.Streams.Get("scatter")
	way := geom.Direction(float64(stream.Float(random)*turn), 0)
	reach := float64(max(0, min(scatter, farthestFlight)) * (1 + stream.Float(random)) / 2)
	_, err := s.spawn(pickup, def.PickupSpawn{Position: s.landing(from, way, reach, nil), Item: drop.Item, Count: drop.Count}, from)
	return err
}

// unknownEntry returns the fault of giving a weight to a name that is none of a table's keys.
func unknownEntry(table, name string, keys []string) *def.Fault {
	f := &def.Fault{
		Code:       def.UnknownEntry,
		Message:    fmt.Sprintf("%s has no weighted entry %q", table, name),
		Hint:       "its entries are " + strings.Join(keys, ", "),
		Word:       name,
		Within:     table,
		Suggestion: def.Suggest(name, keys),
	}
	if f.Suggestion != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", f.Suggestion)
	}
	return f
}
