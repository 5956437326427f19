package loader

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Debug has a debugger, unless that is nil, follow the session from now on.
func (s *Session) Debug(d api.Debugger) { s.host.Debug(d) }

// Scripts returns those of the active features. There are none while the first features load.
func (s *Session) Scripts() (scripts []*api.Script) {
	if s.running != nil {
		for _, d := range s.running.declared {
			scripts = append(scripts, d.Script)
		}
	}
	return scripts
}

// TextOf returns the text of a file of the active features, by the path that messages show.
func (s *Session) TextOf(path string) (text string, found bool) {
	if s.running == nil {
		return "", false
	}
	for _, d := range s.running.declared {
		if f := d.Source.fileAt(path); f != nil {
			return string(f.Data), true
		}
	}
	return "", false
}

// DebugCrashes runs again the files that failed to load and are behind some faults, so that a debugger can stop in them. A catalog
// runs its files without one, and a game never runs those that failed there. The debugger may be nil.
func (c *Catalog) DebugCrashes(faults def.Faults, d api.Debugger) {
	if d == nil {
		return
	}
	for _, id := range c.IDs() {
		installed := c.features[id]
		isBlamed := slices.ContainsFunc(faults, func(f *def.Fault) bool { return !f.Warning && f.Feature == id })
		if installed.crashed && isBlamed {
			host := api.NewHost(nil)
			host.Debug(d)
			c.declare(id, installed.Source, host)
		}
	}
}
