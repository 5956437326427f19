package room

import (
	"path"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// Asset returns the file at a url that clients have been given, such as "/assets/9f86….png", and reports whether there is
// one. A url stops working once its file has changed, or its feature is off. Any goroutine may call it.
//
// Serve the Data with the Type, and with "X-Content-Type-Options: nosniff". It may be cached for good.
func (r *Room) Asset(url string) (bindings.Asset, bool) {
	found, ok := (*r.served.Load())[url]
	return found, ok
}

func assetURL(a bindings.Asset) string {
	return "/assets/" + a.Hash + strings.ToLower(path.Ext(a.Name))
}

// describeAssets returns some assets as clients are told of them.
func describeAssets(assets []bindings.Asset) (described protocol.ByName[protocol.Asset]) {
	for _, a := range assets {
		where := protocol.Asset{URL: assetURL(a), Type: a.Type, Bytes: len(a.Data)}
		described = append(described, protocol.Named[protocol.Asset]{Name: a.Name, Value: where})
	}
	return described
}

// assetsOnShow returns those of the game on show. It prefers the latest content's files, which a replay lacks, as does a
// feature whose edit was refused.
func (r *Room) assetsOnShow() (assets []bindings.Asset) {
	if r.game == nil {
		return nil
	}
	for _, own := range r.game.Assets() {
		if latest, ok := r.content.Asset(own.Name); ok {
			assets = append(assets, latest)
		} else if own.Hash != "" {
			assets = append(assets, own)
		}
	}
	return assets
}

// refreshAssets follows a change of the game on show, its features or the content. It must come before clients hear of that.
func (r *Room) refreshAssets() {
	assets := r.assetsOnShow()
	r.sent.assets = describeAssets(assets)

	served := map[string]bindings.Asset{}
	for _, a := range slices.Concat(assets, r.content.icons) {
		served[assetURL(a)] = a
	}
	r.served.Store(&served)
}

// followAssets takes the assets of new content, and has the next frame bring a snapshot if those on show have changed.
func (r *Room) followAssets() {
	before := r.sent.assets
	r.refreshAssets()
	if !slices.Equal(before, r.sent.assets) {
		r.mirror.Invalidate()
	}
}

// lobbyIcons returns the assets that are the icons of listed experiences.
func lobbyIcons(catalog *bindings.Catalog) (icons []bindings.Asset) {
	for _, e := range catalog.Experiences() {
		icon, ok := catalog.Asset(e.Icon)
		isRepeat := slices.ContainsFunc(icons, func(other bindings.Asset) bool { return other.Name == e.Icon })
		if ok && !e.Unlisted && !isRepeat {
			icons = append(icons, icon)
		}
	}
	return icons
}
