package loader

import (
	"fmt"
	"maps"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// assets returns the files that the feature has named, by their names as assets, as a catalog has them.
func (d *Declared) assets(c *Catalog) map[string]*File {
	named := map[string]*File{}
	for key := range d.used {
		if !isAsset(key.name) {
			continue
		}
		// What a catalog's declaration used may be an earlier version, since saving an asset runs no script again.
		f := key.sourceIn(c, d.Source).find(key.name)
		if f != nil && f.Err == nil {
			named[d.assetName(key)] = f
		}
	}
	return named
}

// Assets returns the contents of the assets that the active features have named. That of one which is known only by its
// name, as in a replay, is nil.
func (s *Session) Assets() map[string]*asset.Content {
	contents := map[string]*asset.Content{}
	for _, d := range s.running.declared {
		for name, f := range d.assets(s.running.catalog) {
			contents[name] = f.content
		}
	}
	return contents
}

// Asset returns the content of an asset that some installed feature has named, or nil.
func (c *Catalog) Asset(name string) *asset.Content {
	if f := c.namedAssets()[name]; f != nil {
		return f.content
	}
	return nil
}

// findNamedAssets does the work of [Catalog.namedAssets].
func (c *Catalog) findNamedAssets() map[string]*File {
	named := map[string]*File{}
	for _, d := range c.features {
		maps.Copy(named, d.assets(c))
	}
	return named
}

// assetWarnings returns one for each of the feature's assets that clients are unlikely to make sense of. They are no
// faults, since what a file holds must not decide whether a game runs.
func (d *Declared) assetWarnings(c *Catalog) (warnings def.Faults) {
	named := d.assets(c)
	for _, name := range sortedKeys(named) {
		f := named[name]
		if f.content == nil {
			continue
		}
		message, hint := doubtContent(f.content, asset.FormatOf(name))
		if message != "" {
			feature, _, _ := asset.Split(name)
			at := def.Origin{Feature: feature, File: f.Path}
			warnings = append(warnings, &def.Fault{Origin: at, Message: message, Hint: hint, Warning: true, Quiet: true})
		}
	}
	return warnings
}

// doubtContent says what is wrong with some content as a file of a format, or returns nothing.
func doubtContent(content *asset.Content, promised *asset.Format) (message, hint string) {
	data, err := content.Bytes()
	if err != nil {
		return err.Error(), "clients go without it until it is saved again"
	}
	found := asset.Recognize(data)
	switch found {
	case promised:
		return "", ""
	case nil:
		return fmt.Sprintf("this is no %s file, whatever its name says", promised.Name), "save or download it again, as " + promised.Name
	}
	return fmt.Sprintf("this is named as %s, but holds %s", promised.Name, found.Name), "give it the extension " + found.Extensions[0]
}
