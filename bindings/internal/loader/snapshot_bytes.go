package loader

import (
	"cmp"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
)

// SnapshotBytes returns about how much memory some snapshots take together. It leaves out one version of each feature, which
// a game has without any snapshot.
func SnapshotBytes(snapshots []*Snapshot) int64 {
	images := make([]*clone.Image[Session], len(snapshots))
	catalogs := map[*Catalog]bool{}
	for i, s := range snapshots {
		images[i] = s.image
		for _, c := range s.catalogs {
			catalogs[c] = true
		}
	}
	return clone.Bytes(images...) + earlierVersionBytes(catalogs) + earlierAssetBytes(catalogs)
}

// earlierAssetBytes adds up the versions that some catalogs have of each asset, but for the smallest.
func earlierAssetBytes(catalogs map[*Catalog]bool) (bytes int64) {
	smallest := map[string]int64{}
	counted := map[*File]bool{}
	for c := range catalogs {
		for name, f := range c.namedAssets() {
			size := int64(f.content.Held())
			if size > 0 && !counted[f] {
				counted[f] = true
				bytes += size
				smallest[name] = min(size, cmp.Or(smallest[name], size))
			}
		}
	}
	for _, size := range smallest {
		bytes -= size
	}
	return bytes
}

// earlierVersionBytes adds up what some catalogs have of each feature, apart from its latest version.
func earlierVersionBytes(catalogs map[*Catalog]bool) (bytes int64) {
	latest := map[string]*Declared{}
	counted := map[uint64]bool{}
	for c := range catalogs {
		for id, d := range c.features {
			if counted[d.feature.Revision] {
				continue
			}
			counted[d.feature.Revision] = true
			bytes += d.estimateBytes()
			if latest[id] == nil || d.feature.Revision > latest[id].feature.Revision {
				latest[id] = d
			}
		}
	}
	for _, d := range latest {
		bytes -= d.estimateBytes()
	}
	return bytes
}

// estimateBytes returns about the most that one version of a feature keeps in memory: its files, their compiled code, and
// the Lua state and the nodes that running them has made. Those of a catalog cannot be walked, since any goroutine may use them.
func (d *Declared) estimateBytes() int64 {
	const (
		emptyState     = 64 << 10
		perSourceByte  = 60
		perInstruction = 100
	)
	bytes := emptyState + perInstruction*d.loadCost
	for _, f := range d.Source.Files {
		bytes += int64(len(f.Data))
	}
	for _, f := range d.used {
		if f != nil {
			bytes += perSourceByte * int64(len(f.Data))
		}
	}
	return bytes
}
