package spec

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Covered holds, for each line of a file that has code, how often it ran.
type Covered struct {
	File string
	Hits map[int]int64
}

// Coverage adds up what some runs covered of the features under test, by file. Those are the features that
// the specs are in and those under the paths; and for a spec in no feature, all that are not built in.
func Coverage(c *loader.Catalog, paths []string, files []File, runs []*sandbox.Coverage) (list []Covered) {
	seen := map[string]bool{}
	for _, source := range underTest(c, paths, files) {
		for name, f := range source.Files {
			where := absolute(f.Path)
			if seen[where] || !isCode(name) {
				continue
			}
			seen[where] = true
			list = append(list, Covered{File: f.Path, Hits: hitsOf(f, c.Limits, runs)})
		}
	}
	slices.SortFunc(list, func(a, b Covered) int { return strings.Compare(a.File, b.File) })
	return list
}

// hitsOf adds up the runs of one file. One that does not compile has only the line of its error, which never ran.
func hitsOf(f *loader.File, limits sandbox.Limits, runs []*sandbox.Coverage) map[int]int64 {
	chunk, err := f.Compile(limits)
	if broken, ok := errors.AsType[*sandbox.Error](err); ok {
		return map[int]int64{max(broken.Line, 1): 0}
	}
	hits := map[int]int64{}
	where := absolute(f.Path)
	for _, run := range runs {
		run.AddTo(hits, chunk, func(file string) bool { return absolute(file) == where })
	}
	return hits
}

// underTest returns the features that [Coverage] reports on. One may be listed more than once.
func underTest(c *loader.Catalog, paths []string, files []File) (sources []*loader.Source) {
	loose := false // whether some spec is in no feature
	for _, f := range files {
		if folder := FeatureFolder(f.Path); folder == "" {
			loose = true
		} else if d := f.Catalog.FeatureAt(folder); d != nil {
			sources = append(sources, d.Source)
		}
	}
	for _, id := range c.IDs() {
		source := c.Feature(id).Source
		holds := func(path string) bool {
			name, err := relative(path, source.Path)
			return err == nil && filepath.IsLocal(name)
		}
		if !source.BuiltIn && (loose || slices.ContainsFunc(paths, holds)) {
			sources = append(sources, source)
		}
	}
	return sources
}

// isCode reports whether a file of a feature is Lua, and no spec.
func isCode(name string) bool {
	return strings.HasSuffix(name, ".lua") && !strings.HasSuffix(name, suffix)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
