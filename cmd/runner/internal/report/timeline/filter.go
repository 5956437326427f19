package timeline

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
)

// worthTelling reports whether the event at an index belongs in the story.
func (t *Timeline) worthTelling(events []event.Event, i int) bool {
	e := &events[i]
	switch {
	case e.Kind == event.Log || e.Kind == event.Fault:
		return t.world == nil
	case t.verbose:
		return true
	}
	switch e.Kind {
	case event.Pickup, event.Structure:
		return true
	case event.Item:
		return !t.atBirth(e) && (e.Text == "equipped" || e.Text == "used")
	case event.Destroy:
		if slices.ContainsFunc(events[:i], func(taken event.Event) bool {
			return taken.Kind == event.Pickup && taken.Source == e.Entity || taken.Text == "collapsed" && taken.Entity == e.Entity
		}) {
			return false
		}
		return takenAtOnce(events, i+1) == 0 // a respawn is told once
	case event.Spawn:
		// A drop is told as it is rolled, and a piece as it is placed.
		return (i == 0 || events[i-1].Kind != event.Loot) && (i+1 == len(events) || events[i+1].Kind != event.Structure)
	case event.Loot, event.Join, event.Reload, event.Finish, event.Phase, event.Announce:
		return true
	case event.Feature:
		return e.Tick > 0
	case event.Possess:
		return e.Source != 0 && takenAtOnce(events, i-1) == 0
	case event.AbilityStarted:
		return !t.atBirth(e)
	case event.EffectApplied:
		// What an entity puts on itself is nearly always part of an ability, or bookkeeping.
		return e.Text == "lasting" && byOther(e)
	case event.Attribute:
		return !t.atBirth(e) && !t.upkeep(events, i)
	}
	return false
}

// atBirth reports whether an event is part of equipping an entity that has just appeared.
func (t *Timeline) atBirth(e *event.Event) bool {
	return !byOther(e) && t.roster.members[e.Entity].born == e.Tick
}

// upkeep reports whether a change of attribute is a cost, or a gain that nobody just brought about.
func (t *Timeline) upkeep(events []event.Event, i int) bool {
	e := &events[i]
	switch {
	case byOther(e):
		return false
	case e.Value < e.Old:
		return t.abilities[e.Text]
	}
	// An instant effect is announced shortly before it executes, and a periodic execution is not.
	return !justAfter(events, i, func(before event.Event) bool { return before.Kind == event.EffectApplied && before.Name == e.Text })
}

// justAfter reports whether one of the few events before an index is about the same entity, and matches.
func justAfter(events []event.Event, i int, matches func(event.Event) bool) bool {
	const lookBack = 16
	return slices.ContainsFunc(events[max(i-lookBack, 0):i], func(before event.Event) bool {
		return before.Entity == events[i].Entity && matches(before)
	})
}
