package loader

import (
	"cmp"
	"io/fs"
	"path/filepath"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Native declares a feature in Go for one world, and returns it with the functions that it exports.
type Native func(world func() *runtime.World) (*def.Feature, map[string]any)

// nativeFile stands for a native feature wherever features are files, as in a recording. It never changes.
const nativeFile = "-- This feature is written in Go, and is a part of the program that runs it.\n"

// nativeSource returns the files of a native feature, whose assets may be nil.
func nativeSource(id string, assets fs.FS) *Source {
	s := &Source{Path: filepath.Join("(native)", id), Name: id, BuiltIn: true}
	s.Files = map[string]*File{EntryFile: {Path: s.pathOf(EntryFile), Data: []byte(nativeFile)}}
	if assets != nil {
		var names []string
		walk(assets, func(name string) { names = append(names, name) })
		s.listAssets(assets, only(names, isAsset), assetsIn(assets))
	}
	return s
}

func (s *Source) isNative() bool { return string(s.Files[EntryFile].Data) == nativeFile }

// runNative takes the place of [Declared.Run].
func (d *Declared) runNative() {
	at := sandbox.Position{File: d.use(fileKey{name: EntryFile}).Path, Line: 1}
	declare := d.catalog.Native[d.ID]
	if declare == nil {
		d.feature = &def.Feature{Manifest: def.Manifest{ID: d.ID}}
		d.crashed = true
		d.report(&def.Fault{
			Origin:  d.origin(at, "feature", d.ID),
			Message: "it is written in Go, and this program does not have it",
			Hint:    "use the program that does, and give it to ReplayConfig.Native",
		})
		return
	}

	feature, functions := d.natives().declare(d.ID, declare)
	if fault := d.runtimeFault(feature.Runtime, at); fault != nil {
		d.refuse(fault)
		d.feature = &def.Feature{Manifest: def.Manifest{ID: d.ID, Version: feature.Version, Extends: feature.Extends}}
		return
	}
	feature.Revision = revisions.Add(1)
	d.feature = feature
	d.native = true
	d.nameAllAssets()

	// The loader asks the manifest's node for exports and dependencies, so a native feature needs one too.
	manifest := value.NewTable(0, 2)
	manifest.RawSetString("exports", d.nativeExports(functions, at))
	if len(feature.Depends) > 0 {
		depends := value.NewTable(0, len(feature.Depends))
		for _, dependency := range feature.Depends {
			depends.RawSetString(dependency.Feature, lua.LString(cmp.Or(dependency.Versions, "*")))
		}
		manifest.RawSetString("depends", depends)
	}
	d.manifest = d.read(nil, kinds.Manifest.Type, manifest, at, "feature", d.ID)
}

// nameAllAssets does for a native feature what data.asset does for a script.
func (d *Declared) nameAllAssets() {
	for _, name := range only(sortedKeys(d.Source.Files), isAsset) {
		f := d.use(fileKey{name: name})
		if f.Err != nil {
			d.report(&def.Fault{Origin: def.Origin{Feature: d.ID, File: f.Path}, Message: f.Err.Error()})
		}
	}
}

// natives returns those of the declaration's session. A catalog's declarations have none, and never get a world.
func (d *Declared) natives() *natives {
	if s, ok := d.Script.Host.Features.(*Session); ok {
		return &s.natives
	}
	return &natives{}
}

// nativeExports returns a table of the Lua forms of some Go functions, and reports those that have none.
func (d *Declared) nativeExports(functions map[string]any, at sandbox.Position) *lua.LTable {
	exports := value.NewTable(0, len(functions))
	for _, name := range sortedKeys(functions) {
		f, err := api.Native(d.ID+"."+name, functions[name])
		if err != nil {
			d.report(&def.Fault{Origin: d.origin(at, "feature", d.ID), Message: err.Error()})
			continue
		}
		exports.RawSetString(name, f)
	}
	return exports
}
