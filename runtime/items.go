package runtime

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
)

// changeBag calls change with an entity's bag, and returns its error. The item, unless it is the zero handle, must be
// or have been defined. Moving items takes several steps, so a callback's panic waits for the end.
func (w *World) changeBag(h def.Entity, of def.ItemHandle, change func(*item.Bag) error) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	if of != (def.ItemHandle{}) {
		if err := w.checkItem(of); err != nil {
			return err
		}
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return change(w.items.Bag(&e.Actor))
}

// findBag returns an entity's bag, to read.
func (w *World) findBag(h def.Entity) (*item.Bag, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	return w.items.Bag(&e.Actor), nil
}

// checkItem returns the fault of a name that no item has ever had. A stack was made of one that did.
func (w *World) checkItem(of def.ItemHandle) error {
	if of.Serial != 0 {
		return nil
	}
	_, err := w.tables.Items.FindKnown(of.Item)
	err = w.mentionRedirect(of.Item, err)
	return err
}

// Give makes some of an item in an entity's inventory, all or none, and returns the last stack. Given
// a stack, it moves the whole of that from its holder. The refusal is "full", "missing" or "dormant".
func (w *World) Give(h def.Entity, of def.ItemHandle, count int) (stack def.ItemHandle, refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		if of.Serial != 0 {
			stack, refusal = w.items.Move(b, of)
			return nil
		}
		slot, err := w.findItem(of.Item)
		if err == nil {
			stack, refusal, err = w.items.Give(b, slot, count, nil)
		}
		return err
	})
	return stack, refusal, err
}

// GiveWith is Give for new items, of which the options say some things that are then not rolled. The refusal is "full".
func (w *World) GiveWith(h def.Entity, id string, count int, options def.ItemOptions) (stack def.ItemHandle, refusal string, err error) {
	err = w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		slot, err := w.findItem(id)
		if err == nil {
			stack, refusal, err = w.items.Give(b, slot, count, &options)
		}
		return err
	})
	return stack, refusal, err
}

// GiveSome moves so many of a stack's items from its holder, with their data, and returns the stack that they end up in. The
// refusal is "full", "dormant", or "missing" if it has fewer.
func (w *World) GiveSome(h def.Entity, of def.ItemHandle, count int) (stack def.ItemHandle, refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		stack, refusal, err = w.items.MoveSome(b, of, count)
		return err
	})
	return stack, refusal, err
}

// Take destroys some of an item, all or none: the newest stacks first, and those that are worn last.
// The refusal is "missing".
func (w *World) Take(h def.Entity, of def.ItemHandle, count int) (refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		if count < 0 {
			return fmt.Errorf("cannot take %d of an item", count)
		}
		refusal = w.items.Take(b, of, count)
		return nil
	})
	return refusal, err
}

// TakeAll destroys all of an entity's items, dormant ones too.
func (w *World) TakeAll(h def.Entity) error {
	return w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		w.items.TakeAll(b)
		return nil
	})
}

// Drop throws a whole stack on the ground ahead, and returns its pickup. An empty pickup means a plain one.
// The refusal is "missing" or "dormant".
func (w *World) Drop(h def.Entity, of def.ItemHandle, pickup string) (dropped def.Entity, refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		slot, err := w.tables.Pickups.Find(cmp.Or(pickup, item.DefaultDrop))
		if err == nil {
			dropped, refusal, err = w.items.Drop(b, of, slot)
		}
		return err
	})
	return dropped, refusal, err
}

// DropSome is Drop for so many of an item, which keep their data. For a name they may come from several stacks.
func (w *World) DropSome(h def.Entity, of def.ItemHandle, count int, pickup string) (dropped def.Entity, refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		slot, err := w.tables.Pickups.Find(cmp.Or(pickup, item.DefaultDrop))
		if err == nil {
			dropped, refusal, err = w.items.DropSome(b, of, count, slot)
		}
		return err
	})
	return dropped, refusal, err
}

// DropAll throws each of an entity's stacks on the ground around it, and returns their pickups. An empty pickup
// means a plain one. A dormant stack goes too, and lies there until its definition returns.
func (w *World) DropAll(h def.Entity, pickup string) (dropped []def.Entity, err error) {
	err = w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		slot, err := w.tables.Pickups.Find(cmp.Or(pickup, item.DefaultDrop))
		if err == nil {
			dropped, err = w.items.DropAll(b, slot)
		}
		return err
	})
	return dropped, err
}

// Count returns how many of an item an entity has.
func (w *World) Count(h def.Entity, of def.ItemHandle) (int, error) {
	b, gone := w.findBag(h)
	if err := cmp.Or(gone, w.checkItem(of)); err != nil {
		return 0, err
	}
	return b.Count(of), nil
}

// Inventory describes an entity's stacks, oldest first.
func (w *World) Inventory(h def.Entity) ([]def.Stack, error) {
	b, err := w.findBag(h)
	if err != nil {
		return nil, err
	}
	return b.Stacks(), nil
}

// Equip wears an item, after taking off whatever is in its slot. The refusal is "missing", "dormant",
// "not_equippable" or "occupied".
func (w *World) Equip(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	return w.EquipIn(h, of, "")
}

// EquipIn is Equip in one of the item's slots. Without one, an item takes the first of its slots that is free, or else the first.
func (w *World) EquipIn(h def.Entity, of def.ItemHandle, slot string) (refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		refusal, err = w.items.Equip(b, of, slot)
		return err
	})
	return refusal, err
}

// Unequip takes an item off, and takes back exactly what it granted. The refusal is "missing" or "not_equipped".
func (w *World) Unequip(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		refusal = w.items.Unequip(b, of)
		return nil
	})
	return refusal, err
}

// Use uses up one of a consumable. If every one of its effects is refused, so is the use, for the first
// one's reason. The other refusals are "missing", "dormant" and "not_consumable".
func (w *World) Use(h def.Entity, of def.ItemHandle) (refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		refusal, err = w.items.Use(b, of)
		return err
	})
	return refusal, err
}

// QuickBar returns the item in each of an entity's quick slots, and the selected one, from 1, or zero.
func (w *World) QuickBar(h def.Entity) (items []def.ItemHandle, selected int, err error) {
	b, err := w.findBag(h)
	if err != nil {
		return nil, 0, err
	}
	items, selected = b.QuickBar()
	return items, selected, nil
}

// SetQuickSlot puts an item in a quick slot, counted from 1, or empties it for the zero handle.
func (w *World) SetQuickSlot(h def.Entity, slot int, of def.ItemHandle) (refusal string, err error) {
	err = w.changeBag(h, of, func(b *item.Bag) error {
		refusal, err = w.items.SetQuickSlot(b, slot, of)
		return err
	})
	return refusal, err
}

// SelectQuickSlot takes off the item of the selected quick slot, and then wears that of another.
func (w *World) SelectQuickSlot(h def.Entity, slot int) (refusal string, err error) {
	err = w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		refusal, err = w.items.SelectQuickSlot(b, slot)
		return err
	})
	return refusal, err
}

// CycleQuickBar selects the next quick slot that is not empty, or the one before. The refusal is "empty".
func (w *World) CycleQuickBar(h def.Entity, backward bool) (refusal string, err error) {
	err = w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		refusal, err = w.items.CycleQuickBar(b, backward)
		return err
	})
	return refusal, err
}

func (w *World) findItem(id string) (*item.Slot, error) {
	slot, err := w.tables.Items.Find(id)
	return slot, w.mentionRedirect(id, err)
}

// mentionRedirect gives the error of an unknown item, which may be nil, the item's new name if it has one.
func (w *World) mentionRedirect(id string, err error) error {
	if f, isFault := errors.AsType[*def.Fault](err); isFault {
		if next := w.tables.ItemRedirects(false)[id]; next != nil {
			f.Hint = fmt.Sprintf("it has been renamed; use %q", next.ID)
			f.Suggestion = next.ID
		}
	}
	return err
}

func (h host) ItemRedirects(staged bool) map[string]*item.Slot {
	return h.w.tables.ItemRedirects(staged)
}

func (h host) StatEffect(attribute string) *ability.EffectSlot {
	return h.w.tables.StatEffect(h.w.entities.Linked, attribute)
}
