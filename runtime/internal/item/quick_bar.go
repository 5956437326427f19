package item

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

const (
	defaultQuickSlots = 4
	mostQuickSlots    = 100
)

// CheckSetting returns the fault of giving a component's field a value that an inventory cannot honour, or nil.
func CheckSetting(component, field string, value any) *def.Fault {
	if n, _ := value.(float64); component != InventoryComponent || field != "quick_slots" || n <= mostQuickSlots {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("a quick bar has at most %d slots, but quick_slots is %v", mostQuickSlots, value),
		Word:    field, Hint: "give fewer; capacity says how much the inventory holds",
	}
}

// bar returns the quick bar, at its current size.
func (b *Bag) bar() []*Instance {
	size := min(b.setting("quick_slots", defaultQuickSlots), mostQuickSlots)
	for len(b.quick) < size {
		b.quick = append(b.quick, nil)
	}
	return b.quick[:size]
}

// QuickBar returns the item in each slot, and the selected slot, counted from 1, or zero.
func (b *Bag) QuickBar() (items []def.ItemHandle, selected int) {
	for _, it := range b.bar() {
		items = append(items, *cmp.Or(it, &Instance{handle: &def.ItemHandle{}}).handle)
	}
	return items, b.selected
}

func (b *Bag) checkSlot(slot int) error {
	if size := len(b.bar()); slot < 1 || slot > size {
		return &def.Fault{
			Message: fmt.Sprintf("there is no quick slot %d", slot),
			Hint:    fmt.Sprintf("use 1 to %d; the inventory component's quick_slots may be up to %d", size, mostQuickSlots),
		}
	}
	return nil
}

// SetQuickSlot puts an item in a slot, or empties the slot for the zero handle. A change to the selected
// slot changes what is worn. The refusal is "missing", or that of Equip.
func (s *System) SetQuickSlot(b *Bag, slot int, h def.ItemHandle) (string, error) {
	if err := b.checkSlot(slot); err != nil {
		return "", err
	}
	it := b.find(h, func(it *Instance) bool { return !slices.Contains(b.quick, it) })
	if it == nil && h.Item != "" {
		return "missing", nil
	}
	held := b.inHand()
	if i := slices.Index(b.quick, it); i >= 0 {
		b.quick[i] = nil
	}
	b.quick[slot-1] = it
	if slot != b.selected && b.inHand() == held {
		return "", nil // something else may have been put on since the selected slot was chosen
	}
	return s.changeHands(b, held)
}

func (b *Bag) inHand() *Instance {
	if b.selected == 0 || b.selected > len(b.quick) {
		return nil
	}
	return b.quick[b.selected-1]
}

// changeHands takes off what was in the selected slot, and then wears what is there now, if that can be worn.
func (s *System) changeHands(b *Bag, held *Instance) (string, error) {
	var swap *ability.Transition
	if held != nil && held.worn && held != b.inHand() {
		swap = s.beginSwap(b, b.inHand())
		defer swap.End()
		s.takeOff(held)
	}
	if it := b.inHand(); wearable(b, it) == "" {
		return s.equip(b, it, swap)
	}
	return "", nil
}

// SelectQuickSlot selects a slot, which may be empty.
func (s *System) SelectQuickSlot(b *Bag, slot int) (string, error) {
	if err := b.checkSlot(slot); err != nil {
		return "", err
	}
	held := b.inHand()
	b.selected = slot
	return s.changeHands(b, held)
}

// CycleQuickBar selects the next slot that is not empty, or the one before. The refusal is "empty".
func (s *System) CycleQuickBar(b *Bag, backward bool) (string, error) {
	bar, at, step := b.bar(), b.selected-1, 1
	if backward {
		at, step = max(0, at), len(bar)-1
	}
	for range bar {
		if at = (at + step) % len(bar); bar[at] != nil {
			return s.SelectQuickSlot(b, at+1)
		}
	}
	return "empty", nil
}
