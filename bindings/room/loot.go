package room

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// lootHistory keeps the live game's loot tables as they were before they last changed, so that a designer can ask
// afterwards how any of them moved, at any luck.
type lootHistory struct {
	now, before map[string]*loot.Table
	// features is what now was read from.
	features []*def.Feature
}

// follow notes the tables that a reload or a switch has changed.
func (h *lootHistory) follow(world *runtime.World) {
	if slices.Equal(h.features, world.FeatureDefinitions()) {
		return
	}
	old := h.now
	h.moveTo(world)
	for id, table := range h.now {
		if table != old[id] {
			h.before[id] = old[id]
		}
	}
}

// moveTo takes a world's tables as the present ones, without counting that as a change.
func (h *lootHistory) moveTo(world *runtime.World) {
	if h.before == nil {
		h.before = map[string]*loot.Table{}
	}
	h.features = world.FeatureDefinitions()
	h.now = map[string]*loot.Table{}
	for _, feature := range h.features {
		for _, table := range feature.Loot {
			h.now[table.ID], _ = world.LootTable(table.ID) // an active feature's tables are linked
		}
	}
}

// loot adds the odds that the table had before it last changed. In a changed replay those are the live game's.
func (r *Room) loot(_ *Client, q *protocol.Loot) (protocol.LootOdds, error) {
	if q.Table == "" {
		return protocol.LootOdds{Tables: r.mirror.LootTables()}, nil
	}
	table, looter, err := r.game.World().LootFor(q.Table, def.LootOptions{Luck: q.Luck, Level: q.Level, Tags: q.Tags})
	if err != nil {
		return protocol.LootOdds{}, err
	}
	result, err := r.mirror.Loot(table, looter)
	if err != nil {
		return result, err
	}
	var earlier *loot.Table
	switch r.showing() {
	case protocol.ShowingLive:
		earlier = r.lootHistory.before[table.ID()]
	case protocol.ShowingChanged:
		earlier = r.lootHistory.now[table.ID()]
	}
	// Each world numbers tags in its own way, and the earlier table may be of another one.
	if earlier == nil || len(q.Tags) > 0 {
		return result, nil
	}
	// The earlier table may have no odds at this luck, which is no reason to refuse the present ones.
	if odds, err := earlier.Outcomes(looter); err == nil {
		result.Before = new(r.mirror.EarlierOdds(odds))
	}
	return result, nil
}
