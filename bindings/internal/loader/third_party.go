package loader

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// isWithin reports whether a file of a feature is, or lies under, a path that its manifest gives.
func isWithin(name, given string) bool {
	given = path.Clean(strings.ReplaceAll(given, `\`, "/"))
	return name == given || strings.HasPrefix(name, given+"/")
}

// isAboutThirdParty reports whether a warning is for a file that its feature has marked as other people's.
func (c *Catalog) isAboutThirdParty(w *def.Fault) bool {
	for _, d := range c.features {
		for _, given := range d.thirdParty() {
			for name, f := range d.Source.Files {
				if f.Path == w.File && isWithin(name, given) {
					return true
				}
			}
		}
	}
	return false
}

var marksThirdParty = regexp.MustCompile(`\bthird_party\s*=`)

// thirdParty returns the paths that the manifest marks. A feature that fails to load has no manifest. If it was
// to mark some, all its modules are taken for those, so that their warnings do not bury the error.
func (d *Declared) thirdParty() []string {
	entry := d.Source.Files[EntryFile]
	if d.crashed && entry != nil && marksThirdParty.Match(entry.Data) {
		return slices.DeleteFunc(slices.Collect(maps.Keys(d.Source.Files)), func(name string) bool { return name == EntryFile })
	}
	return d.manifest.Get("third_party").Texts()
}

// unknownThirdParty warns of the paths in the manifest's third_party that hold no file.
func (d *Declared) unknownThirdParty(c *Catalog) (faults def.Faults) {
	const hint = `name a folder or a file within the feature, such as "lib" or "lib/bump.lua"`
	names := sortedKeys(d.Source.Files)
	for _, n := range d.manifest.Get("third_party").Items() {
		given := schema.As[string](n)
		if !slices.ContainsFunc(names, func(name string) bool { return isWithin(name, given) }) {
			message := fmt.Sprintf("the feature has no script in %q, so this is ignored", given)
			faults = append(faults, d.manifestWarning(c, "third_party", n, message, hint))
		}
	}
	return faults
}
