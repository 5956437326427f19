package link

import "github.com/lyrebird/lyrebird/runtime/internal/ability"

// checkPlans reports what only shows once an entity's givers are put together. It keeps the previous plans that would
// come out the same.
func (l *linker) checkPlans() {
	var changed []*giver
	mayKeep := false
	if l.reuse {
		changed, mayKeep = l.changedGivers()
	}
	check := func(pawn *Pawn, kind string) {
		if !mayKeep || !l.keepPlan(planKey{pawn: pawn, kind: kind}, changed) {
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
		for _, old := range l.previous.taggedPlans {
			l.checkPlan(l.next.Replan(l.Tables, old))
		}
	}
}

// keepPlan carries a previous plan over, if there is one that the changes do not affect, and reports whether it did.
func (l *linker) keepPlan(key planKey, changed []*giver) bool {
	old := l.previous.plans[key]
	if old == nil || !old.isUnaffectedBy(changed) {
		return false
	}
	l.next.plans[key] = old
	return true
}

// checkPlan reports the attribute sets of a plan that clash, or whose attributes bound each other.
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
