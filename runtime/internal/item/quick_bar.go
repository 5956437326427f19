package item

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// The quick bar is a row of slots, counted from 1, that point at stacks of a bag. The stack in the selected slot is in hand,
// and is worn if it can be.

const (
	defaultQuickSlots = 4
	mostQuickSlots    = 100
)

// CheckSetting returns the fault of giving a component's field a value that an inventory cannot honour, or nil.
func CheckSetting(component, field string, value any) *def.Fault {
	size, _ := value.(float64)
	if component != InventoryComponent || field != "quick_slots" || size <= mostQuickSlots {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("a quick bar has at most %d slots, but quick_slots is %v", mostQuickSlots, value),
		Hint:    "give fewer; capacity says how much the inventory holds",
		Word:    field,
	}
}

// quickSlots returns the quick bar at its current size. If that has shrunk, the slots past its end keep their stacks.
func (b *Bag) quickSlots() []*stack {
	size := min(b.setting("quick_slots", defaultQuickSlots), mostQuickSlots)
	b.growQuickBar(size)
	return b.quick[:size]
}

func (b *Bag) growQuickBar(size int) {
	for len(b.quick) < size {
		b.quick = append(b.quick, nil)
	}
}

// clearQuickSlotOf empties the slot that a stack is in, if it is in one.
func (b *Bag) clearQuickSlotOf(it *stack) {
	if i := slices.Index(b.quick, it); i >= 0 {
		b.quick[i] = nil
	}
}

// inHand returns the stack in the selected slot, or nil.
func (b *Bag) inHand() *stack {
	if b.selected == 0 || b.selected > len(b.quick) {
		return nil
	}
	return b.quick[b.selected-1]
}

// QuickBar returns the item in each slot, with the zero handle for an empty one, and the selected slot or zero.
func (b *Bag) QuickBar() (items []def.ItemHandle, selected int) {
	for _, it := range b.quickSlots() {
		var h def.ItemHandle
		if it != nil {
			h = *it.handle
		}
		items = append(items, h)
	}
	return items, b.selected
}

func (b *Bag) checkQuickSlot(slot int) error {
	size := len(b.quickSlots())
	if slot < 1 || slot > size {
		return &def.Fault{
			Message: fmt.Sprintf("there is no quick slot %d", slot),
			Hint:    fmt.Sprintf("use 1 to %d; the inventory component's quick_slots may be up to %d", size, mostQuickSlots),
		}
	}
	return nil
}

// SetQuickSlot puts an item in a slot, or empties the slot for the zero handle. A change to the selected
// slot changes what is worn. The refusal is "missing", or that of Equip.
func (s *System) SetQuickSlot(b *Bag, slot int, h def.ItemHandle) (refusal string, err error) {
	if err := b.checkQuickSlot(slot); err != nil {
		return "", err
	}
	it := b.find(h, func(it *stack) bool { return !slices.Contains(b.quick, it) })
	if it == nil && h.Item != "" {
		return "missing", nil
	}

	wasInHand := b.inHand()
	b.clearQuickSlotOf(it)
	b.quick[slot-1] = it
	if slot != b.selected && b.inHand() == wasInHand {
		// Wearing it again would take off whatever has been put on since the selected slot was chosen.
		return "", nil
	}
	return s.wearInHand(b, wasInHand)
}

// SelectQuickSlot selects a slot, which may be empty. The refusal is that of Equip.
func (s *System) SelectQuickSlot(b *Bag, slot int) (refusal string, err error) {
	if err := b.checkQuickSlot(slot); err != nil {
		return "", err
	}
	wasInHand := b.inHand()
	b.selected = slot
	return s.wearInHand(b, wasInHand)
}

// CycleQuickBar selects the next slot that is not empty, or the one before. The refusal is "empty", or that of Equip.
func (s *System) CycleQuickBar(b *Bag, backward bool) (refusal string, err error) {
	bar := b.quickSlots()
	i := b.selected - 1
	step := 1
	if backward {
		i = max(0, i) // with nothing selected, the search begins at the last slot
		step = len(bar) - 1
	}
	for range bar {
		i = (i + step) % len(bar)
		if bar[i] != nil {
			return s.SelectQuickSlot(b, i+1)
		}
	}
	return "empty", nil
}

// wearInHand takes off what was in hand, and then wears what is now, if that can be worn.
func (s *System) wearInHand(b *Bag, wasInHand *stack) (refusal string, err error) {
	var exchange *ability.Transition
	if wasInHand != nil && wasInHand.worn && wasInHand != b.inHand() {
		if canPutOn(b, b.inHand()) {
			exchange = s.beginExchange(b, b.inHand())
		}
		defer exchange.End()
		s.takeOff(wasInHand)
	}

	it := b.inHand()
	if !canPutOn(b, it) {
		return "", nil
	}
	return s.equip(b, it, "", exchange)
}
