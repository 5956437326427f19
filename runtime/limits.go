package runtime

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// BeginScript tells the world that a callback of a feature begins, for [Config.MaxWork] and [World.Kept].
// EndScript must follow.
func (w *World) BeginScript(feature string) {
	if w.observing || w.isUnbilled {
		feature = "" // a game goes on the same whether or not anyone watches
	}
	w.kernel.BeginScript(feature)
}

// EndScript tells the world that the innermost callback has ended, and how many instructions of its own it ran.
func (w *World) EndScript(instructions int64) {
	w.instructions += instructions
	w.kernel.EndScript(instructions)
}

// limitWork sets the limit of [Config.MaxWork], and says what becomes of a feature that passes it.
func (w *World) limitWork(limit int64, overworked func(feature string)) {
	w.kernel.Work.Limit = limit
	w.kernel.Work.Overrun = w.switchOff
	w.overworked = overworked
}

// switchOff tells of a feature that has passed the limit.
func (w *World) switchOff(feature string) {
	// The feature is in the middle of its work, so what it has under way is cleared at the end of the tick.
	w.runaways = append(w.runaways, feature)
	w.deferred = append(w.deferred, w.clearNextRunaway)

	if w.overworked != nil {
		w.kernel.Tell(func() { w.overworked(feature) })
		return
	}
	w.Report(&def.Fault{
		Origin:  def.Origin{Feature: feature},
		Message: fmt.Sprintf("it set off more than %d instructions of work in one tick", w.kernel.Work.Limit),
		Hint:    "its timers and periodic effects are stopped until it reloads",
	})
}

func (w *World) clearNextRunaway() {
	feature := w.runaways[0]
	w.runaways = w.runaways[1:]
	w.lifecycle.ClearRunaways(feature)
}

// Kept estimates the bytes that a feature's callbacks have made the world keep: timers, grants, effects, items and
// names. It leaves out tables of plain data, and shows each to visit, perhaps more than once. Entities themselves
// have a limit of their own, and count only for what a spawn adds to them. It reads the whole world.
func (w *World) Kept(feature string, visit func(*plain.Table)) (bytes int64) {
	account := w.kernel.Work.Account(feature)
	if account == nil {
		return 0
	}
	return w.lifecycle.Kept(account, visit)
}
