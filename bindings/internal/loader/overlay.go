package loader

import (
	"fmt"
	"io/fs"
	"slices"
)

// Edits holds other contents for some files, by feature and then by name. A nil content removes the file.
type Edits = map[string]map[string][]byte

// Overlay returns the catalog with some files replaced. A feature comes and goes with its entry file.
func (c *Catalog) Overlay(edits Edits) (*Catalog, error) {
	sources := slices.Clone(c.sources)
	for _, feature := range sortedKeys(edits) {
		contents := edits[feature]
		for name := range contents {
			if !fs.ValidPath(name) || !Loadable(name) {
				return nil, fmt.Errorf(`cannot replace %q; name a file within the feature's folder, such as "tuning.lua"`, name)
			}
		}

		old := c.sourceOf(feature)
		entryFile, hasEntryFile := contents[EntryFile]
		switch {
		case hasEntryFile && entryFile == nil:
			sources = slices.DeleteFunc(sources, func(s *Source) bool { return c.idAt[s.Path] == feature })
		case old != nil:
			sources[slices.Index(sources, old)] = old.With(contents)
		case hasEntryFile:
			empty := &Source{Path: feature, Name: feature, Files: map[string]*File{}}
			sources = append(sources, empty.With(contents))
		default:
			return nil, c.notInstalled(feature)
		}
	}
	return c.Holding(sources), nil
}
