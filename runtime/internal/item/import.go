package item

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// An import takes two steps, so that a caller with more to import can do all or nothing. The data may come from another version
// of a mod, and is then treated as a reload treats a stack: it keeps what it rolled, gains new fragments, and follows redirects.

// Import is data that has been checked, and for which a bag has room.
type Import struct {
	bag      *Bag
	arrivals []arrival
	// selected is the quick slot to select, or zero.
	selected int
}

// arrival is one exported stack.
type arrival struct {
	id string
	// model has its count and data, and is no stack of the world. Its slot is nil if the world has never heard of the item.
	model stack
	worn  bool
	slot  string
	quick int
}

func (a *arrival) isDormant() bool { return a.model.slot == nil || a.model.isDormant() }

const longestID = 1000

var stackFields = []string{
	"item", "count", "level", "name", "rarity", "affixes", "stats", "added_stats", "fragments", "worn", "slot", "quick_slot",
}

// ImportItem adds an exported stack to a bag, and returns the stack that it went into. It is not worn. The refusal is "full".
func (s *System) ImportItem(b *Bag, data *plain.Table) (last def.ItemHandle, refusal string, err error) {
	var copier portable.Copier
	at := portable.Root("data")
	a, err := s.readArrival(data, &copier, at)
	s.Work.Add(int64(copier.Values))
	if err != nil {
		return last, "", err
	}
	refusal, err = s.checkRoom(b, []arrival{a}, at)
	if refusal != "" || err != nil {
		return last, refusal, err
	}
	before := len(b.stacks)
	last = *s.receive(b, b.stacks, &a).handle
	s.completeFragments(b, b.stacks[before:])
	return last, "", nil
}

// PlanImport checks the fields ItemsField and SelectedField of an entity's export, which messages name by a path, and that a bag has
// room. It changes nothing. The refusal is "full".
func (s *System) PlanImport(b *Bag, data *plain.Table, at *portable.Path) (plan *Import, refusal string, err error) {
	r := portable.NewRecord(data, at)
	plan = &Import{bag: b, selected: r.Count(SelectedField, mostQuickSlots, 0)}
	items := r.List(ItemsField)
	if r.Err() != nil {
		return nil, "", r.Err()
	}

	var copier portable.Copier
	defer func() { s.Work.Add(int64(copier.Values)) }()
	for place, value := range items.All() {
		a, err := s.readArrival(value, &copier, at.In(ItemsField).In(place))
		if err != nil {
			return nil, "", err
		}
		plan.arrivals = append(plan.arrivals, a)
	}
	refusal, err = s.checkRoom(b, plan.arrivals, at.In(ItemsField))
	if refusal != "" || err != nil {
		return nil, refusal, err
	}
	return plan, "", nil
}

// readArrival checks and copies one exported stack.
func (s *System) readArrival(value any, copier *portable.Copier, at *portable.Path) (arrival, error) {
	r := portable.NewRecord(value, at, stackFields...)
	a := arrival{
		id: r.Text("item"),
		model: stack{
			count:     r.Count("count", loot.MaxCount, 1),
			level:     r.Number("level", 1),
			name:      r.Text("name"),
			rarity:    r.Text("rarity"),
			affixes:   r.Texts("affixes"),
			stats:     readStats(r),
			fragments: readFragments(r, copier),
		},
		worn:  r.Flag("worn"),
		slot:  r.Text("slot"),
		quick: r.Count("quick_slot", mostQuickSlots, 0),
	}
	a.model.addedStats = readAddedStats(r, a.model.stats)
	r.Fail(copier.Add(1+len(a.model.affixes)+a.model.stats.Size(), at))
	if feature, name, _ := strings.Cut(a.id, ":"); feature == "" || name == "" {
		r.Fail(at.In("item").Fault(fmt.Sprintf("must be the full ID of an item, not %q", a.id), `write it as "feature:name"`))
	}
	// The world remembers an unknown ID for good.
	if len(a.id) > longestID {
		r.Fail(at.In("item").Fault(fmt.Sprintf("is longer than %d bytes", longestID), "give the ID of an item"))
	}
	r.Fail(within(at.In("level"), checkLevel(a.model.level)))
	r.Fail(within(at.In("name"), checkName(a.model.name)))

	a.model.slot = cmp.Or(s.host.ItemRedirects(false)[a.id], s.tables.Items.Lookup(a.id))
	if !a.isDormant() {
		a.model.addPlainFragments()
	}
	return a, r.Err()
}

// addPlainFragments adds those that an item has gained and that need no script, so that an old export merges with its like.
func (it *stack) addPlainFragments() {
	for _, use := range it.slot.Current.Fragments {
		if it.fragments.Field(use.Fragment.ID) == nil && use.Fragment.Current.Def.OnCreate == nil {
			it.fragments = cmp.Or(it.fragments, &plain.Table{})
			it.fragments.Set(use.Fragment.ID, use.Fields.With(nil))
		}
	}
}

// within returns a fault, unless it is nil, with a path in front.
func within(at *portable.Path, err error) error {
	if f, ok := errors.AsType[*def.Fault](err); ok {
		return at.Fault("is wrong: "+f.Message, f.Hint)
	}
	return err
}

func readStats(r *portable.Record) *plain.Table {
	stats := r.Table("stats")
	for key, value := range stats.All() {
		if !isStat(key, value) {
			r.Fail(r.At.In("stats").In(key).Fault("is no stat", "a stat is a number under a name"))
			return nil
		}
	}
	return stats.Copy()
}

// readAddedStats leaves out repeats, which would be added twice, and the names of no stat.
func readAddedStats(r *portable.Record, stats *plain.Table) (added []string) {
	seen := map[string]bool{}
	for _, name := range r.Texts("added_stats") {
		if !seen[name] && stats.Field(name) != nil {
			added = append(added, name)
		}
		seen[name] = true
	}
	return added
}

func readFragments(r *portable.Record, copier *portable.Copier) *plain.Table {
	fragments := r.Data("fragments", copier)
	for key, fields := range fragments.All() {
		_, isID := key.(string)
		_, isTable := fields.(*plain.Table)
		if !isID || !isTable {
			r.Fail(r.At.In("fragments").In(key).Fault("is no fragment", "a fragment is a table of fields under its ID"))
		}
	}
	return fragments
}

// checkRoom tries out, on copies, what receive does. Its refusal is "full".
func (s *System) checkRoom(b *Bag, arrivals []arrival, at *portable.Path) (refusal string, err error) {
	withSpace := b.copiesWithSpace()
	s.Work.Add(work.Scan(len(b.stacks) * (1 + len(arrivals))))
	needed := 0
	for _, a := range arrivals {
		if a.isDormant() {
			needed++
			continue
		}
		for i := range withSpace {
			a.model.mergeInto(&withSpace[i])
		}
		needed += a.model.slot.Current.stacksFor(a.model.count)
	}
	if !b.hasRoomFor(needed) {
		return "full", nil
	}
	if more := needed - len(arrivals); more > MostStacks {
		return "", at.Fault(fmt.Sprintf("would be %d stacks, over the limit of %d at once", needed, MostStacks), "raise max_stack")
	}
	return "", nil
}

// Import adds the stacks of a plan, sets the quick bar, and wears what was worn, in place of what is in those slots. It cannot
// fail: if scripts have filled the bag since the plan was made, that is left over its capacity.
func (s *System) Import(plan *Import) {
	b := plan.bag
	if b.Owner.Dying {
		return
	}
	wasInHand := b.inHand()
	earlier := slices.Clone(b.stacks)
	stacks := make([]*stack, len(plan.arrivals))
	for i := range plan.arrivals {
		a := &plan.arrivals[i]
		stacks[i] = s.receive(b, earlier, a)
		if a.quick > 0 {
			b.growQuickBar(a.quick)
			b.clearQuickSlotOf(stacks[i])
			b.quick[a.quick-1] = stacks[i]
		}
	}
	b.selected = cmp.Or(plan.selected, b.selected)

	// Only from here on do scripts run.
	transition := s.abilities.BeginTransition(b.Owner)
	defer transition.End()
	s.completeFragments(b, b.stacks[len(earlier):])
	if wasInHand != nil && wasInHand != b.inHand() && wasInHand.bag == b {
		s.takeOff(wasInHand)
	}
	s.wearArrivals(b, plan.arrivals, stacks)
}

// receive tops up some of a bag's stacks from an arrival, and makes stacks of the rest. Arrivals do not merge with each other, so a
// copy of a bag is laid out as that was. It returns the first new stack, or else the last that it topped up. No script runs.
func (s *System) receive(b *Bag, earlier []*stack, a *arrival) (into *stack) {
	rest := a.model
	if rest.slot == nil {
		rest.slot = s.tables.Items.Slot(a.id)
	}
	s.tables.Items.Know([]string{rest.slot.ID}) // so that a dormant one can be counted and taken by name
	s.journalItem(b.Owner.Entity, rest.slot.ID, "given", rest.count)

	size := rest.count
	if !rest.isDormant() {
		size = rest.slot.Current.maxStack()
		for _, it := range earlier {
			merged := rest.mergeInto(it)
			if merged {
				into = it
			}
		}
	}
	first := len(b.stacks)
	for ; rest.count > 0; rest.count -= size {
		b.add(s.newStackLike(&rest, min(rest.count, size)))
		into = b.stacks[first]
	}
	return into
}

// completeFragments gives some of a bag's stacks the fragments that their items have gained since they were exported.
func (s *System) completeFragments(b *Bag, stacks []*stack) {
	for _, it := range slices.Clone(stacks) {
		if it.bag == b && !it.isDormant() {
			s.addMissingFragments(it)
		}
	}
}

// wearArrivals wears those that were worn, each in its slot. One whose item has lost that slot comes last, and takes any of its
// slots that no other arrival has. A dormant one is worn once its definition comes.
func (s *System) wearArrivals(b *Bag, arrivals []arrival, stacks []*stack) {
	taken := map[string]bool{}
	var displaced []*stack
	for i, it := range stacks {
		a := &arrivals[i]
		switch {
		case !a.worn || it.bag != b:
		case it.isDormant():
			it.worn = true
			it.wornIn = a.slot
		case len(it.slot.Current.Slots) == 0:
			s.wearArrival(b, it, "")
		case slices.Contains(it.slot.Current.Slots, a.slot) && !taken[a.slot]:
			taken[a.slot] = true
			s.wearArrival(b, it, a.slot)
		default:
			displaced = append(displaced, it)
		}
	}
	for _, it := range displaced {
		slots := it.slot.Current.Slots
		if i := slices.IndexFunc(slots, func(slot string) bool { return !taken[slot] }); i >= 0 {
			taken[slots[i]] = true
			s.wearArrival(b, it, slots[i])
		}
	}
}

// wearArrival wears a stack if it can be worn. An error is a fault of its item, and leaves it in the bag.
func (s *System) wearArrival(b *Bag, it *stack, slot string) {
	_, err := s.equip(b, it, slot, nil)
	s.Journal.Report(&it.slot.Current.At, "fragments.equippable", err)
}
