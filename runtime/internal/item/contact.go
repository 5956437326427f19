package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A pickup that no pawn is near must cost nothing. So it is offered to the pawns around it only in a tick in which it has
// landed or a pawn has moved near, and in every tick while a pawn stands in reach and cannot take it.

// makeAvailable lets pawns take a pickup at its resting place, also those that already stand there.
func (s *System) makeAvailable(p *Pickup) {
	radius := p.rules.radius()
	s.reach.Set(p.body.Slot, space.Box{Center: p.body.Position, Half: geom.Vec3{X: radius, Y: radius, Z: radius}})
	s.queueOffer(p)
}

func (s *System) queueOffer(p *Pickup) {
	if !p.queued {
		p.queued = true
		s.toOffer = append(s.toOffer, p)
	}
}

// Touch is the step of a tick that gives pickups, oldest first, to the pawns that have reached them.
func (s *System) Touch() {
	var near []uint32
	for _, body := range s.scene.TakeMoved() {
		box := body.Box()
		near = s.reach.Near(box.Center, box.Half.Length()+1, near[:0])
		for _, slot := range near {
			s.queueOffer(s.pickups.At(slot))
		}
	}
	if len(s.toOffer) == 0 {
		return
	}

	due := s.toOffer
	s.toOffer = nil // what is queued from here on waits for the next tick
	slices.SortFunc(due, func(a, b *Pickup) int { return cmp.Compare(a.body.Entity, b.body.Entity) })
	for _, p := range due {
		p.queued = false
		if !p.bag.Owner.Dying && p.slot.Current != nil {
			s.offer(p)
		}
	}
}

// offer gives a pickup to the pawn with the lowest ID that is in reach and can take it.
func (s *System) offer(p *Pickup) {
	pawns := s.pawnsInReach(p)
	if !slices.Contains(pawns, p.dropper) {
		p.dropper = 0
	}
	for _, pawn := range pawns {
		bag := s.BagOf(pawn)
		if bag != nil && pawn != p.dropper && s.canTake(bag, p) {
			s.collect(bag, p)
			return
		}
	}
	if len(pawns) > 0 {
		s.queueOffer(p)
	}
}

// pawnsInReach returns the pawns whose boxes are within a pickup's radius, sorted.
func (s *System) pawnsInReach(p *Pickup) []def.Entity {
	pawns := s.scene.Near(p.body.Position, p.rules.radius(), func(b *motion.Body) float64 {
		isPawn := b.Solid && !b.Centered
		if !isPawn {
			return -1
		}
		return b.Box().Distance(p.body.Position)
	})
	slices.Sort(pawns)
	return pawns
}

// canTake reports whether the owner of a bag can take a pickup. It asks the pickup's CanTake last, and then repeats the other
// checks, since that is a script.
func (s *System) canTake(b *Bag, p *Pickup) bool {
	if !p.suits(b) {
		return false
	}
	r := p.rules
	if r.Def.CanTake == nil {
		return true
	}

	var allowed bool
	s.Run(&r.At, "can_take", func() (err error) {
		allowed, err = r.Def.CanTake(b.Owner.Entity, p.body.Entity)
		return err
	})
	return allowed && p.suits(b)
}

// suits reports whether the owner of a bag meets the pickup's requirement, has room for its items, and has a use for its
// effect. It runs no script.
func (p *Pickup) suits(b *Bag) bool {
	r := p.rules
	if p.bag.Owner.Dying || b.Owner.Dying || !r.Requires.Matches(&b.Owner.Tags) {
		return false
	}
	if slices.ContainsFunc(p.bag.stacks, (*stack).isDormant) || !p.fitsIn(b) {
		return false
	}
	return r.Effect == nil || b.Owner.Accepts(r.Effect.Current)
}

// fitsIn reports whether a bag has room for all of the pickup's items, or for some if it is partial.
func (p *Pickup) fitsIn(b *Bag) bool {
	someFit := func(it *stack) bool { return b.roomFor(it) > 0 }
	return b.fits(p.bag.stacks...) || p.rules.Def.Partial && slices.ContainsFunc(p.bag.stacks, someFit)
}

// collect gives a pickup to the owner of a bag, which can take it. The items move first, and the pickup is gone before its
// effect is applied.
func (s *System) collect(b *Bag, p *Pickup) {
	r := p.rules
	pawn := b.Owner.Entity
	s.Journal.Add(event.Pickup, pawn, p.slot.ID).Source = p.body.Entity

	payload := plain.Of("pickup", p.slot.ID)
	if r.Def.Partial && !b.fits(p.bag.stacks...) {
		s.collectWhatFits(b, p, payload)
		s.queueOffer(p)
		s.host.Notify(pawn, Taken, payload)
		return
	}
	if len(p.bag.stacks) > 0 {
		count := p.bag.Count(def.ItemHandle{Item: p.bag.stacks[0].slot.ID})
		last := s.collectStacks(b, p)
		payload.Set("item", *last.handle)
		payload.Set("count", count)
	}
	if r.Def.Respawn > 0 {
		s.scheduleRespawn(p)
	}
	s.host.Destroy(p.body.Entity)

	if r.Effect != nil {
		app := ability.Application{Level: 1, Payload: plain.Of("location", p.body.Position)}
		_, _, err := s.abilities.Apply(b.Owner, r.Effect, &app)
		s.Journal.Report(&r.At, "effect", err)
	}
	s.host.Notify(pawn, Taken, payload)
}

// collectStacks moves all of a pickup's stacks into a bag, and returns the stack that the last went into.
func (s *System) collectStacks(b *Bag, p *Pickup) *stack {
	stacks := p.bag.stacks
	p.bag.stacks = nil
	for _, it := range stacks {
		s.journalItem(b.Owner.Entity, it.slot.ID, "given", it.count)
		it.forgetWearer()
	}
	return s.store(b, stacks...)
}

// collectWhatFits moves into a bag those of a pickup's items that it has room for, which are not all, and tells of them in a payload.
func (s *System) collectWhatFits(b *Bag, p *Pickup, payload *plain.Table) {
	total := 0
	for _, it := range slices.Clone(p.bag.stacks) {
		count := b.roomFor(it)
		if count == 0 {
			continue
		}
		s.journalItem(b.Owner.Entity, it.slot.ID, "given", count)
		taken := s.detach(portion{of: it, count: count})
		taken.forgetWearer()
		last := s.store(b, taken)
		total += count
		payload.Set("item", *last.handle)
	}
	payload.Set("count", total)
}

// forgetWearer is for a stack that a script may have made a pickup wear. What that granted goes with the pickup.
func (it *stack) forgetWearer() {
	it.worn = false
	it.wornIn = ""
	it.forgetGrant()
}
