package item

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Instance is one stack of an item.
type Instance struct {
	slot    *Slot
	handle  *def.ItemHandle // its address tells the grants of one stack from another's
	count   int
	bag     *Bag // nil while it is being made, or is gone
	rarity  string
	affixes []string
	stats   *plain.Table
	// fragments holds the fields of each of the features' own fragments, by ID.
	fragments *plain.Table
	// maker is the feature whose memory it counts for. It is nil for the host's, and those of a save.
	maker *work.Account

	worn   bool
	bundle uint64 // the serial of what wearing it granted, or zero
	given  *Rules // the definition that granted that
}

// Describe describes a stack, if it still exists.
func (s *System) Describe(h def.ItemHandle) (def.Stack, bool) {
	it := s.instances[h.Serial]
	if it == nil {
		return def.Stack{Handle: h}, false
	}
	return it.describe(), true
}

func (it *Instance) describe() def.Stack {
	stack := def.Stack{
		Handle: *it.handle, Count: it.count, Equipped: it.worn, Rarity: it.rarity, Affixes: it.affixes, Stats: it.stats, Fragments: it.fragments,
	}
	if it.slot.Current != nil {
		stack.Definition = it.slot.Current.Def
	}
	if it.bag != nil {
		stack.Holder = it.bag.Owner.Entity
	}
	return stack
}

// MostStacks bounds the stacks that one call makes.
const MostStacks = 10_000

func checkCount(slot *Slot, count int) error {
	if count < 0 || count > loot.MaxCount {
		return &def.Fault{Message: fmt.Sprintf("a count cannot be %d", count), Hint: fmt.Sprintf("use 0 to %d", loot.MaxCount)}
	}
	if stacks := slot.Current.slotsFor(count); stacks > MostStacks {
		return &def.Fault{
			Message: fmt.Sprintf("%d of %s would be %d stacks, over the limit of %d at once", count, slot.ID, stacks, MostStacks),
			Hint:    "raise its max_stack",
		}
	}
	return nil
}

// make returns new stacks that no one holds yet. Either put or discard must follow.
func (s *System) make(slot *Slot, count int) (stacks []*Instance) {
	for r := slot.Current; count > 0; count -= r.maxStack() {
		s.lastStack++
		it := &Instance{slot: slot, handle: &def.ItemHandle{Item: slot.ID, Serial: s.lastStack}, count: min(count, r.maxStack())}
		it.maker = s.Work.Current()
		s.instances[s.lastStack], stacks = it, append(stacks, it)
		if r.Def.Stats != nil {
			it.roll(r.Def.Stats, s.Streams.Get("stats "+slot.ID))
		}
		for _, part := range r.Fragments {
			s.addFragment(it, part)
		}
	}
	return stacks
}

func (s *System) addFragment(it *Instance, part FragmentUse) {
	fields, r := part.Fields.With(nil), part.Fragment.Current
	it.fragments = cmp.Or(it.fragments, &plain.Table{})
	it.fragments.Set(part.Fragment.ID, fields)
	if r.Def.OnCreate != nil {
		s.RunNested(&r.At, "on_create", func() error { return r.Def.OnCreate(fields, *it.handle) })
	}
}

func (s *System) discard(stacks ...*Instance) {
	for _, it := range stacks {
		it.bag, it.count = nil, 0
		delete(s.instances, it.handle.Serial)
	}
}

// roll rolls the stats, then a rarity, then that rarity's number of affixes.
func (it *Instance) roll(stats *def.Stats, random *rand.PCG) {
	it.stats = &plain.Table{}
	it.addStats(stats.Ranges, random)
	rarity, ok := pick(stats.Rarities, func(r def.Rarity) float64 { return r.Weight }, random)
	if !ok {
		return
	}
	it.rarity = rarity.Name
	left := slices.DeleteFunc(slices.Clone(stats.Affixes), func(a def.Affix) bool {
		return len(a.Rarities) > 0 && !slices.Contains(a.Rarities, rarity.Name)
	})
	for range rarity.Affixes {
		affix, ok := pick(left, func(a def.Affix) float64 { return a.Weight }, random)
		if !ok {
			return
		}
		it.affixes = append(it.affixes, affix.Name)
		it.addStats(affix.Ranges, random)
		left = slices.DeleteFunc(left, func(a def.Affix) bool { return a.Name == affix.Name || a.Group != "" && a.Group == affix.Group })
	}
}

func (it *Instance) addStats(ranges []def.StatRange, random *rand.PCG) {
	for _, r := range ranges {
		value := r.Min + float64(stream.Float(random)*(r.Max-r.Min))
		if r.Min == math.Floor(r.Min) && r.Max == math.Floor(r.Max) {
			value = min(r.Max, r.Min+math.Floor(float64(stream.Float(random)*(r.Max-r.Min+1))))
		}
		before, _ := it.stats.Field(r.Name).(float64)
		it.stats.Set(r.Name, before+value)
	}
}

// pick chooses by weight from a short list that changes between picks.
func pick[T any](list []T, weight func(T) float64, random *rand.PCG) (picked T, ok bool) {
	left := 0.0
	for _, item := range list {
		left += weight(item)
	}
	left = float64(left * stream.Float(random))
	for i := 0; i < len(list) && left >= 0; i++ {
		if weight(list[i]) > 0 {
			picked, ok, left = list[i], true, left-weight(list[i])
		}
	}
	return picked, ok
}
