package ability

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from Save and Load, which have files of their own.

// Retire ends the effects, abilities and cooldowns that have no next definition.
func (s *System) Retire(e def.Entity) {
	if !s.Swap.Drops {
		return
	}
	if a := s.host.Actor(e); a != nil {
		s.dropUndefined(a)
	}
}

// Disown takes the grants, tags and infinite effects that the scripts of a feature put on an entity.
func (s *System) Disown(e def.Entity, feature string) {
	a := s.host.Actor(e)
	if a == nil {
		return
	}
	s.Descend()
	defer s.Leave()
	for _, b := range slices.Backward(slices.Clone(a.bundles)) {
		if b.feature == feature {
			s.RevokeBundle(a, b.serial)
		}
	}

	mark := len(s.pending)
	s.dropLoose(a, func(l looseTag) bool { return l.by != nil && l.by.Feature == feature })
	s.settle(mark)

	kernel.Each(a.effects, func(e *Active) { s.dropClaim(e, feature) })
}

// An actor moves to new definitions together with its entity's plan, which says what attribute sets it has. So the
// entity calls Refit itself.

func (s *System) Adopt()                   {}
func (s *System) Refresh()                 {}
func (s *System) RefreshEntity(def.Entity) {}

// An actor is taken apart in steps that run scripts, between those of its components. So the entity calls EndCasts,
// Strip and WakeWaiters itself.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}

// Kept counts what a feature has granted or applied, and the lists of the effects that its tasks hold.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	const loanBytes = 8
	for _, t := range s.tasks.Of(account.Feature) {
		if b := borrowerOf(t); b != nil {
			bytes += loanBytes * int64(cap(b.loans))
		}
	}
	for _, a := range s.host.Actors() {
		bytes += a.keptBy(account.Feature, visit)
	}
	return bytes
}

func (a *Actor) keptBy(feature string, visit func(*plain.Table)) (bytes int64) {
	for _, b := range a.bundles {
		if b.feature == feature {
			bytes += work.GrantBytes * int64(max(1, len(b.grants)))
		}
	}
	for _, e := range a.effects {
		if kernel.FeatureOf(e.By) == feature {
			bytes += work.EffectBytes + work.GrantBytes*int64(len(e.grants))
			visit(e.Values)
			visit(e.Payload)
			visit(e.data)
		}
	}
	return bytes
}

// ClearRunaways removes the periodic effects that a feature has applied so often that they execute in great numbers in
// every tick. A loan stays, since its giver would not lend it again.
func (s *System) ClearRunaways(feature string) {
	s.Descend()
	defer s.Leave()
	var applied []*Active
	counts := map[*EffectRules]int64{}
	for _, a := range s.host.Actors() {
		for _, e := range a.effects {
			if e.period.IsSet() && e.loans == 0 && kernel.FeatureOf(e.By) == feature {
				applied = append(applied, e)
				counts[e.rules]++
			}
		}
	}

	removed := map[string]int{}
	for _, e := range applied {
		perTick := counts[e.rules] * clock.Second / s.Clock.Rate / e.periodLength()
		if perTick > work.Runaway {
			removed[e.rules.Def.ID]++
			s.remove(e, "removed")
		}
	}
	for _, id := range slices.Sorted(maps.Keys(removed)) {
		s.Log("warn", "removed the %d effects %s that %s had applied", removed[id], id, feature)
	}
}
