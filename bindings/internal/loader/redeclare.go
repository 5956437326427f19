package loader

import "github.com/lyrebird/lyrebird/runtime/def"

// Redeclare reloads some active features as if their code had changed, and emits no reload event.
func (s *Session) Redeclare(features []string) def.Faults {
	s.stale = features
	defer func() { s.stale = nil }()
	ids, missing := s.selection.choose(s.running.catalog)
	return s.swap(s.running.catalog, s.selection, ids, missing, s.World.Reload)
}
