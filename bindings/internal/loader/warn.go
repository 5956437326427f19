package loader

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// splitQuiet separates the quiet warnings, which must reach neither the events nor the text of a refusal.
func splitQuiet(all def.Faults) (faults, quiet def.Faults) {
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
	if s.listeners.Warn == nil || s.running.catalog.isAboutThirdParty(w) {
		return
	}
	w = new(*w) // it may be the catalog's, which other sessions share
	s.running.locate(w)
	text := w.Error()
	if s.warned[text] {
		return
	}

	const mostRemembered = 10_000
	if s.warned == nil || len(s.warned) >= mostRemembered {
		s.warned = map[string]bool{}
	}
	s.warned[text] = true
	s.listeners.Warn(s.World.Tick(), w)
}

// warnOfContent passes on the quiet warnings about the features that the world has just taken, and some more.
func (s *Session) warnOfContent(more def.Faults) {
	if s.listeners.Warn == nil {
		return
	}
	for _, w := range slices.Concat(more, s.running.doubts) {
		s.warn(w)
	}
	for _, d := range s.running.declared {
		installed := s.running.catalog.features[d.ID]
		if installed == nil {
			continue
		}
		for _, w := range installed.lintCallbacks().lostChanges {
			s.warn(w)
		}
	}
	s.warnOfAssets()
}

// warnOfAssets passes on the warnings about the files that the active features have named.
func (s *Session) warnOfAssets() {
	for _, d := range s.running.declared {
		for _, w := range d.assetWarnings(s.running.catalog) {
			s.warn(w)
		}
	}
}

// WarnOfScreens renders every open screen as for a display, and gives a quiet warning for each that has a fault.
func (s *Session) WarnOfScreens() {
	for _, player := range s.World.Players() {
		open, _ := s.World.OpenScreens(player) // it is a player
		for _, screen := range open {
			var tree def.ScreenTree
			s.World.Observe(func() { tree, _ = s.World.Screen(player, screen.ID) })
			if tree.Fault != nil {
				tree.Fault.Warning = true
				tree.Fault.Quiet = true
				s.warn(tree.Fault)
			}
		}
	}
}
