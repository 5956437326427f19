package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Manifest is what a feature's file returns. It decodes to a feature without its ID and its definitions.
var Manifest = record("Manifest", func(f *def.Feature) []entry {
	exports := dataTable.with(func(t *schema.Type) { t.Functions = true })
	return []entry{
		option("name", text, "The feature's ID, if not its folder's name."),
		field("version", text, &f.Version, "A semantic version.").runtimeDefault(def.DefaultVersion),
		field("description", text, &f.Description, ""),
		field("author", text, &f.Author, ""),
		field("license", text, &f.License, `Such as "MIT".`),
		field("homepage", text, &f.Homepage, "The address of its web page."),
		field("runtime", text, &f.Runtime, `The versions of Lyrebird that it works with, such as ">=0.1". It is checked first.`),
		field("depends", dependencies, &f.Depends, `Features that must be active, with ranges of versions such as "^1.0".`),
		field("optional", dependencies, &f.Optional, "Features that come first if they are active."),
		field("conflicts", dependencies, &f.Conflicts, "Features that must not be active."),
		field("extends", list(nameOf("experience")), &f.Extends, "Experiences that it joins whenever it is installed."),
		option("third_party", list(text),
			"Folders and files of other people's code, of which `runner check` and a game give no warnings."),
		option("exports", exports, "Functions and data for `world:feature`."),
		field("actions", actions, &f.Actions, "What it does while it is active."),
	}
})

var dependencies = keyedList(nameOf("feature"), text, func(id, versions string) def.Dependency {
	return def.Dependency{Feature: id, Versions: versions}
}).with(func(t *schema.Type) { t.Listed = true })
