package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// settle makes a pickup at rest available, also to the pawns that already stand there.
func (s *System) settle(p *Pickup) {
	radius := p.rules.radius()
	s.reach.Set(p.body.Slot, space.Box{Center: p.body.Position, Half: geom.Vec3{X: radius, Y: radius, Z: radius}})
	s.stir(p)
}

func (s *System) stir(p *Pickup) {
	if !p.restless {
		p.restless, s.restless = true, append(s.restless, p)
	}
}

// Touch hands pickups to the pawns that have reached them. It looks only at the pickups that are new,
// that a pawn has moved near, or that a pawn in reach could not take before.
func (s *System) Touch() {
	var near []uint32
	for _, body := range s.Scene.Stirred() {
		box := body.Box()
		near = s.reach.Near(box.Center, box.Half.Length()+1, near[:0])
		for _, slot := range near {
			s.stir(s.lying.At(slot))
		}
	}
	if len(s.restless) == 0 {
		return
	}
	due := s.restless
	s.restless = nil
	slices.SortFunc(due, func(a, b *Pickup) int { return cmp.Compare(a.body.Entity, b.body.Entity) })
	for _, p := range due {
		if p.restless = false; !p.bag.Owner.Dying && p.slot.Current != nil {
			s.offer(p)
		}
	}
}

func (s *System) offer(p *Pickup) {
	pawns := s.Scene.Near(p.body.Position, p.rules.radius(), func(b *motion.Body) float64 {
		if !b.Solid || b.Centered {
			return -1
		}
		return b.Box().Distance(p.body.Position)
	})
	if slices.Sort(pawns); !slices.Contains(pawns, p.dropper) {
		p.dropper = 0
	}
	for _, pawn := range pawns {
		if bag := s.BagOf(pawn); bag != nil && pawn != p.dropper && s.welcomes(p, bag) {
			s.hand(p, bag)
			return
		}
	}
	if len(pawns) > 0 {
		s.stir(p)
	}
}

// welcomes reports whether a pawn can take a pickup.
func (s *System) welcomes(p *Pickup, b *Bag) bool {
	r := p.rules
	possible := func() bool {
		return !p.bag.Owner.Dying && !b.Owner.Dying && r.Requires.Matches(&b.Owner.Tags) && p.fitsIn(b) &&
			(r.Effect == nil || b.Owner.Accepts(r.Effect.Current))
	}
	if r.Def.CanTake == nil || !possible() {
		return possible()
	}
	var yes bool
	s.Run(&r.At, "can_take", func() (err error) {
		yes, err = r.Def.CanTake(b.Owner.Entity, p.body.Entity)
		return err
	})
	return yes && possible()
}

// fitsIn reports whether a bag can take all of the pickup's items.
func (p *Pickup) fitsIn(b *Bag) bool {
	dormant := func(it *Instance) bool { return it.slot.Current == nil }
	return !slices.ContainsFunc(p.bag.stacks, dormant) && b.fits(p.bag.stacks...)
}

// hand gives a pickup to a pawn that can take it.
func (s *System) hand(p *Pickup, b *Bag) {
	r, pawn := p.rules, b.Owner.Entity
	taken := s.Journal.Add(event.Pickup, pawn, p.slot.ID)
	taken.Source = p.body.Entity
	payload := plain.Of("pickup", p.slot.ID)
	if stacks := p.bag.stacks; len(stacks) > 0 {
		count := p.bag.Count(def.ItemHandle{Item: stacks[0].slot.ID})
		for _, it := range stacks {
			s.tell(pawn, it.slot.ID, "given", it.count)
			it.worn, it.bundle = false, 0
		}
		p.bag.stacks = nil
		payload.Set("item", *s.put(b, stacks...).handle)
		payload.Set("count", count)
	}
	if r.Def.Respawn > 0 {
		again := &respawn{system: s, slot: p.slot, drop: p.drop}
		again.drop.Position, s.waiting = p.body.Position, append(s.waiting, again)
		s.Timers.Set(&again.timer, again, clock.Wait, s.now()+max(1, clock.Micros(r.Def.Respawn)))
	}
	s.Host.Destroy(p.body.Entity)
	if r.Effect != nil {
		_, _, err := s.Abilities.Apply(b.Owner, r.Effect, &ability.Application{Level: 1, Payload: plain.Of("location", p.body.Position)})
		s.Journal.Report(&r.At, "effect", err)
	}
	s.Host.Notify(pawn, Taken, payload)
}
