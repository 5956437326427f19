package component

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from those in save.go.

// Components come and go with the gifts of an entity's plan, so it is the entity that moves them in a swap.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Adopt()                    {}
func (s *System) Refresh()                  {}
func (s *System) RefreshEntity(def.Entity)  {}

// An entity stops its components while it still exists, and the dormant ones go with it.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}

// Kept counts nothing. A component's fields count for whoever made its entity, which the entity knows.
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }

// ClearRunaways does nothing, since the scripts of a feature that is switched off do not run.
func (s *System) ClearRunaways(string) {}
