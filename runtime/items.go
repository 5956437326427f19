package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
)

// inventory returns an entity's bag, which it makes on first use.
func (e *entity) inventory() *item.Bag {
	if e.bag == nil {
		e.bag = &item.Bag{Owner: &e.Actor}
	}
	return e.bag
}

// bag finds an entity's bag, to change it with an item that is or was defined.
func (w *World) bag(h def.Entity, of def.ItemHandle) (*item.Bag, error) {
	e, err := w.mutable(h)
	if err == nil && of != (def.ItemHandle{}) {
		err = w.checkItem(of)
	}
	if err != nil {
		return nil, err
	}
	return e.inventory(), nil
}

// checkItem returns the fault of a name that no item has ever had. A stack was made of one that did.
func (w *World) checkItem(of def.ItemHandle) error {
	if of.Serial != 0 {
		return nil
	}
	_, err := w.tables.Items.FindKnown(of.Item)
	return err
}

// Give makes some of an item in an entity's inventory, all or none, and returns the last stack. Given
// a stack, it moves the whole of that from its holder. The refusal is "full", "missing" or "dormant".
func (w *World) Give(h def.Entity, of def.ItemHandle, count int) (stack def.ItemHandle, refusal string, err error) {
	b, err := w.bag(h, of)
	if err != nil {
		return stack, "", err
	}
	if of.Serial != 0 {
		stack, refusal = w.items.Move(b, of)
		return stack, refusal, nil
	}
	slot, err := w.tables.Items.Find(of.Item)
	if err != nil {
		return stack, "", err
	}
	return w.items.Give(b, slot, count)
}

// Take destroys some of an item, all or none: the newest stacks first, and those that are worn last.
// The refusal is "missing".
func (w *World) Take(h def.Entity, of def.ItemHandle, count int) (refusal string, err error) {
	b, err := w.bag(h, of)
	if err == nil && count < 0 {
		err = fmt.Errorf("cannot take %d of an item", count)
	}
	if err != nil {
		return "", err
	}
	return w.items.Take(b, of, count), nil
}

// Drop throws a whole stack on the ground ahead, and returns its pickup. An empty pickup means a plain one.
// The refusal is "missing" or "dormant".
func (w *World) Drop(h def.Entity, of def.ItemHandle, pickup string) (dropped def.Entity, refusal string, err error) {
	b, err := w.bag(h, of)
	slot, unknown := w.tables.Pickups.Find(cmp.Or(pickup, item.DefaultDrop))
	if err = cmp.Or(err, unknown); err != nil {
		return 0, "", err
	}
	return w.items.Drop(b, of, slot)
}

// DropAll throws each of an entity's stacks on the ground around it, and returns their pickups. An empty pickup
// means a plain one. A dormant stack goes too, and lies there until its definition returns.
func (w *World) DropAll(h def.Entity, pickup string) ([]def.Entity, error) {
	b, err := w.bag(h, def.ItemHandle{})
	slot, unknown := w.tables.Pickups.Find(cmp.Or(pickup, item.DefaultDrop))
	if err = cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	return w.items.DropAll(b, slot)
}

// Count returns how many of an item an entity has.
func (w *World) Count(h def.Entity, of def.ItemHandle) (int, error) {
	e, err := w.find(h)
	if err = cmp.Or(err, w.checkItem(of)); err != nil {
		return 0, err
	}
	return e.inventory().Count(of), nil
}

// Inventory describes an entity's stacks, oldest first.
func (w *World) Inventory(h def.Entity) ([]def.Stack, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	return e.inventory().Stacks(), nil
}

// Stack describes a stack, and reports whether it still exists.
func (w *World) Stack(h def.ItemHandle) (def.Stack, bool) { return w.items.Describe(h) }

// Equip wears an item, after taking off whatever is in its slot. The refusal is "missing", "dormant",
// "not_equippable" or "occupied".
func (w *World) Equip(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	b, err := w.bag(h, of)
	if err != nil {
		return "", err
	}
	return w.items.Equip(b, of)
}

// Unequip takes an item off, and takes back exactly what it granted. The refusal is "missing" or "not_equipped".
func (w *World) Unequip(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	b, err := w.bag(h, of)
	if err != nil {
		return "", err
	}
	return w.items.Unequip(b, of), nil
}

// Use uses up one of a consumable. If every one of its effects is refused, so is the use, for the first
// one's reason. The other refusals are "missing", "dormant" and "not_consumable".
func (w *World) Use(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	b, err := w.bag(h, of)
	if err != nil {
		return "", err
	}
	return w.items.Use(b, of)
}

// QuickBar returns the item in each of an entity's quick slots, and the selected one, from 1, or zero.
func (w *World) QuickBar(h def.Entity) (items []def.ItemHandle, selected int, err error) {
	e, err := w.find(h)
	if err == nil {
		items, selected = e.inventory().QuickBar()
	}
	return items, selected, err
}

// SetQuickSlot puts an item in a quick slot, counted from 1, or empties it for the zero handle.
func (w *World) SetQuickSlot(h def.Entity, slot int, of def.ItemHandle) (refusal string, err error) {
	b, err := w.bag(h, of)
	if err != nil {
		return "", err
	}
	return w.items.SetQuickSlot(b, slot, of)
}

// SelectQuickSlot takes off the item of the selected quick slot, and then wears that of another.
func (w *World) SelectQuickSlot(h def.Entity, slot int) (refusal string, err error) {
	b, err := w.bag(h, def.ItemHandle{})
	if err != nil {
		return "", err
	}
	return w.items.SelectQuickSlot(b, slot)
}

// CycleQuickBar selects the next quick slot that is not empty, or the one before. The refusal is "empty".
func (w *World) CycleQuickBar(h def.Entity, backward bool) (refusal string, err error) {
	b, err := w.bag(h, def.ItemHandle{})
	if err != nil {
		return "", err
	}
	return w.items.CycleQuickBar(b, backward)
}
