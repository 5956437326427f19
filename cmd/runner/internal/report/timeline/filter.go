package timeline

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
)

// isNotable reports whether the event at an index gets a line.
func (t *Timeline) isNotable(events []event.Event, i int) bool {
	e := &events[i]
	switch {
	case e.Kind == event.Log || e.Kind == event.Fault:
		return t.world == nil // a running world's go to the log
	case t.verbose:
		return true
	}
	switch e.Kind {
	case event.Pickup, event.Structure:
		return true
	case event.Item:
		return !t.isSetup(e) && (e.Text == "equipped" || e.Text == "used")
	case event.Destroy:
		respawns := spawnedFor(events, i+1) != 0 // which is told once, by the spawn
		return !respawns && !pickedUpOrCollapsed(events[:i], e.Entity)
	case event.Spawn:
		// A drop is told as it is rolled, and a piece as it is placed.
		isDrop := i > 0 && events[i-1].Kind == event.Loot
		isPiece := i+1 < len(events) && events[i+1].Kind == event.Structure
		return !isDrop && !isPiece
	case event.Loot, event.Join, event.Reload, event.Finish, event.Phase, event.Announce:
		return true
	case event.Feature:
		return e.Tick > 0
	case event.Possess:
		return e.Source != 0 && spawnedFor(events, i-1) == 0
	case event.AbilityStarted:
		return !t.isSetup(e)
	case event.EffectApplied:
		// What an entity puts on itself is nearly always part of an ability, or bookkeeping.
		return e.Text == "lasting" && byOther(e)
	case event.Attribute:
		return !t.isSetup(e) && !t.isCostOrRegeneration(events, i)
	}
	return false
}

// pickedUpOrCollapsed reports whether one of some events has already told why an entity is gone.
func pickedUpOrCollapsed(events []event.Event, entity def.Entity) bool {
	return slices.ContainsFunc(events, func(e event.Event) bool {
		pickedUp := e.Kind == event.Pickup && e.Source == entity
		collapsed := e.Text == "collapsed" && e.Entity == entity
		return pickedUp || collapsed
	})
}

// isSetup reports whether an event is part of equipping an entity that has just appeared.
func (t *Timeline) isSetup(e *event.Event) bool {
	return !byOther(e) && t.roster.members[e.Entity].spawnTick == e.Tick
}

// isCostOrRegeneration reports whether a change of attribute is a cost, or a gain that nobody just brought about.
func (t *Timeline) isCostOrRegeneration(events []event.Event, i int) bool {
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
