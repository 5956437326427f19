package state

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save writes the state of every feature, whether or not it is active.
func (s *System) Save(w *saved.Writer) {
	for _, feature := range s.features() {
		held := s.byFeature[feature]
		w.Subject = func() string { return feature + ": state" }
		w.States = append(w.States, saved.State{
			Feature:  feature,
			Version:  held.version,
			Data:     w.Table(held.data),
			Defaults: w.Table(held.defaults),
		})
	}
}

// Load is the inverse of Save.
func (s *System) Load(r *saved.Reader) {
	for _, was := range r.States {
		data := r.Table(was.Data)
		if data == nil {
			data = &plain.Table{}
		}
		s.byFeature[was.Feature] = &state{data: data, defaults: r.Table(was.Defaults), version: was.Version}
	}
}

// A migration can refuse a swap, which no hook can. So a swap calls TryMigrations and Migrate itself.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Adopt()                    {}
func (s *System) Refresh()                  {}
func (s *System) RefreshEntity(def.Entity)  {}

// State belongs to no entity. A handle in it stays, and tells that its entity is gone.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}

// Kept leaves a feature's state to whoever runs its scripts, which hold the table.
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }

// ClearRunaways does nothing, since state sets nothing off.
func (s *System) ClearRunaways(string) {}
