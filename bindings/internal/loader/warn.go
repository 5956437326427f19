package loader

import "github.com/lyrebird/lyrebird/runtime/def"

// quietApart separates the quiet warnings, which must reach neither the events nor the text of a refusal.
func quietApart(all def.Faults) (faults, quiet def.Faults) {
	for _, f := range all {
		if f.Quiet {
			quiet = append(quiet, f)
		} else {
			faults = append(faults, f)
		}
	}
	return faults, quiet
}

// warn passes on a quiet warning, unless this session has done so before.
func (s *Session) warn(w *def.Fault) {
	if s.hear == nil || s.running.catalog.isAboutThirdParty(w) {
		return
	}
	w = new(*w) // it may be the catalog's, which other sessions share
	s.running.locate(w)
	text := w.Error()
	if s.told[text] {
		return
	}
	const mostRemembered = 10_000
	if s.told == nil || len(s.told) >= mostRemembered {
		s.told = map[string]bool{}
	}
	s.told[text] = true
	s.hear(s.World.Tick(), w)
}

// warnOfContent passes on the quiet warnings about the features that the world has just taken, and some more.
func (s *Session) warnOfContent(more def.Faults) {
	if s.hear == nil {
		return
	}
	for _, w := range more {
		s.warn(w)
	}
	for _, w := range s.running.rivalries {
		s.warn(w)
	}
	for _, d := range s.running.declared {
		if entry := s.running.catalog.entries[d.ID]; entry != nil {
			for _, w := range entry.foresee().lostChanges {
				s.warn(w)
			}
		}
	}
}
