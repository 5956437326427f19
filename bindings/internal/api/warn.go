package api

import "github.com/lyrebird/lyrebird/runtime/def"

// Warn gives a quiet warning about the script's feature.
func (s *Script) Warn(w *def.Fault) {
	w.Feature = s.Feature
	w.Warning = true
	w.Quiet = true
	s.warnings = append(s.warnings, w)
	if s.Phase != Loading {
		s.FlushWarnings()
	}
}

// Warnings returns those that the script has yet to hand to its host. The caller must not change them.
func (s *Script) Warnings() def.Faults { return s.warnings }

// FlushWarnings hands the host the warnings so far. They wait while a file loads, since its world may refuse it.
func (s *Script) FlushWarnings() {
	if s.Host.Warn == nil {
		return
	}
	for _, w := range s.warnings {
		s.Host.Warn(w)
	}
	s.warnings = nil
}
