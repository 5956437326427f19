package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Stack describes a stack, and reports whether it still exists.
func (w *World) Stack(h def.ItemHandle) (def.Stack, bool) { return w.items.Describe(h) }

// changeStack calls change, and returns its error. No event tells of such a change, so it notes that the stack's holder has changed.
func (w *World) changeStack(h def.ItemHandle, change func() error) error {
	if err := w.changeable(); err != nil {
		return err
	}
	stack, _ := w.items.Describe(h)
	if holder := w.entities.Get(stack.Holder); holder != nil {
		w.entities.NoteChange(holder)
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return change()
}

// SplitStack makes a new stack, in the same inventory, of so many of a stack's items. The refusal is "full", "dormant", or
// "missing" if none would be left.
func (w *World) SplitStack(h def.ItemHandle, count int) (part def.ItemHandle, refusal string, err error) {
	err = w.changeStack(h, func() error {
		part, refusal, err = w.items.Split(h, count)
		return err
	})
	return part, refusal, err
}

// MergeStacks moves to a stack what fits from another in the same inventory, and returns how many that was. The refusal is
// "different", "dormant" or "missing".
func (w *World) MergeStacks(into, from def.ItemHandle) (moved int, refusal string, err error) {
	err = w.changeStack(into, func() error {
		moved, refusal = w.items.Merge(into, from)
		return nil
	})
	return moved, refusal, err
}

// SetStat sets a stat of a stack, which may be a new one. If it is worn, its wearer changes at once, and Explain tells that it
// was done at by, unless that is nil. The refusal is "missing" or "dormant".
func (w *World) SetStat(h def.ItemHandle, name string, value float64, by *def.Origin) (refusal string, err error) {
	err = w.changeStack(h, func() error {
		refusal, err = w.items.SetStat(h, name, value, by)
		return err
	})
	return refusal, err
}

// RenameStack gives a stack a name of its own, or takes that away if it is empty. The refusal is "missing" or "dormant".
func (w *World) RenameStack(h def.ItemHandle, name string) (refusal string, err error) {
	err = w.changeStack(h, func() error {
		refusal, err = w.items.Rename(h, name)
		return err
	})
	return refusal, err
}

// ExportItem returns a copy of a stack as plain data, which JSON keeps exactly. It is an error if a fragment holds an entity or
// another handle. The refusal is "missing".
func (w *World) ExportItem(h def.ItemHandle) (data *plain.Table, refusal string, err error) {
	return w.items.ExportItem(h)
}

// ImportItem adds what ExportItem returned, in any world, to an entity's inventory, and returns the stack. Nothing is rolled again,
// and an item that is not defined lies dormant. The refusal is "full".
func (w *World) ImportItem(h def.Entity, data *plain.Table) (stack def.ItemHandle, refusal string, err error) {
	err = w.changeBag(h, def.ItemHandle{}, func(b *item.Bag) error {
		stack, refusal, err = w.items.ImportItem(b, data)
		return err
	})
	return stack, refusal, err
}
