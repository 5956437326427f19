package link

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// lootLinker links loot tables, inner ones first.
type lootLinker struct {
	*linker
	places map[string]place
	tables map[string]*def.Loot
	done   map[string]*loot.Table // nil for one that has a fault
}

// linkLoot links the loot tables of some features. The items are staged by now.
func (l *linker) linkLoot(features []*def.Feature) {
	ll := lootLinker{l, map[string]place{}, map[string]*def.Loot{}, map[string]*loot.Table{}}
	l.each(features, func(f *def.Feature) {
		for _, d := range f.Loot {
			ll.places[d.ID], ll.tables[d.ID] = l.at(f.ID, l.Loot.Kind, d.ID), d
		}
	})
	for _, id := range slices.Sorted(maps.Keys(ll.tables)) {
		ll.table(id, nil)
	}
}

func (l lootLinker) table(id string, outer []string) *loot.Table {
	if t, ok := l.done[id]; ok {
		return t
	}
	p, path := l.places[id], append(slices.Clip(outer), id)
	var pools []loot.Pool
	for i, pool := range l.tables[id].Pools {
		at := p.in("pools").entry(i)
		linked := loot.Pool{Rolls: pool.Rolls, BonusRolls: pool.BonusRolls, Unique: pool.Unique, When: at.in("when").query(pool.When)}
		for j := range pool.Entries {
			linked.Entries = append(linked.Entries, l.entry(at.in("entries").entry(j), &pool.Entries[j], path))
		}
		pools = append(pools, linked)
	}
	if pools == nil {
		p.failAs(def.UnusablePool, "the table can never pick: it has no entries", "give it entries, or pools")
	}
	t, err := loot.New(id, pools...)
	problems, _ := errors.AsType[loot.Problems](err)
	for _, problem := range problems {
		at := p
		if problem.Pool >= 0 {
			at = at.in("pools").entry(problem.Pool)
		}
		if problem.Entry >= 0 {
			at = at.in("entries").entry(problem.Entry)
		}
		if problem.Field != "" {
			at = at.in(problem.Field)
		}
		at.failAs(codeOf(problem, pools), problem.Message, problem.Hint)
	}
	if l.done[id] = t; t != nil {
		l.Loot.Slot(id).Staged = t
	}
	return t
}

// codeOf tells from its place whether a problem is with the make-up of a pool as a whole.
func codeOf(problem loot.Problem, pools []loot.Pool) def.FaultCode {
	if problem.Pool < 0 {
		return ""
	}
	entries := pools[problem.Pool].Entries
	isEmpty := problem.Field == "entries" && len(entries) == 0
	isMixed := problem.Field == "" && problem.Entry >= 0 && (entries[problem.Entry].Chance == nil) != (entries[0].Chance == nil)
	if isEmpty || isMixed {
		return def.UnusablePool
	}
	return ""
}

func (l lootLinker) entry(p place, d *def.LootEntry, path []string) loot.Entry {
	e := loot.Entry{
		Key: d.Key, Item: d.Item, Count: d.Count, When: p.in("when").query(d.When),
		Weight: d.Weight, Quality: d.Quality, Chance: d.Chance, Smooth: d.Smooth, Pity: d.Pity,
	}
	optional(p.in("item"), &l.Items, d.Item)
	if i := slices.Index(path, d.Table); i >= 0 {
		p.in("table").fail("loot tables form a loop: "+strings.Join(append(slices.Clone(path[i:]), d.Table), " → "), "remove one of these entries")
	} else if slot := optional(p.in("table"), &l.Loot, d.Table); slot != nil {
		if e.Table = read(p, slot); l.tables[d.Table] != nil {
			e.Table = l.table(d.Table, path)
		}
	}
	if d.AnyItem == nil {
		return e
	}
	// The entry goes by its tag, if it is that simple.
	if all := d.AnyItem.All; len(all) == 1 {
		e.Key = cmp.Or(e.Key, all[0].Tag)
	}
	faults := len(l.faults)
	wanted := p.in("any_item").query(d.AnyItem)
	for _, id := range survey(p, &l.Items, func(s *item.Slot) bool { return wanted.Matches(&s.Staged.Tags) }) {
		e.Among = append(e.Among, loot.Share{Item: id, Weight: ability.Level(l.Items.Slot(id).Staged.Def.DropWeight)})
	}
	if e.Among == nil && len(l.faults) == faults {
		p.in("any_item").failAs(def.NoMatchingItem, "the entry can never pick: no item has these tags", "tag an item, or depend on a feature that has one")
	}
	return e
}

// lootComponent checks the names that a use of the loot component gives.
func (p place) lootComponent(fields *plain.Table) {
	text := func(name string) string { value, _ := fields.Field(name).(string); return value }
	optional(p.in("pickup"), &p.Pickups, text("pickup"))
	if on := text("on"); on != "" && on != item.OnDestroy {
		p.in("on").tag(on)
	}
	weights, _ := fields.Field("weights").(*plain.Table)
	if slot := optional(p.in("table"), &p.Loot, text("table")); slot != nil && read(p, slot) != nil && slot.Staged.ID() != "" {
		if _, fault := item.Reweight(slot.Staged, weights); fault != nil {
			p.in("weights").fault(fault)
		}
	}
}
