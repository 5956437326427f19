package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// LootTable returns a loot table as it is linked now.
func (w *World) LootTable(id string) (*loot.Table, error) {
	slot, err := w.tables.Loot.Find(id)
	if err != nil {
		return nil, err
	}
	return slot.Current, nil
}

func (w *World) looting(table string, looter def.Entity, luck float64) (*loot.Table, loot.Looter, error) {
	t, err := w.LootTable(table)
	var bag *item.Bag
	if looter != 0 && err == nil {
		var e *entity
		if e, err = w.find(looter); err == nil {
			bag = e.inventory()
		}
	}
	return t, w.items.Looter(bag, luck), err
}

// Roll rolls a loot table, with a random stream of its own, for a looter that may be zero. It gives nothing to anyone.
func (w *World) Roll(table string, looter def.Entity, luck float64) ([]loot.Drop, error) {
	t, who, err := w.looting(table, looter, luck)
	if err = cmp.Or(w.changeable(), err); err != nil {
		return nil, err
	}
	return w.items.Roll(nil, t, who)
}

// Odds computes the odds of each item in one Roll.
func (w *World) Odds(table string, looter def.Entity, luck float64) (map[string]loot.Odds, error) {
	t, who, err := w.looting(table, looter, luck)
	if err != nil {
		return nil, err
	}
	return t.Odds(who)
}

// spill rolls an entity's loot component, if it has one that waits for this event. The zero tag stands
// for the entity's destruction.
func (w *World) spill(e *entity, heard tag.ID, payload *plain.Table) {
	if e.bag == nil || e.bag.Drops == nil {
		return
	}
	on, _ := e.bag.Drops.Field("on").(string)
	at := &def.Origin{Kind: "component", ID: item.LootComponent}
	if e.plan.Pawn != nil {
		at = &def.Origin{Kind: "pawn", ID: e.plan.Pawn.Def.ID, Path: "components." + item.LootComponent}
	}
	if (on == item.OnDestroy) != (heard == 0) {
		return
	}
	if awaited, err := w.content.Tags.FindKnown(on); heard != 0 && !w.tables.Tags.Under(heard, awaited) {
		w.journal.Report(at, "on", err)
		return
	}
	var looter, keeper *item.Bag
	named, _ := cmp.Or(payload.Field("looter"), payload.Field("source")).(def.Entity)
	if found := w.entities.get(named); found != nil {
		if looter = found.inventory(); found.plan.Pawn != nil && found.partner != nil {
			keeper = found.partner.inventory()
		}
	}
	w.journal.Report(at, "", w.items.Spill(e.bag, looter, keeper))
}
