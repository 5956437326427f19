package loader

import (
	"errors"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// SpecSuffix ends the name of a spec file.
const SpecSuffix = "_spec.lua"

// Sources returns the folders of the catalog, in the order of precedence. The caller must not change them.
func (c *Catalog) Sources() []*Source { return c.sources }

// Plays returns a test of whether a game may need a file of a source: any but a spec or a .txt that no feature loads.
func (c *Catalog) Plays() func(s *Source, name string) bool {
	loaded := map[string]bool{}
	for _, d := range c.entries {
		for _, f := range d.used {
			if f != nil {
				loaded[f.Path] = true
			}
		}
	}
	return func(s *Source, name string) bool {
		isOptional := strings.HasSuffix(name, SpecSuffix) || isText(name)
		return !isOptional || loaded[s.Files[name].Path]
	}
}

// Carried returns an empty catalog, for features that come from no folder.
func Carried(limits sandbox.Limits, maxEntities int, native map[string]Native) *Catalog {
	return &Catalog{Roots: Roots{Limits: limits, MaxEntities: maxEntities, Native: native}, carried: true}
}

// Holding returns the catalog with other sources in place of its own.
func (c *Catalog) Holding(sources []*Source) *Catalog { return c.with(sources) }

// NewFile returns a file for the source to hold. Its problem, unless empty, is why it could not be read.
func (s *Source) NewFile(name string, data []byte, problem string, limits sandbox.Limits) *File {
	f := &File{Path: s.pathOf(name), Err: checkSize(int64(len(data)), limits)}
	if problem != "" {
		f.Err = errors.New(problem)
	} else if f.Err == nil {
		f.Data = data
	}
	return f
}
