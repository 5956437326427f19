package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var fragmentKind = newKind("fragment", "A type of item fragment of your own.",
	fragment, func(f *def.Feature) *[]*def.Fragment { return &f.Fragments }).noFieldType()

var fragment = record("Fragment", func(f *def.Fragment) []entry {
	onCreate := callback("fun(self: table, item: lyrebird.Item)", Script.OnCreate)
	return []entry{
		field("fields", dataTable, &f.Fields, "The defaults, which an item overrides and each instance copies."),
		field("on_create", onCreate, &f.OnCreate, "Sets up a new instance."),
	}
})
