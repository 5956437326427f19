package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// handover is what a task that is about to start again held. It stays until its successor has had the chance to
// take over, since a gap would show: a maximum that dips takes its attribute down for good.
type handover struct {
	actor *Actor
	tags  []tag.ID
	loans []uint64
}

// EndHandovers lets go of what was handed over. It is the last step of a swap, once the tasks have started again.
func (s *System) EndHandovers() {
	s.Descend()
	defer s.Leave()
	for _, h := range s.handovers {
		mark := len(s.pending)
		s.lose(h.actor, h.tags...)
		s.returnLoans(h.actor, h.loans)
		s.settle(mark)
	}
	s.handovers = nil
	s.bequests = nil
}

// ForgetEnded follows a swap. A cast or an effect that waits to be used again still points at its last definition, and
// would keep the scripts of an old version alive.
func (s *System) ForgetEnded() {
	s.idleEffects = kernel.Pool[Active]{}
	for slot, c := range s.castsBySlot {
		if c != nil && (c.Ended() || asCast(c.Task) != c) {
			s.castsBySlot[slot] = nil
		}
	}
}

// AppendPassives adds to a list the actor's grants of the passive abilities of some features, for RestartPassives.
func (a *Actor) AppendPassives(list []*Grant, features map[string]bool) []*Grant {
	for _, g := range a.grants {
		if g.Slot.Current.isPassiveOf(features) {
			list = append(list, g)
		}
	}
	return list
}

func (r *Rules) isPassiveOf(features map[string]bool) bool {
	return r != nil && r.Def.Policy == def.Passive && features[r.At.Feature]
}

// RestartPassives starts the passive abilities of some features again, among grants that were made before a reload.
func (s *System) RestartPassives(grants []*Grant, features map[string]bool) {
	for _, g := range grants {
		a := g.owner
		if a != nil && g.rules.isPassiveOf(features) && g == a.grantOf(g.Slot) && !a.IsActive(g.Slot) {
			s.tryGrant(g, &attempt{restarted: a.everStarted(g.Slot)})
		}
	}
}

func (a *Actor) everStarted(slot *Slot) bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == slot && g.started })
}

// RestartInterrupted starts again the abilities that were running unprompted in the save that has been loaded.
func (s *System) RestartInterrupted() {
	for _, g := range s.interrupted {
		if a := g.owner; a != nil && a.runsUnprompted(g.rules) && !a.IsActive(g.Slot) {
			s.tryGrant(g, &attempt{restarted: true, resumed: true})
		}
	}
	s.interrupted = nil
}
