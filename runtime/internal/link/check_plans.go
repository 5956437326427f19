package link

import (
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// checkPlans reports what only shows once an entity's givers are put together. It keeps the plans that hold.
func (l *linker) checkPlans() {
	var changed []*giver
	mayKeep := l.reuse
	if mayKeep {
		changed, mayKeep = l.changedGivers()
	}
	check := func(pawn *Pawn, kind string) {
		if key := (planKey{pawn: pawn, kind: kind}); mayKeep && l.previous.plans[key] != nil && l.previous.plans[key].holds(changed) {
			l.next.plans[key] = l.previous.plans[key]
		} else {
			l.checkPlan(l.next.Plan(pawn, kind, nil))
		}
	}
	check(nil, GameTag)
	check(nil, PlayerTag)
	for _, f := range l.next.Features {
		for _, d := range f.Structures {
			check(l.Bodies.Slot(d.ID).Staged, StructureTag)
		}
		for _, d := range f.Pawns {
			pawn := l.Pawns.Slot(d.ID).Staged
			check(pawn, pawn.Kind)
		}
	}
	if l.previous != nil {
		for _, old := range l.previous.tagged {
			l.checkPlan(l.next.Replan(l.Tables, old))
		}
	}
}

func (l *linker) checkPlan(plan *Plan) {
	for _, f := range plan.Faults {
		l.placeOf(f.Origin).fault(f)
	}
	if len(plan.Sets) > 1 {
		sets := make([]*ability.SetRules, len(plan.Sets))
		for i, slot := range plan.Sets {
			sets[i] = slot.Staged
		}
		l.checkBoundsOf(sets...)
	}
}
