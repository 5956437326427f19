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
	w.deferred = append(w.deferred, func() { w.thinTimers(feature) })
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

// thinTimers holds back the timers of a feature that is switched off. Those that ran away are dropped, or they
// would stop the feature again as soon as it was mended.
func (w *World) thinTimers(feature string) {
	const mostAlike = 1000
	if !w.abilities.Work.Account(feature).IsOff() {
		return // it has been reloaded meanwhile
	}
	byEvent := map[string][]*namedTimer{}
	for _, e := range w.entities.oldestFirst() {
		for _, t := range e.timers {
			if t.Feature == feature {
				t.hold()
				byEvent[t.event] = append(byEvent[t.event], t)
			}
		}
	}
	for _, event := range slices.Sorted(maps.Keys(byEvent)) {
		if timers := byEvent[event]; len(timers) > mostAlike {
			for _, t := range timers {
				w.dropTimer(w.entities.get(t.Entity), t.Timer)
			}
			w.log("warn", "dropped the %d timers of %s that were to send %s", len(timers), feature, event)
		}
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

// noteFilling remembers who made an entity, if they gave it a name or fields that may be of any size.
func (w *World) noteFilling(e *entity, components []def.ComponentUse) {
	bulky := isBulky(e.name)
	for _, use := range components {
		for _, value := range use.Fields.All() {
			bulky = bulky || isBulky(value)
		}
	}
	if bulky {
		w.own(e).filledBy = w.abilities.Work.Current()
	}
}

func isBulky(value any) bool {
	const shortText = 64
	text, _ := value.(string)
	_, isTable := value.(*plain.Table)
	return isTable || len(text) > shortText
}

// keepForGood charges the running feature for memory that nothing gives back.
func (w *World) keepForGood(bytes int64) {
	if account := w.abilities.Work.Current(); account != nil {
		account.Bytes += bytes
	}
}
