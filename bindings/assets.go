package bindings

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
)

// Asset is an image, a sound or a model that a feature has named with data.asset, or has in [NativeFeature.Assets].
type Asset struct {
	// Name is what looks and icons hold: "asset:FEATURE/PATH".
	Name string
	// Type is the content type, which follows from the extension alone.
	Type string
	// Data is the file, which the caller must not change, and Hash is its SHA-256 in hexadecimal. Both are empty in a replay
	// that lacks the file, since recordings only name assets: ask [Catalog.Asset] for today's.
	Data []byte
	Hash string
}

// Assets returns those of the active features, sorted by name. They change only with a Reload or a Feature event.
func (g *Game) Assets() []Asset {
	contents := g.session.Assets()
	var assets []Asset
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		assets = append(assets, newAsset(name, contents[name]))
	}
	return assets
}

// Asset returns an asset that any installed feature has named, and reports whether there is such a file.
func (c *Catalog) Asset(name string) (Asset, bool) {
	content := c.features.Asset(name)
	if content == nil {
		return Asset{}, false
	}
	found := newAsset(name, content)
	return found, found.Hash != ""
}

// newAsset describes an asset, whose content may be nil.
func newAsset(name string, content *asset.Content) Asset {
	described := Asset{Name: name, Type: asset.FormatOf(name).ContentType}
	if content == nil {
		return described
	}
	data, err := content.Bytes()
	if err == nil { // the feature has a warning otherwise
		described.Data = data
		described.Hash = content.Hash()
	}
	return described
}
