package loader

import (
	"cmp"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
)

// Names holds what scripts may name, by what it is: "tag", "attribute", "feature" or a kind of definition. Each name has a
// few words on where it comes from.
type Names map[string]map[string]string

// Names returns the names that the features declare, and the built-in ones. The definitions of features that are not
// built in are there by their bare names too.
func (c *Catalog) Names() Names {
	names := Names{}
	names.addTags(runtime.BuiltIn().Tags, "built in")
	for _, component := range runtime.BuiltIn().Components {
		names.add("component", component.ID, "")
	}
	for _, id := range c.IDs() {
		names.addFeature(c.features[id])
	}
	return names
}

// add keeps the first note that is not empty.
func (names Names) add(kind, name, note string) {
	if names[kind] == nil {
		names[kind] = map[string]string{}
	}
	names[kind][name] = cmp.Or(names[kind][name], note)
}

// addTags adds tags with their parents.
func (names Names) addTags(tags []string, note string) {
	for _, name := range tags {
		names.add("tag", name, note)
		for i, c := range name {
			if c == '.' {
				names.add("tag", name[:i], "")
			}
		}
	}
}

func (names Names) addFeature(d *Declared) {
	names.add("feature", d.ID, d.Manifest().Description)
	names.addTags(d.feature.Tags, "from "+d.ID)
	for _, definition := range d.Definitions {
		names.add(definition.Kind, definition.ID, "")
		if !d.Source.BuiltIn {
			names.add(definition.Kind, strings.TrimPrefix(definition.ID, d.ID+":"), "within "+d.ID)
		}
		if definition.Kind == "attributes" {
			for _, attribute := range definition.Node.Items() {
				names.add("attribute", attribute.Label(), "from "+definition.ID)
			}
		}
	}
}
