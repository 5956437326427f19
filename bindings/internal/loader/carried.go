package loader

import (
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Carried returns an empty catalog for features that come from no folder, such as those that a recording carries.
// [Catalog.Holding] fills it.
func Carried(limits sandbox.Limits, maxEntities int, native map[string]Native) *Catalog {
	return &Catalog{Roots: Roots{Limits: limits, MaxEntities: maxEntities, Native: native}, carried: true}
}

// Plays returns a test of whether a game may need a file of a source, which a recording must then carry. That is any
// file but a spec, a .txt, a JSON file or an asset that no feature loads. Of an asset, it carries only the name.
func (c *Catalog) Plays() func(s *Source, name string) bool {
	loaded := map[string]bool{}
	for _, d := range c.features {
		for _, f := range d.used {
			if f != nil {
				loaded[f.Path] = true
			}
		}
	}
	return func(s *Source, name string) bool {
		isOptional := strings.HasSuffix(name, SpecSuffix) || isIncidental(name)
		return !isOptional || loaded[s.Files[name].Path]
	}
}
