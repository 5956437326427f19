package item

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// stack is some of one item, which share one set of data.
type stack struct {
	slot   *Slot
	handle *def.ItemHandle // its address tells the grants of one stack from another's
	// count is zero for a stack that has been emptied, which stays in its bag until the scripts of its removal have run.
	count int
	bag   *Bag // nil while it is being made, and once it is gone

	level float64
	// rarity, affixes and stats are rolled once, when it is made.
	rarity  string
	affixes []string
	stats   *plain.Table
	// fragments holds the fields of each of the features' own fragments, by ID.
	fragments *plain.Table
	// maker is the feature whose memory it counts for. It is nil for the host's, and those of a save.
	maker *work.Account

	worn bool
	// bundle is the serial of what wearing it granted, and grantedBy the definition that said so. A worn stack has neither
	// while it is dormant.
	bundle    uint64
	grantedBy *Rules
}

// MostStacks bounds the stacks that one call makes.
const MostStacks = 10_000

func (it *stack) isDormant() bool { return it.slot.Current == nil }
func (it *stack) isWorn() bool    { return it.worn }

// matches reports whether a handle refers to this stack, or to any stack of its item.
func (it *stack) matches(h def.ItemHandle) bool {
	return it.handle.Item == h.Item && (h.Serial == 0 || it.handle.Serial == h.Serial)
}

// Describe describes a stack, if it still exists.
func (s *System) Describe(h def.ItemHandle) (def.Stack, bool) {
	it := s.stacks[h.Serial]
	if it == nil {
		return def.Stack{Handle: h}, false
	}
	return it.describe(), true
}

func (it *stack) describe() def.Stack {
	d := def.Stack{
		Handle:    *it.handle,
		Count:     it.count,
		Equipped:  it.worn,
		Rarity:    it.rarity,
		Affixes:   it.affixes,
		Stats:     it.stats,
		Fragments: it.fragments,
		Level:     it.level,
	}
	if !it.isDormant() {
		d.Definition = it.slot.Current.Def
	}
	if it.bag != nil {
		d.Holder = it.bag.Owner.Entity
	}
	return d
}

// checkCount returns the fault, if any, of making so many of an item at once.
func checkCount(slot *Slot, count int) error {
	if count < 0 || count > loot.MaxCount {
		return &def.Fault{Message: fmt.Sprintf("a count cannot be %d", count), Hint: fmt.Sprintf("use 0 to %d", loot.MaxCount)}
	}
	if stacks := slot.Current.stacksFor(count); stacks > MostStacks {
		return &def.Fault{
			Message: fmt.Sprintf("%d of %s would be %d stacks, over the limit of %d at once", count, slot.ID, stacks, MostStacks),
			Hint:    "raise its max_stack",
		}
	}
	return nil
}

// createStacks returns new stacks of so many of an item in all, and runs the scripts of their fragments. The caller must
// put them in a bag or discard them. The options may be nil.
func (s *System) createStacks(slot *Slot, count int, options *def.ItemOptions) (stacks []*stack) {
	r := slot.Current
	var given def.ItemOptions
	if options != nil {
		given = *options
	}
	for ; count > 0; count -= r.maxStack() {
		s.lastStack++
		it := &stack{
			slot:   slot,
			handle: &def.ItemHandle{Item: slot.ID, Serial: s.lastStack},
			count:  min(count, r.maxStack()),
			maker:  s.Work.Current(),
		}
		s.stacks[s.lastStack] = it
		stacks = append(stacks, it)

		s.roll(it, r, given)
		for _, use := range r.Fragments {
			s.addFragment(it, use)
		}
	}
	return stacks
}

// addFragment gives a stack its own copy of a fragment's fields, and runs the fragment's OnCreate on that.
func (s *System) addFragment(it *stack, use FragmentUse) {
	fields := use.Fields.With(nil)
	if it.fragments == nil {
		it.fragments = &plain.Table{}
	}
	it.fragments.Set(use.Fragment.ID, fields)

	r := use.Fragment.Current
	if r.Def.OnCreate != nil {
		s.RunNested(&r.At, "on_create", func() error { return r.Def.OnCreate(fields, *it.handle) })
	}
}

// discard ends stacks, so that their handles find nothing. The caller takes them off the list of their bag.
func (s *System) discard(stacks ...*stack) {
	for _, it := range stacks {
		it.bag = nil
		it.count = 0
		delete(s.stacks, it.handle.Serial)
	}
}

// LastStack returns the serial of the newest stack.
func (s *System) LastStack() uint64 { return s.lastStack }
