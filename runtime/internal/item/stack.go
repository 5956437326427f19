package item

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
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
	// name is the one that it was given, or empty.
	name string
	// rarity, affixes and stats are rolled once, when it is made. Stacks share affixes, stats and addedStats, so those are
	// replaced and never changed.
	rarity  string
	affixes []string
	stats   *plain.Table
	// addedStats names, oldest first, the stats that it was given although its item has none such. Wearing it adds those, but
	// not a stat that it rolled and that its item has since lost.
	addedStats []string
	// fragments holds the fields of each of the features' own fragments, by ID.
	fragments *plain.Table
	// maker is the feature whose memory it counts for. It is nil for the host's, and those of a save.
	maker *work.Account

	worn bool
	// wornIn is its equipment slot, while it is worn. It stays there if its item gains other slots.
	wornIn string
	// bundle is the serial of what wearing it granted, and grantedBy the definition that said so. A worn stack has neither
	// while it is dormant.
	bundle    uint64
	grantedBy *Rules
	// ownEffects is what the bundle has beside what every stack of the item grants.
	ownEffects []ability.LoanRules
}

// MostStacks bounds the stacks that one call makes.
const MostStacks = 10_000

func (it *stack) isDormant() bool { return it.slot.Current == nil }
func (it *stack) isWorn() bool    { return it.worn }

// matches reports whether a handle refers to this stack, or to any stack of its item. A redirect changes the item of a stack,
// and the handles from before that still refer to it.
func (it *stack) matches(h def.ItemHandle) bool {
	if h.Serial != 0 {
		return it.handle.Serial == h.Serial
	}
	return it.handle.Item == h.Item
}

// held returns a stack that is in a bag and not empty, or nil.
func (s *System) held(h def.ItemHandle) *stack {
	if it := s.stacks[h.Serial]; it != nil && it.bag != nil && it.count > 0 {
		return it
	}
	return nil
}

// active returns a stack that is held and not dormant, or else the refusal "missing" or "dormant".
func (s *System) active(h def.ItemHandle) (it *stack, refusal string) {
	it = s.held(h)
	switch {
	case it == nil:
		return nil, "missing"
	case it.isDormant():
		return nil, "dormant"
	}
	return it, ""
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
		Name:      it.name,
		Slot:      it.equipmentSlot(),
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
		it := s.newStack(slot, min(count, r.maxStack()))
		stacks = append(stacks, it)

		s.roll(it, r, given)
		for _, use := range r.Fragments {
			s.addFragment(it, use)
		}
	}
	return stacks
}

// newStack returns a stack without data, which is in no bag.
func (s *System) newStack(slot *Slot, count int) *stack {
	s.lastStack++
	it := &stack{
		slot:   slot,
		handle: &def.ItemHandle{Item: slot.ID, Serial: s.lastStack},
		count:  count,
		maker:  s.Work.Current(),
	}
	s.stacks[s.lastStack] = it
	return it
}

// newStackLike is newStack with a copy of another's data. No script runs.
func (s *System) newStackLike(model *stack, count int) *stack {
	it := s.newStack(model.slot, count)
	it.level = model.level
	it.name = model.name
	it.rarity = model.rarity
	it.affixes = model.affixes
	it.stats = model.stats
	it.addedStats = model.addedStats
	it.fragments = model.fragments.Copy()
	return it
}

// addMissingFragments gives a stack those that its item has gained since it was made.
func (s *System) addMissingFragments(it *stack) {
	for _, use := range it.slot.Current.Fragments {
		if it.fragments.Field(use.Fragment.ID) == nil {
			s.addFragment(it, use)
		}
	}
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
