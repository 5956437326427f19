package camera

import (
	"maps"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save writes each entity's cursor, its scales, and the modes that were pushed on its camera, oldest first. Those of tasks
// end with them, and blends and effects are too short to keep.
func (s *System) Save(w *saved.Writer) {
	s.saveCursors(w)
	for e, record := range w.EachEntity() {
		if s.scales.Has(e) {
			record.CameraScales = maps.Clone(s.scales.Get(e))
		}
		c := s.Of(e)
		if c == nil {
			continue
		}
		for _, r := range c.requests {
			if r.task == 0 {
				record.Cameras = append(record.Cameras, saved.Camera{Mode: r.mode.ID, By: r.feature})
			}
		}
	}
}

// Load is the inverse of Save. The modes that are still defined have long since blended in.
func (s *System) Load(r *saved.Reader) {
	s.loadCursors(r)
	for e, was := range r.EachEntity() {
		if len(was.CameraScales) > 0 {
			s.scales.Put(e, maps.Clone(was.CameraScales))
		}
		for _, pushed := range was.Cameras {
			if mode := s.modes.Slot(pushed.Mode); mode.Current != nil {
				s.Own(e).Push(mode, 0, pushed.By, -clock.Longest)
			}
		}
	}
}

// Disown withdraws the modes that a feature pushed.
func (s *System) Disown(e def.Entity, feature string) {
	if c := s.Of(e); c != nil {
		c.Disown(feature, s.Clock.Now)
	}
}

// Adopt drops the modes whose definitions are gone, before any script can ask for a view.
func (s *System) Adopt() {
	for c := range s.cameras.Values() {
		c.DropUndefined(s.Clock.Now)
	}
}

// A view is worked out from the current definitions whenever it is read, so there is nothing else to move.

func (s *System) Retire(def.Entity)        {}
func (s *System) Refresh()                 {}
func (s *System) RefreshEntity(def.Entity) {}

// A camera goes with its entity, and nothing depends on it.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}

// Kept counts nothing. A camera holds each mode once, and a limited number of effects.
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }

// ClearRunaways does nothing, since a camera runs only when it is read.
func (s *System) ClearRunaways(string) {}
