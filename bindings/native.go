package bindings

import (
	"fmt"
	"io/fs"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Native declares a feature in Go. Lua features depend on it, and use its definitions and exports, as they
// would any other's; only patches cannot reach it.
//
// It is called for each game that activates the feature, and a few times more to check it, on any goroutine, and
// must declare the same each time. Its callbacks get their game's world from the function that it is given,
// which returns nil until then. Go cannot compare functions, so [Game.Reload] to the catalog of another [Open] counts it as changed.
//
// Saves and snapshots hold only what is in the world, such as component fields and the feature's State. A game that starts
// from a snapshot, as each trial does, calls the Native again. So those, and replays, are exact only if the callbacks depend
// on nothing else: see [runtime.World.Random].
type Native func(world func() *runtime.World) NativeFeature

// NativeFeature is what a [Native] declares.
type NativeFeature struct {
	def.Feature
	// Exports holds Go functions, which scripts call through world:feature. Their parameters and results may be
	// bool, int, float64, string, geom.Vec3, def.Entity, def.ItemHandle, def.EffectHandle, *plain.Table or any,
	// and results also slices of these. Tables cross as copies, and only a table or any may be left out or nil.
	// A last result of type error, unless nil, is raised in the script, and so is a panic.
	Exports map[string]any
	// Assets, if set, holds its images, sounds and models, all of which clients can fetch while it is active. A look names
	// one as "asset:ID/PATH", with its path in this file system. They are not watched.
	Assets fs.FS
}

// nativeAssets returns the assets of each Native, by its ID.
func nativeAssets(list []Native) map[string]fs.FS {
	assets := map[string]fs.FS{}
	for _, declare := range list {
		declared := declare(noWorld)
		assets[declared.ID] = declared.Assets
	}
	return assets
}

func noWorld() *runtime.World { return nil }

// nativesByID calls each Native once to learn its ID, and returns them in the form that the loader takes.
func nativesByID(list []Native) (map[string]loader.Native, error) {
	natives := map[string]loader.Native{}
	for i, declare := range list {
		id := declare(noWorld).ID
		if id == "" || natives[id] != nil {
			return nil, fmt.Errorf("the feature of Native[%d] has the ID %q; give it one of its own in its Manifest", i, id)
		}
		natives[id] = func(world func() *runtime.World) (*def.Feature, map[string]any) {
			declared := declare(world)
			return &declared.Feature, declared.Exports
		}
	}
	return natives, nil
}
