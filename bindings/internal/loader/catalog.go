package loader

import (
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Roots says where features are installed.
type Roots struct {
	// Dirs are folders on disk, each holding features or being one, or are zips of one.
	Dirs []string
	// Optional are those of Dirs that need not exist.
	Optional []string
	// Foremost is how many of the first Dirs replace the features of the others, and do not clash with them.
	Foremost int
	// FS holds more features, which rank as those on disk do. Native holds built-in ones that are written in Go.
	FS     []fs.FS
	Native map[string]Native
	// NativeAssets holds the files of those of them that have any, by ID.
	NativeAssets map[string]fs.FS
	// BuiltIn holds features that one on disk with the same ID replaces.
	BuiltIn fs.FS
	Limits  sandbox.Limits
	// MaxEntities is that of each world.
	MaxEntities int
}

// Catalog is the installed features at one moment. It never changes, so worlds on any goroutine may share it.
type Catalog struct {
	Roots
	// carried is set if its features came from no folder, so that there is none to read again.
	carried bool
	// sources are in the order of precedence.
	sources []*Source
	// features holds each feature as it declares itself without a world, by ID.
	features map[string]*Declared
	// idAt holds the ID of each source, by its path. Several may claim one.
	idAt map[string]string
	// strays are the faults of folders and files that are no usable feature.
	strays def.Faults
	// namedAssets returns the files that any of its features has named, by their names as assets.
	namedAssets func() map[string]*File
}

// IDs returns the IDs of the features, sorted.
func (c *Catalog) IDs() []string { return sortedKeys(c.features) }

// Feature returns a feature as it declares itself, or nil.
func (c *Catalog) Feature(id string) *Declared { return c.features[id] }

// FeatureAt returns the feature in a folder on disk, or nil.
func (c *Catalog) FeatureAt(dir string) *Declared {
	wanted, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	for _, d := range c.features {
		info, _ := os.Stat(d.Source.Path) // a folder that is gone is the same as no other
		if !d.Source.BuiltIn && os.SameFile(info, wanted) {
			return d
		}
	}
	return nil
}

// Sources returns the folders of the catalog, in the order of precedence. The caller must not change them.
func (c *Catalog) Sources() []*Source { return c.sources }

// sourceOf returns the files of a feature, or nil if it is not installed.
func (c *Catalog) sourceOf(id string) *Source {
	if d := c.features[id]; d != nil {
		return d.Source
	}
	return nil
}

// crashFaults returns the faults of the features whose files did not run to their end. One of those may be what seems
// to be missing, since nothing is known of what it would have declared.
func (c *Catalog) crashFaults() (faults def.Faults) {
	for _, d := range c.features {
		if d.crashed {
			faults = append(faults, d.Faults()...)
		}
	}
	return faults
}

// notInstalled returns the error for the ID of a feature that the catalog lacks.
func (c *Catalog) notInstalled(id string) error {
	return fmt.Errorf("the feature %q is not installed%s", id, value.DidYouMean(id, c.IDs()))
}

// Holding returns the catalog with other sources in place of its own. It keeps each declaration whose files are the same.
func (c *Catalog) Holding(sources []*Source) *Catalog {
	byPath := map[string]*Declared{}
	for _, d := range c.features {
		byPath[d.Source.Path] = d
	}
	next := &Catalog{Roots: c.Roots, carried: c.carried, sources: sources, idAt: map[string]string{}}
	next.namedAssets = sync.OnceValue(next.findNamedAssets)
	for _, s := range sources {
		next.idAt[s.Path] = s.Name
		if d := byPath[s.Path]; d != nil {
			next.idAt[s.Path] = d.ID
		}
	}

	// A manifest may give a feature another ID than its folder's name. That changes the IDs of its
	// definitions and what others can require, so the features are declared until the IDs have settled.
	const mostRounds = 4
	for round := 1; ; round++ {
		clashes := next.claimIDs()
		renamed := next.declareAll(byPath, round < mostRounds)
		for _, clash := range clashes {
			next.reportClash(clash)
		}
		if !renamed {
			return next
		}
	}
}

// clash is two sources of the same rank that claim one ID.
type clash struct{ first, second *Source }

// claimIDs gives each ID to the first source that claims it. The entries have only their sources as yet, which is enough
// for one feature to require the modules of another.
func (c *Catalog) claimIDs() (clashes []clash) {
	c.features = map[string]*Declared{}
	for _, s := range c.sources {
		id := c.idAt[s.Path]
		first := c.features[id]
		if first == nil {
			c.features[id] = &Declared{Source: s}
		} else if !s.BuiltIn && first.Source.foremost == s.foremost {
			clashes = append(clashes, clash{first: first.Source, second: s})
		}
	}
	return clashes
}

// declareAll fills in the catalog's features, and reports whether a manifest has given one another ID. The map holds
// the latest declaration of each source, which is used again if it still holds.
func (c *Catalog) declareAll(byPath map[string]*Declared, mayRename bool) (renamed bool) {
	for _, s := range c.sources {
		id := c.idAt[s.Path]
		// A source that lost its ID is declared too, since its manifest may name it otherwise.
		shadowed := c.features[id].Source != s
		if shadowed && s.BuiltIn {
			continue
		}

		d := byPath[s.Path]
		if d == nil || d.ID != id || shadowed || d.compare(c, s) != unchanged {
			d = c.declare(id, s, api.NewHost(nil))
			// It never runs again. Later catalogs keep it, and must not keep this one through it.
			d.catalog = nil
			byPath[s.Path] = d
		}
		if mayRename && d.manifest != nil && d.wantedID() != id {
			c.idAt[s.Path] = d.wantedID()
			renamed = true
		}
		if !shadowed {
			c.features[id] = d.copyFor(s, c.Limits)
		}
	}
	return renamed
}

func (c *Catalog) reportClash(between clash) {
	id := c.idAt[between.second.Path]
	f := &def.Fault{
		Origin:  def.Origin{Feature: id, File: between.second.pathOf(EntryFile), Line: 1},
		Message: fmt.Sprintf("the feature %q is also in %s", id, between.first.Path),
		Hint:    "remove or rename one of them",
	}
	Quote(f, between.second.Files[EntryFile])
	c.features[id].clash = f
}
