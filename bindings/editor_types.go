package bindings

import "github.com/lyrebird/lyrebird/bindings/internal/reference"

// EditorTypes returns files for the Lua language server, by name: what features and specs may call, and the tags,
// attributes, IDs and exports of this catalog's features.
func (c *Catalog) EditorTypes() map[string][]byte {
	return map[string][]byte{
		"lyrebird.lua": []byte(reference.Types()),
		"spec.lua":     []byte(reference.SpecTypes()),
		"project.lua":  []byte(reference.ProjectTypes(c.features)),
	}
}
