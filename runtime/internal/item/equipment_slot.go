package item

import "slices"

// An equipment slot, such as "head", holds one worn stack. An item names none, one, or several of which it takes any one.

// equipmentSlots returns where an item may be worn. There are none for the nil rules of a dormant stack.
func (r *Rules) equipmentSlots() []string {
	if r == nil {
		return nil
	}
	return r.Slots
}

func (it *stack) hasChoiceOfSlots() bool { return len(it.slot.Current.equipmentSlots()) > 1 }

// equipmentSlot returns where a stack is worn, or else the first of its item's slots. It is empty if there are none, and while a
// swap has yet to find it one of several.
func (it *stack) equipmentSlot() string {
	slots := it.slot.Current.equipmentSlots()
	switch {
	case len(slots) == 0:
		return ""
	case len(slots) == 1 || !it.worn:
		return slots[0]
	case slices.Contains(slots, it.wornIn):
		return it.wornIn
	}
	return ""
}

// chosenSlot returns the slot that a stack is worn in if its item has others too, and otherwise "".
func (it *stack) chosenSlot() string {
	if it.hasChoiceOfSlots() {
		return it.wornIn
	}
	return ""
}

// wornIn returns what is worn in an equipment slot, or nil. A stack that was dormant may find its slot taken, and then
// yields to the one whose grants are in force.
func (b *Bag) wornIn(slot string) (oldest *stack) {
	if slot == "" {
		return nil
	}
	for _, it := range b.stacks {
		if !it.worn || it.equipmentSlot() != slot {
			continue
		}
		if it.grantedBy != nil {
			return it
		}
		if oldest == nil {
			oldest = it
		}
	}
	return oldest
}

// freeSlot returns the first of a stack's slots in which nothing is worn, or "".
func (b *Bag) freeSlot(it *stack) string {
	for _, slot := range it.slot.Current.equipmentSlots() {
		if b.wornIn(slot) == nil {
			return slot
		}
	}
	return ""
}

// keepSlot leaves a worn stack in its slot, or moves it to a free one if that is gone or taken. It reports whether either worked.
func (b *Bag) keepSlot(it *stack) bool {
	slot := it.equipmentSlot()
	if len(it.slot.Current.Slots) > 0 && b.wornIn(slot) != it {
		slot = b.freeSlot(it)
		if slot == "" {
			return false
		}
	}
	it.wornIn = slot
	return true
}
