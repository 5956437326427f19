package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

func item(id string, n *node) *def.Item {
	fragments := n.Get("fragments")
	d := &def.Item{
		ID: id, Name: n.Text("name"), Tags: n.Get("tags").Texts(), MaxStack: n.Int("max_stack"), DropWeight: n.Optional("drop_weight"),
		Description: n.Text("description"), Icon: loose(fragments, "icon", "name"),
	}
	for _, f := range fragments.Items() {
		switch f.Label() {
		case "equippable":
			d.Equippable = &def.Equippable{Slot: f.Text("slot"), AbilitySets: f.Get("ability_sets").Texts(), Look: look(f)}
		case "stats":
			d.Stats = stats(f)
		case "consumable":
			d.Consumable = &def.Consumable{Effects: abilitySet("", f).Effects, OnUse: adapt(f.Get("on_use"), (*api.Script).OnUse)}
			if effect := f.Text("effect"); effect != "" {
				d.Consumable.Effects = slices.Insert(d.Consumable.Effects, 0, def.EffectGrant{Effect: effect})
			}
		case "icon", "key":
		default:
			d.Fragments = append(d.Fragments, def.FragmentUse{Fragment: f.Label(), Fields: fragments.Table(f.Label())})
		}
	}
	return d
}

// ends returns those of a number or a range.
func ends(n *node) (least, most float64) {
	if x, ok := n.Value.(float64); ok {
		return x, x
	}
	return n.Number("min"), n.Number("max")
}

// statRanges are sorted by name, so that what they roll does not depend on how they are written.
func statRanges(n *node) (ranges []def.StatRange) {
	for _, stat := range n.Items() {
		if n.Type.Field(stat.Label()) == nil {
			least, most := ends(stat)
			ranges = append(ranges, def.StatRange{Name: stat.Label(), Min: least, Max: most})
		}
	}
	slices.SortFunc(ranges, func(a, b def.StatRange) int { return strings.Compare(a.Name, b.Name) })
	return ranges
}

func numberOr(n *node, field string) float64 {
	return *cmp.Or(n.Optional(field), new(n.Type.Field(field).Default.(float64)))
}

func stats(n *node) *def.Stats {
	return &def.Stats{
		Ranges: statRanges(n),
		Rarities: each(n.Get("rarities"), func(r *node) def.Rarity {
			return def.Rarity{Name: r.Text("name"), Weight: numberOr(r, "weight"), Affixes: r.Int("affixes"), Color: r.Text("color")}
		}),
		Affixes: each(n.Get("affixes"), func(a *node) def.Affix {
			return def.Affix{
				Name: a.Text("name"), Weight: numberOr(a, "weight"), Group: a.Text("group"), Rarities: a.Get("rarities").Texts(), Ranges: statRanges(a.Get("stats")),
			}
		}),
	}
}

func pickup(id string, n *node) *def.Pickup {
	d := &def.Pickup{
		ID: id, Effect: n.Text("effect"), Item: n.Text("item"), Count: n.Int("count"), Radius: n.Optional("radius"),
		Requires: n.Get("requires").Requirement(), CanTake: adapt(n.Get("can_take"), (*api.Script).CanTake), Spin: n.Optional("spin"),
		Lifetime: n.Number("lifetime"), Respawn: n.Number("respawn"), Tags: n.Get("tags").Texts(), Look: look(n),
	}
	if bob := n.Get("bob"); bob != nil {
		d.BobAmplitude, d.BobRate = numberOr(bob, "amplitude"), numberOr(bob, "rate")
	}
	return d
}

func wholeRange(n *node) *loot.Range {
	if n == nil {
		return nil
	}
	least, most := ends(n)
	return &loot.Range{Min: int(least), Max: int(most)}
}

func lootTable(id string, n *node) *def.Loot {
	return &def.Loot{ID: id, Pools: each(n.Get("pools"), func(p *node) def.LootPool {
		return def.LootPool{
			Rolls: wholeRange(p.Get("rolls")), BonusRolls: p.Number("bonus_rolls"), Unique: p.Is("unique"), When: p.Get("when").Requirement(),
			Entries: each(p.Get("entries"), lootEntry),
		}
	})}
}

func lootEntry(n *node) def.LootEntry {
	e := def.LootEntry{
		Key: n.Text("key"), Item: n.Text("item"), Table: n.Text("table"), AnyItem: n.Get("any_item").Requirement(), Count: wholeRange(n.Get("count")),
		When: n.Get("when").Requirement(), Weight: n.Number("weight"), Quality: n.Number("quality"), Chance: n.Optional("chance"), Smooth: n.Is("smooth"),
	}
	if e.Chance == nil {
		e.Weight = numberOr(n, "weight")
	}
	if n.Get("nothing") != nil {
		e.Key = cmp.Or(e.Key, "nothing")
	}
	if pity := n.Get("pity"); pity != nil {
		e.Pity = &loot.Pity{After: pity.Int("after"), Step: pity.Number("step"), Guarantee: pity.Int("guarantee")}
	}
	return e
}
