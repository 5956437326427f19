// Package bindings runs features that are written in Lua.
//
//   - [Open] reads the installed features into a [Catalog].
//   - [Catalog.Start] gives a [Game]: a runtime.World with an experience's features active.
//   - A [Native] adds components, and functions that Lua can call.
//   - [Game.Watch] reloads them as their files change.
//   - [GameConfig.Record] records a game, and [ReadRecording] and [Recording.Replay] play it again.
//   - [Game.Save], [WriteSaveFile] and [ReadSaveFile] keep a game, and [GameConfig.Save] goes on from there.
//   - [Catalog.Check], [Catalog.Show] and [Catalog.Test] are the tools of the command line.
//   - [RunLua] runs a plain Lua file in the same sandbox.
package bindings

import (
	"io/fs"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Limits bound what scripts may use. Zero means the default, and a negative value no limit. They guard
// against accidents: hostile mods need a process of their own.
type Limits struct {
	// CallInstructions is for a callback, or a task between two waits: 2 million. LoadInstructions is to
	// load a feature or run a test: 50 million.
	CallInstructions, LoadInstructions int64
	// CallTime is wall-clock time for one call: 5 s.
	CallTime time.Duration
	// StringBytes is for one string: 16 MB. MemoryBytes is for what one feature keeps alive: 256 MB.
	// SourceBytes is for one file: 4 MB.
	StringBytes, MemoryBytes, SourceBytes int64
	// TickInstructions is for all that one feature sets off in a tick. Its default is 50 million, or 25 times
	// CallInstructions if that is more.
	TickInstructions int64
}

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
	reading  time.Duration // how long it took to read, which counts toward a reload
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
		Dirs: slices.Concat(config.Dirs, config.OptionalDirs), Optional: config.OptionalDirs, FS: config.FS, Native: native,
		BuiltIn: config.BuiltIn, Limits: sandbox.Limits(config.Limits), MaxEntities: config.MaxEntities,
	})
	if err != nil {
		return nil, err
	}
	return &Catalog{features: features}, nil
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

// Features describes the features, by ID.
func (c *Catalog) Features() []Feature {
	var features []Feature
	broken := map[string]bool{}
	for _, f := range c.Check() {
		broken[f.Feature] = broken[f.Feature] || !f.Warning
	}
	for _, id := range c.features.IDs() {
		d := c.features.Feature(id)
		f := Feature{Manifest: d.Manifest(), Path: d.Source.Path, BuiltIn: d.Source.BuiltIn, Broken: broken[id]}
		for _, definition := range d.Definitions {
			f.Definitions = append(f.Definitions, Definition{definition.Kind, definition.ID})
		}
		features = append(features, f)
	}
	return features
}

// Experiences returns the experiences, each with what it inherits. The default one is first.
func (c *Catalog) Experiences() []def.Experience { return c.features.Experiences() }
