package runtime

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// BeginScript tells the world that a callback of a feature begins, for [Config.MaxWork] and [World.Kept].
// EndScript must follow.
func (w *World) BeginScript(feature string) {
	if w.observing {
		feature = "" // a game goes on the same whether or not anyone watches
	}
	w.abilities.Work.Begin(w.abilities.Work.Account(feature))
}

// EndScript tells the world that the innermost callback has ended, and how many instructions of its own it ran.
func (w *World) EndScript(instructions int64) { w.abilities.Work.End(work.Callback + instructions) }

// switchOff stops what a feature that has done too much still has under way.
func (w *World) switchOff(feature string) {
	w.deferred = append(w.deferred, func() { w.clearRunaways(feature) })
	if w.config.Overworked != nil {
		w.config.Overworked(feature)
		return
	}
	w.Report(&def.Fault{
		Origin:  def.Origin{Feature: feature},
		Message: fmt.Sprintf("it set off more than %d instructions of work in one tick", w.config.MaxWork),
		Hint:    "its timers and periodic effects are stopped until it reloads",
	})
}

// clearRunaways drops the timers and effects that a feature was switched off for, which would stop it again as soon
// as it was mended. Its other timers are held back.
func (w *World) clearRunaways(feature string) {
	if !w.abilities.Work.Account(feature).IsOff() {
		return // it has been reloaded meanwhile
	}
	byEvent, busy := map[string][]*namedTimer{}, map[string]int{}
	for _, e := range w.entities.oldestFirst() {
		for _, t := range e.timers {
			if t.Feature != feature {
				continue
			}
			t.hold()
			byEvent[t.event] = append(byEvent[t.event], t)
			if t.rank > w.timersBeforeTick || t.due.Deadline <= w.clock.Now {
				busy[t.event]++
			}
		}
	}
	for _, event := range slices.Sorted(maps.Keys(busy)) {
		if busy[event] > work.Runaway {
			for _, t := range byEvent[event] {
				w.dropTimer(w.entities.get(t.Entity), t.Timer)
			}
			w.log("warn", "dropped the %d timers of %s that were to send %s", len(byEvent[event]), feature, event)
		}
	}
	removed := w.abilities.EndRunaways(feature)
	for _, id := range slices.Sorted(maps.Keys(removed)) {
		w.log("warn", "removed the %d effects %s that %s had applied", removed[id], id, feature)
	}
}

// switchOnChanged gives the features that a swap has changed a fresh start.
func (w *World) switchOnChanged(old *link.Content) {
	for _, f := range old.Features {
		if w.content.Epochs[f.ID] != old.Epochs[f.ID] {
			w.abilities.Work.Account(f.ID).Reset()
		}
	}
}

// Kept estimates the bytes that a feature's callbacks have made the world keep: timers, grants, effects, items and
// names. It leaves out tables of plain data, and shows each to visit, perhaps more than once. Entities themselves
// have a limit of their own, and count only for what a spawn adds to them. It reads the whole world.
func (w *World) Kept(feature string, visit func(*plain.Table)) (bytes int64) {
	account := w.abilities.Work.Account(feature)
	if account == nil {
		return 0
	}
	bytes = account.Bytes + w.abilities.KeptByTasks(feature, visit) + w.items.Kept(account, visit)
	for _, e := range w.entities.byAge {
		if !e.Gone {
			bytes += e.Kept(feature, visit) + e.keptInExtras(account, visit)
		}
	}
	return bytes
}

func (e *entity) keptInExtras(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, t := range e.timers {
		if t.Feature == account.Feature {
			bytes += work.TimerBytes + int64(len(t.Name))
			visit(t.payload)
		}
	}
	if e.filledBy != account {
		return bytes
	}
	for _, g := range e.given {
		if g.component != nil {
			visit(g.component.Fields)
		}
	}
	return bytes + int64(len(e.name))
}

// noteFilling remembers who made an entity, if its name or the fields of its components are large.
func (w *World) noteFilling(e *entity, components []def.ComponentUse) {
	bulky := func(use def.ComponentUse) bool { return link.IsBulky(use.Fields) }
	if e.plan.Bulky || link.IsBulky(e.name) || slices.ContainsFunc(components, bulky) {
		w.own(e).filledBy = w.abilities.Work.Current()
	}
}

// keepForGood charges the running feature for memory that nothing gives back.
func (w *World) keepForGood(bytes int64) {
	if account := w.abilities.Work.Current(); account != nil {
		account.Bytes += bytes
	}
}
