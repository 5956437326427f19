package loader

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// nameAsset is data.asset. Its charge does not depend on the file, since no asset may change how a game goes.
func nameAsset(c api.Call) int {
	d := c.Declarer.(*Declared)
	sandbox.Charge(c.L, declarationCost)
	name := c.Text(1)
	if !strings.Contains(name, "..") {
		name = path.Clean(name)
	}
	key := d.parseFileName(c.L, "data.asset", name)
	if !isAsset(key.name) {
		sandbox.Raise(c.L, "data.asset: %q is not named as an image, a sound or a model; %s", c.Text(1), d.otherFormatHint(key))
	}

	// Clients and recordings learn of a feature's assets as it loads, so in play it is too late for another.
	f, isKnown := d.used[key]
	if c.Phase == api.Loading || d.Script.Spec {
		f = d.use(key)
	} else if !isKnown {
		const format = "data.asset: %q was not named while the feature loaded; call data.asset for it at the top of the file, and use that result here"
		sandbox.Raise(c.L, format, name)
	}
	if f == nil {
		sandbox.Raise(c.L, "data.asset: there is no file %q; %s", name, cmp.Or(d.suggestAsset(key), "put it in the feature's folder"))
	}
	if f.Err != nil {
		sandbox.Raise(c.L, "data.asset: %s: %v", f.Path, f.Err)
	}
	if f.content != nil {
		// Reading it now keeps a catalog as it was when it was opened. A failure is one of the asset's warnings.
		_, _ = f.content.Bytes()
	}
	return c.Return(lua.LString(d.assetName(key)))
}

// assetName returns what data.asset does for a file.
func (d *Declared) assetName(key fileKey) string {
	return asset.Name(cmp.Or(key.feature, d.Script.Namespace), key.name)
}

// otherFormatHint is for a name without the extension of an asset.
func (d *Declared) otherFormatHint(key fileKey) string {
	return cmp.Or(d.suggestAsset(key), fmt.Sprintf("save it as one of %s", strings.Join(asset.Extensions(), ", ")))
}

// suggestAsset returns the hint for an asset that is spelled nearly so, has another extension or is in another folder,
// or else "".
func (d *Declared) suggestAsset(key fileKey) string {
	known := only(sortedKeys(key.sourceIn(d.catalog, d.home).Files), isAsset)
	byStem := map[string]string{}
	for _, name := range known {
		// Of two with one stem, that with the extension which was asked for is the likelier.
		if byStem[stemOf(name)] == "" || strings.EqualFold(path.Ext(name), path.Ext(key.name)) {
			byStem[stemOf(name)] = name
		}
	}
	stem := stemOf(key.name)
	inOtherCase := only(known, func(name string) bool { return strings.EqualFold(name, key.name) })
	// Where Windows hides extensions, people type them a second time.
	withTwoExtensions := byStem[strings.ToLower(path.Base(key.name))]
	meant := cmp.Or(cmp.Or(inOtherCase...), withTwoExtensions, byStem[stem], byStem[def.Suggest(stem, sortedKeys(byStem))])
	if meant == "" {
		return ""
	}
	if key.feature != "" {
		meant = "@" + key.feature + "/" + meant
	}
	return didYouMean(meant)
}

// stemOf returns a file's name in lower case, without its folder and its extension.
func stemOf(name string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}
