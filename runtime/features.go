package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Swap changes the set of active features, as one transaction. Features that are new are activated,
// those left out are deactivated, and those that are other values than before are reloaded.
//
// If the faults are more than warnings, the world is untouched. Errors of callbacks during the change
// are ordinary faults, and undo nothing. Swap panics if a callback calls it: see [World.Defer].
func (w *World) Swap(features []*def.Feature) def.Faults { return w.swap(features, false) }

// Reload is Swap for features whose files have changed. What is missing from them may be so by mistake, so the
// values of attributes and components that an entity loses lie dormant until they return, as after [World.Load].
func (w *World) Reload(features []*def.Feature) def.Faults { return w.swap(features, true) }

func (w *World) swap(features []*def.Feature, isReload bool) def.Faults {
	if w.broken {
		return def.Faults{{Message: errBroken.Error()}}
	}
	if w.Busy() {
		panic("runtime: Swap called from a callback")
	}
	w.Start()
	return w.lifecycle.SwapFeatures(features, isReload)
}

// Experience returns the experience with all that it inherits, or the zero value if there is none.
func (w *World) Experience() def.Experience { return *w.kernel.Experience }

// Features returns the IDs of the active features, in the order of activation.
func (w *World) Features() []string {
	ids := make([]string, len(w.kernel.Features))
	for i, f := range w.kernel.Features {
		ids[i] = f.ID
	}
	return ids
}

// FeatureDefinitions returns the active features, in the order of activation. The caller must not change them.
func (w *World) FeatureDefinitions() []*def.Feature { return w.kernel.Features }

// BuiltIn returns the tags and definitions that every world has, beside those of its features. The caller must not change them.
func BuiltIn() *def.Feature { return link.BuiltInFeature() }

// State returns the data that a feature keeps across reloads and saves, or nil if it never declared any. The table is
// the same one for the life of the world.
func (w *World) State(feature string) *plain.Table { return w.states.Of(feature) }
