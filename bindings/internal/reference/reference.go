// Package reference writes the editor's type files and the manual's reference page, from the same
// descriptions that validate scripts.
//
// What has no such description is listed here: the tables that functions return, the standard libraries that scripts have
// a part of, and the library of specs.
package reference

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// class describes a Lua table for which there is no type in the schema.
type class struct {
	name, doc string
	members   []member
	// call is the signature with which the table itself can be called, or empty.
	call string
}

// member is a field of a class, or a global. A question mark after its name means that it may be nil.
type member struct{ name, luaType, doc string }

func field(name, luaType, doc string) member { return member{name: name, luaType: luaType, doc: doc} }

// fieldsOfType returns a member without a description for each name.
func fieldsOfType(luaType string, names ...string) (members []member) {
	for _, name := range names {
		members = append(members, field(name, luaType, ""))
	}
	return members
}

// objects returns all the objects of the API: those for loading, and then those for play.
func objects() []*api.Object { return append(loader.Objects(), api.Objects()...) }

// isGlobal reports whether scripts reach an object by its name.
func isGlobal(o *api.Object) bool {
	return slices.Contains([]string{"world", "wait", "log"}, o.Name) || slices.Contains(loader.Objects(), o)
}

// titledTypes returns the records and the titled unions of the schema, each once, in the order they are met.
func titledTypes() []*schema.Type {
	var found typeList
	found.visit(kinds.Manifest.Type)
	for _, kind := range kinds.BuiltIn {
		found.visit(kind.Type)
	}
	for _, action := range kinds.Actions {
		// The leading fields are arguments of their own, so the action's table has only the rest.
		options := *action.Type
		options.Fields = options.Fields[len(action.Leading):]
		if len(options.Fields) > 0 || options.Shape != schema.Record {
			found.visit(&options)
		}
		for _, name := range action.Leading {
			found.visit(action.Type.Field(name).Type)
		}
	}
	for _, t := range kinds.Options {
		found.visit(t)
	}
	return found
}

type typeList []*schema.Type

// visit adds a type, which may be nil, and those within it.
func (list *typeList) visit(t *schema.Type) {
	if t == nil {
		return
	}
	if t.Shape == schema.Record || t.Shape == schema.Union && t.Title != "" {
		if slices.ContainsFunc(*list, func(other *schema.Type) bool { return other.Title == t.Title }) {
			return
		}
		*list = append(*list, t)
	}

	list.visit(t.Item)
	list.visit(t.Open)
	for _, key := range slices.Sorted(maps.Keys(t.Special)) {
		list.visit(t.Special[key])
	}
	for _, choice := range t.Choices {
		list.visit(choice)
	}
	for _, f := range t.Fields {
		list.visit(f.Type)
	}
}

// memberOf describes a field of a record, with its default.
func memberOf(record *schema.Type, f schema.Field) member {
	if f.Required && record.Inherits {
		f.Required = false
		f.Doc += " Needed, unless it is inherited."
	}
	m := field(f.Name, f.Type.LuaType(), f.Doc)
	if !f.Required {
		m.name += "?"
	}
	if f.Default != nil {
		m.doc = strings.TrimSpace(fmt.Sprintf("%s Default: `%v`.", f.Doc, &schema.Node{Value: f.Default}))
	}
	return m
}
