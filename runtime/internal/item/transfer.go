package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// Give makes some of an item in a bag, all or none, with options that may be nil. It returns the last stack, or the refusal "full".
func (s *System) Give(b *Bag, slot *Slot, count int, options *def.ItemOptions) (last def.ItemHandle, refusal string, err error) {
	err = cmp.Or(checkCount(slot, count), CheckOptions(slot.Current.Def, options))
	if err != nil || count == 0 {
		return def.ItemHandle{Item: slot.ID}, "", err
	}
	s.Work.Add(work.Scan(len(b.stacks)))

	// Making stacks runs scripts and draws random numbers, so what cannot fit is refused before that. Whether they do fit
	// is known only afterwards, since their data decides which they merge with.
	if !b.mayFit(slot, count) {
		return def.ItemHandle{}, "full", nil
	}
	stacks := s.createStacks(slot, count, options)
	if !b.fits(stacks...) {
		s.discard(stacks...)
		return def.ItemHandle{}, "full", nil
	}

	s.journalItem(b.Owner.Entity, slot.ID, "given", count)
	return *s.store(b, stacks...).handle, "", nil
}

// Move moves a whole stack into a bag, and returns the stack that it ends up in. The refusal is "missing", "dormant" or "full".
func (s *System) Move(b *Bag, h def.ItemHandle) (moved def.ItemHandle, refusal string) {
	it := s.stacks[h.Serial]
	refusal = refusalToMove(b, it)
	if refusal != "" || it.bag == b {
		return h, refusal
	}

	// Taking it off runs scripts, which may fill the bag, or move the stack or put it on again.
	from := it.bag
	s.takeOff(it)
	refusal = refusalToMove(b, it)
	if refusal != "" {
		return h, refusal
	}
	if it.worn || it.bag != from {
		return h, "missing"
	}

	return s.transfer(b, whole(it)), ""
}

// MoveSome is Move for so many of a stack's items. Unless those are all, the rest stays as it is, worn or not.
func (s *System) MoveSome(b *Bag, h def.ItemHandle, count int) (moved def.ItemHandle, refusal string, err error) {
	if count < 0 {
		return h, "", checkPortion(count)
	}
	it, refusal := s.active(h)
	switch {
	case refusal != "":
		return h, refusal, nil
	case count > it.count:
		return h, "missing", nil
	case count == 0 || it.bag == b:
		return h, "", nil
	}
	s.Work.Add(work.Scan(len(b.stacks)))
	p := portion{of: it, count: count}
	if !b.fitsPortion(p) {
		return h, "full", nil
	}

	from := it.bag
	s.takeOffToLeave(from, p)
	switch {
	case !p.canLeave(from):
		return h, "missing", nil
	case !b.fitsPortion(p):
		return h, "full", nil
	}
	return s.transfer(b, p), "", nil
}

// takeOffToLeave takes a stack off if all of it is to leave a bag. That runs scripts, so ask canLeave afterwards.
func (s *System) takeOffToLeave(b *Bag, p portion) {
	if p.of.bag == b && p.count == p.of.count {
		s.takeOff(p.of)
	}
}

// transfer moves a portion that fits into another bag, and returns the stack that it ends up in.
func (s *System) transfer(to *Bag, p portion) def.ItemHandle {
	from := p.of.bag
	s.journalItem(from.Owner.Entity, p.of.slot.ID, "taken", p.count)
	s.journalItem(to.Owner.Entity, p.of.slot.ID, "given", p.count)
	moved := *s.store(to, s.detach(p)).handle
	s.destroyIfEmptyPickup(from)
	return moved
}

// refusalToMove returns why a stack, which may be nil, cannot go into a bag, or "".
func refusalToMove(to *Bag, it *stack) string {
	switch {
	case it == nil || it.bag == nil || it.count == 0:
		return "missing"
	case it.isDormant():
		return "dormant"
	case it.bag != to && !to.fits(it):
		return "full"
	}
	return ""
}

// Take destroys some of an item, all or none: the newest stacks first, and those that are worn last.
// The refusal is "missing".
func (s *System) Take(b *Bag, h def.ItemHandle, count int) (refusal string) {
	if b.Count(h) < count {
		return "missing"
	}
	emptied := s.subtract(b, h, count)
	s.removeEmptied(emptied...)
	return ""
}

// TakeAll destroys every stack, dormant ones too. All are empty before any script can run.
func (s *System) TakeAll(b *Bag) {
	stacks := slices.Clone(b.stacks)
	for _, it := range stacks {
		s.subtract(b, *it.handle, it.count)
	}
	s.removeEmptied(stacks...)
}

// Pay takes a cost that the bag affords. All of it is gone before any script can run.
func (s *System) Pay(b *Bag, cost []def.ItemCost) {
	var emptied []*stack
	for _, c := range cost {
		emptied = append(emptied, s.subtract(b, def.ItemHandle{Item: c.Item}, c.Count)...)
	}
	s.removeEmptied(emptied...)
}

// subtract lowers the counts of stacks in the order of Take, and returns those that it emptied. No script runs.
func (s *System) subtract(b *Bag, h def.ItemHandle, count int) (emptied []*stack) {
	if it := s.stacks[h.Serial]; it != nil {
		h = *it.handle // its item may have been redirected
	}
	if count > 0 {
		s.journalItem(b.Owner.Entity, h.Item, "taken", count)
	}
	for _, worn := range [...]bool{false, true} {
		for _, it := range slices.Backward(b.stacks) {
			taken := min(count, it.count)
			if taken <= 0 || it.worn != worn || !it.matches(h) {
				continue
			}
			count -= taken
			it.count -= taken
			if it.count == 0 {
				emptied = append(emptied, it)
			}
		}
	}
	return emptied
}

// removeEmptied takes off and discards those of some stacks that are empty.
func (s *System) removeEmptied(stacks ...*stack) {
	for _, it := range stacks {
		if it.count > 0 {
			continue
		}
		s.takeOff(it)

		// The scripts that this ran may have refilled or discarded it.
		from := it.bag
		if it.count > 0 || from == nil {
			continue
		}
		from.remove(it)
		s.discard(it)
		s.destroyIfEmptyPickup(from)
	}
}

// destroyIfEmptyPickup destroys the owner of a bag, if it is a pickup that has lost its last stack.
func (s *System) destroyIfEmptyPickup(b *Bag) {
	if p := s.pickups.Get(b.Owner.Entity); p != nil && len(b.stacks) == 0 {
		s.host.Destroy(p.body.Entity)
	}
}
