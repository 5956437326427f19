package bindings

import (
	"io/fs"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Config says where features are.
type Config struct {
	// Dirs are folders on disk that hold features, a folder each.
	Dirs []string
	// OptionalDirs are more of them, which need not exist yet.
	OptionalDirs []string
	// FS holds more features, a folder each, as Dirs do. They are read again on every reload, but not watched.
	FS []fs.FS
	// BuiltIn holds features that any other with the same ID replaces. It is features.FS for the shipped ones.
	BuiltIn fs.FS
	// Native declares built-in features in Go.
	Native []Native
	Limits Limits
	// MaxEntities limits the live entities of a world. Zero means 250,000, and a negative value no limit.
	MaxEntities int
}

// Catalog is the installed features, as they were when it was opened. Any number of goroutines may start
// games from one.
type Catalog struct {
	features *loader.Catalog
	// readTime is how long the files took to read. It counts toward the time that a reload reports.
	readTime time.Duration
}

// Open reads the features. A broken feature stops only what needs it, and is no error here.
//
// It fails if a folder cannot be read, if the program is built with a gopher-lua that differs from the one that Lyrebird
// needs, or if one of gopher-lua's variables that change what scripts compute is set, such as lua.MaxArrayIndex. Starting
// or reloading a game compares those variables again.
func Open(config Config) (*Catalog, error) {
	if err := sandbox.Verify(); err != nil {
		return nil, err
	}
	native, err := nativesByID(config.Native)
	if err != nil {
		return nil, err
	}

	features, err := loader.Open(loader.Roots{
		Dirs:         slices.Concat(config.Dirs, config.OptionalDirs),
		Optional:     config.OptionalDirs,
		FS:           config.FS,
		Native:       native,
		NativeAssets: nativeAssets(config.Native),
		BuiltIn:      config.BuiltIn,
		Limits:       sandbox.Limits(config.Limits),
		MaxEntities:  config.MaxEntities,
	})
	if err != nil {
		return nil, err
	}
	return &Catalog{features: features}, nil
}

// openWith reads the features again, with some more folders whose features replace any others of the same ID.
func (c *Catalog) openWith(dirs ...string) (*loader.Catalog, error) {
	roots := c.features.Roots
	roots.Dirs = slices.Concat(dirs, roots.Dirs)
	roots.Foremost = len(dirs)
	return loader.Open(roots)
}

// Check declares and links everything, and returns every fault and warning, sorted by place.
func (c *Catalog) Check() def.Faults {
	if faults := verifyLua(); faults != nil {
		return faults
	}
	return c.features.Check()
}

// Feature describes an installed feature.
type Feature struct {
	def.Manifest
	Path    string
	BuiltIn bool
	// Broken is set if Check finds a fault in it.
	Broken      bool
	Definitions []Definition
}

// Definition names a definition.
type Definition struct{ Kind, ID string }

// Features describes the features, sorted by ID.
func (c *Catalog) Features() []Feature {
	broken := map[string]bool{}
	for _, fault := range c.Check() {
		if !fault.Warning {
			broken[fault.Feature] = true
		}
	}

	var features []Feature
	for _, id := range c.features.IDs() {
		declared := c.features.Feature(id)
		feature := Feature{
			Manifest: declared.Manifest(),
			Path:     declared.Source.Path,
			BuiltIn:  declared.Source.BuiltIn,
			Broken:   broken[id],
		}
		for _, d := range declared.Definitions {
			feature.Definitions = append(feature.Definitions, Definition{Kind: d.Kind, ID: d.ID})
		}
		features = append(features, feature)
	}
	return features
}

// Experiences returns the experiences, each with what it inherits. The default one is first.
func (c *Catalog) Experiences() []def.Experience { return c.features.Experiences() }
