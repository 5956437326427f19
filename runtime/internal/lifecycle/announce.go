package lifecycle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// announceLoad tells of the features and entities as if they were new, and then of what could not be kept.
func (l *Lifecycle) announceLoad(r *saved.Reader) {
	l.announceFeatures(&link.Content{})
	for _, e := range l.Entities.OldestFirst() {
		if id := l.Entities.DefinitionOf(e); id != "" {
			l.Journal.Add(event.Spawn, e.Entity, id).Text = e.Name
		}
	}
	for _, p := range l.Entities.Players() {
		l.Journal.Add(event.Join, p.Entity, "").Text = p.Name
		if p.Partner != nil {
			l.Journal.Add(event.Possess, p.Entity, "").Source = p.Partner.Entity
		}
	}

	for _, f := range r.Features {
		if !l.IsActive(f.ID) {
			l.Log("warn", "the save was made with the feature %s, which is not active; its data lies dormant until it returns, "+
				"but the effects, abilities and tags that it gave are gone", f.ID)
		}
	}
	l.listCancelledCasts()
}

// listCancelledCasts tells, for each ability, whose casts of it the save held that will not start again.
func (l *Lifecycle) listCancelledCasts() {
	casters := map[string][]string{}
	for _, t := range l.Tasks.Interrupted() {
		if t.IsCast && !t.HandsOver {
			owner := l.Entities.Get(t.Owner)
			casters[t.Ability] = append(casters[t.Ability], fmt.Sprintf("%s (%v)", owner.Name, owner.Entity))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(casters)) {
		const mostListed = 10
		names := casters[id]
		if more := len(names) - mostListed; more > 0 {
			names = append(names[:mostListed], fmt.Sprintf("and %d more", more))
		}
		l.Log("info", "the load cancelled the cast of %s by %s", id, strings.Join(names, ", "))
	}
}

// warnOfLostTasks warns of the tasks of a save that nothing has started again. Those of a feature that has changed
// have other lines now, so they count only if nothing could have.
func (l *Lifecycle) warnOfLostTasks(from *saved.World, changed map[string]bool) {
	lost := map[string]int{}
	for _, t := range from.Tasks {
		if t.Where != "" && (!t.HasStarter || !changed[t.Feature]) {
			lost[placeOfTask(t.Feature, t.Where)]++
		}
	}
	for _, t := range l.Tasks.All() {
		lost[placeOfTask(t.Feature(), t.Where())]--
	}

	for _, place := range slices.Sorted(maps.Keys(lost)) {
		if lost[place] <= 0 {
			continue
		}
		tasks := "a task"
		if lost[place] > 1 {
			tasks = fmt.Sprint(lost[place], " tasks")
		}
		l.Log("warn", "the load cancelled %s from %s; "+
			"work that must outlast a save needs a named timer, a component or a passive ability", tasks, place)
	}
}

func placeOfTask(feature, where string) string {
	if feature == "" {
		return where
	}
	return where + " of " + feature
}
