package link

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// lootLinker links loot tables, inner ones first.
type lootLinker struct {
	*linker
	// places and defs hold, by ID, the tables that are to be linked.
	places map[string]place
	defs   map[string]*def.Loot
	// done holds the tables that are linked, with nil for one that has a fault.
	done map[string]*loot.Table
}

// linkLoot links the loot tables of some features. It reads items, which an earlier pass has linked.
func (l *linker) linkLoot(features []*def.Feature) {
	tables := lootLinker{
		linker: l,
		places: map[string]place{},
		defs:   map[string]*def.Loot{},
		done:   map[string]*loot.Table{},
	}
	l.each(features, func(f *def.Feature) {
		for _, d := range f.Loot {
			tables.places[d.ID] = l.at(f.ID, l.Loot.Kind, d.ID)
			tables.defs[d.ID] = d
		}
	})
	for _, id := range slices.Sorted(maps.Keys(tables.defs)) {
		tables.table(id, nil)
	}
}

// table links and stages a table, unless that is done. Outer holds the IDs of the tables that led to it.
func (l lootLinker) table(id string, outer []string) *loot.Table {
	if t, ok := l.done[id]; ok {
		return t
	}
	p := l.places[id]
	path := append(slices.Clip(outer), id)
	var pools []loot.Pool
	for i := range l.defs[id].Pools {
		pools = append(pools, l.pool(p.in("pools").entry(i), &l.defs[id].Pools[i], path))
	}
	if pools == nil {
		p.failAs(def.UnusablePool, "the table can never pick: it has no entries", "give it entries, or pools")
	}
	t, err := loot.NewCapped(id, l.defs[id].MaxDrops, pools...)
	problems, _ := errors.AsType[loot.Problems](err)
	for _, problem := range problems {
		p.ofLootProblem(problem).failAs(codeOf(problem, pools), problem.Message, problem.Hint)
	}
	l.done[id] = t
	if t != nil {
		l.Loot.Slot(id).Staged = t
	}
	return t
}

// ofLootProblem returns the field of this loot table that a problem is in.
func (p place) ofLootProblem(problem loot.Problem) place {
	if problem.Pool >= 0 {
		p = p.in("pools").entry(problem.Pool)
	}
	if problem.Entry >= 0 {
		p = p.in("entries").entry(problem.Entry)
	}
	if problem.Field != "" {
		p = p.in(problem.Field)
	}
	return p
}

// codeOf returns the code of a problem. Only a pool that is empty, or that mixes weights and chances, has one.
func codeOf(problem loot.Problem, pools []loot.Pool) def.FaultCode {
	if problem.Pool < 0 {
		return ""
	}
	entries := pools[problem.Pool].Entries
	isEmpty := problem.Field == "entries" && len(entries) == 0
	isWholeEntry := problem.Field == "" && problem.Entry >= 0
	isMixed := isWholeEntry && (entries[problem.Entry].Chance == nil) != (entries[0].Chance == nil)
	if isEmpty || isMixed {
		return def.UnusablePool
	}
	return ""
}

func (l lootLinker) pool(p place, d *def.LootPool, path []string) loot.Pool {
	pool := loot.Pool{Rolls: d.Rolls, BonusRolls: d.BonusRolls, Unique: d.Unique, When: p.in("when").query(d.When)}
	for i := range d.Entries {
		pool.Entries = append(pool.Entries, l.entry(p.in("entries").entry(i), &d.Entries[i], path))
	}
	return pool
}

// entry links an entry of the last table in a path.
func (l lootLinker) entry(p place, d *def.LootEntry, path []string) loot.Entry {
	e := loot.Entry{
		Key:     d.Key,
		Item:    d.Item,
		Count:   d.Count,
		When:    p.in("when").query(d.When),
		Weight:  d.Weight,
		Quality: d.Quality,
		Chance:  d.Chance,
		Smooth:  d.Smooth,
		Pity:    d.Pity,

		BonusCount: d.BonusCount,
		Level:      d.Level,
		Rarities:   d.Rarities,
	}
	findOptional(p.in("item"), &l.Items, d.Item)
	e.Table = l.innerTable(p.in("table"), d.Table, path)
	if d.AnyItem != nil {
		// An entry that asks for a single tag has that tag as its default key.
		if all := d.AnyItem.All; len(all) == 1 && e.Key == "" {
			e.Key = all[0].Tag
		}
		e.Among = p.in("any_item").matchingItems(d.AnyItem)
	}
	if len(e.Rarities) > 0 {
		e.ItemRarities = p.itemRarities(e.Items())
		p.in("rarities").checkRarityNames(e)
	}
	return e
}

// itemRarities returns the rarities of some items. It leaves out those that are unknown.
func (p place) itemRarities(items []string) map[string][]loot.Rarity {
	byItem := map[string][]loot.Rarity{}
	for _, id := range items {
		rules := read(p, p.Items.Slot(id))
		if rules == nil {
			continue
		}
		var rarities []loot.Rarity
		if stats := rules.Def.Stats; stats != nil {
			for _, r := range stats.Rarities {
				rarities = append(rarities, loot.Rarity{Name: r.Name, MinLevel: r.MinLevel})
			}
		}
		byItem[id] = rarities
	}
	return byItem
}

// checkRarityNames warns of the rarities of an entry that none of its items has. That is no error, since the item
// that has one may be of a feature that is off.
func (p place) checkRarityNames(e loot.Entry) {
	if len(e.ItemRarities) == 0 {
		return // It gives nothing, or has a fault already.
	}
	held := map[string]bool{}
	for _, rarities := range e.ItemRarities {
		for _, r := range rarities {
			held[r.Name] = true
		}
	}
	known := slices.Sorted(maps.Keys(held))
	for _, name := range slices.Sorted(maps.Keys(e.Rarities)) {
		if held[name] {
			continue
		}
		f := &def.Fault{
			Message:    fmt.Sprintf("no item of this entry has the rarity %q", name),
			Hint:       "they have " + cmp.Or(strings.Join(known, ", "), "none"),
			Word:       name,
			Suggestion: def.Suggest(name, known),
			Warning:    true,
		}
		if f.Suggestion != "" {
			f.Hint = didYouMean(f.Suggestion)
		}
		p.in(name).fault(f)
	}
}

// innerTable returns the table that an entry names. It returns nil if there is none, or if that has a fault.
func (l lootLinker) innerTable(p place, id string, path []string) *loot.Table {
	if i := slices.Index(path, id); i >= 0 {
		p.fail("loot tables form a loop: "+cycleText(path[i:], id), "remove one of these entries")
		return nil
	}
	if id == "" {
		return nil
	}
	staged := read(p, find(p, &l.Loot, id))
	if l.defs[id] == nil {
		return staged
	}
	return l.table(id, path)
}

// matchingItems returns the items whose tags meet a requirement, each with its drop weight.
func (p place) matchingItems(requirement *tag.Requirement) (shares []loot.Share) {
	faultsBefore := len(p.faults)
	wanted := p.query(requirement)
	for _, id := range survey(p, &p.Items, func(s *item.Slot) bool { return wanted.Matches(&s.Staged.Tags) }) {
		shares = append(shares, loot.Share{Item: id, Weight: ability.Level(p.Items.Slot(id).Staged.Def.DropWeight)})
	}
	// An unknown tag is a fault already, and explains why nothing matches.
	if shares == nil && len(p.faults) == faultsBefore {
		const hint = "tag an item, or depend on a feature that has one"
		p.failAs(def.NoMatchingItem, "the entry can never pick: no item has these tags", hint)
	}
	return shares
}

// lootComponent checks the names that a use of the loot component gives.
func (p place) lootComponent(fields *plain.Table) {
	pickup, _ := fields.Field("pickup").(string)
	findOptional(p.in("pickup"), &p.Pickups, pickup)

	on, _ := fields.Field("on").(string)
	if on != "" && on != item.OnDestroy {
		p.in("on").tag(on)
	}

	if level, isNumber := fields.Field("level").(float64); isNumber {
		p.in("level").atLeast(level, 0)
	}

	id, _ := fields.Field("table").(string)
	if id == "" {
		return
	}
	table := read(p, find(p.in("table"), &p.Loot, id))
	if table == nil || table.ID() == "" { // which is the placeholder of a table that has a fault
		return
	}
	weights, _ := fields.Field("weights").(*plain.Table)
	if _, fault := item.Reweight(table, weights); fault != nil {
		p.in("weights").fault(fault)
	}
}
