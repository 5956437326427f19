// Package reference writes the editor's type file and the manual's reference page, from the same
// descriptions that validate scripts.
package reference

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// result describes a table that a function returns.
type result struct {
	name, doc string
	fields    [][3]string // name, type, description
}

var results = []result{
	{"Hit", "Where a ray met something.", [][3]string{
		{"entity?", "Entity", "Nil for the map."}, {"position", "vec3", ""}, {"normal", "vec3", ""}, {"distance", "number", ""},
	}},
	{"Target", "What an entity aims at.", [][3]string{
		{"position", "vec3", ""}, {"normal", "vec3", ""},
		{"entities", "Entity[]", "Nearest first. Only the shape `self` includes the owner."}, {"entity?", "Entity", "The first of them."},
	}},
	{"View", "What a camera sees.", [][3]string{
		{"position", "vec3", ""}, {"yaw", "number", ""}, {"pitch", "number", ""}, {"roll", "number", ""}, {"fov", "number", ""},
	}},
	{"Odds", "An item's odds in one roll. With smooth and pity entries they are long-run figures.", [][3]string{
		{"chance", "number", "Of at least one."}, {"mean", "number", "The average count."},
		{"estimate?", "true", "Set where exact work would explode, and the figures come from samples."},
		{"error?", "number", "Then the true chance is this close, 19 times in 20."},
	}},
	{"Preview", "Where a builder's aim puts a piece.", [][3]string{
		{"structure", "string", ""}, {"position", "vec3", ""}, {"yaw", "number", ""}, {"size", "vec3", ""},
		{"host?", "Entity", "The piece that it snaps to."}, {"socket?", "string", ""}, {"valid", "boolean", ""}, {"reason?", "string", "Why it is not valid."},
	}},
	{"SocketState", "A socket of a piece.", [][3]string{
		{"name", "string", ""}, {"type", "string", ""}, {"position", "vec3", "In the world."}, {"yaw", "number", ""}, {"occupant?", "Entity", ""},
	}},
	{"Refusal", "One reason why an ability cannot start.", [][3]string{
		{"reason", "string", "As `activate` gives it."}, {"message", "string", "The reason in a sentence."},
		{"tag?", "string", "The tag that stopped it."}, {"attribute?", "string", "The attribute that cannot pay."},
		{"by?", "string", "The effect or ability that granted the tag or stands in the way."},
		{"source?", "Entity", "The entity behind that."}, {"at?", "string", "Its file and line."},
	}},
	{"Explanation", "How an attribute came by its value.", [][3]string{
		{"attribute", "string", ""}, {"base", "number", ""}, {"current", "number", ""}, {"min?", "number", ""}, {"max?", "number", ""},
		{"modifiers", "Contribution[]", "By channel, then oldest first."}, {"text", "string", "All of it, to read."},
	}},
	{"Contribution", "One modifier of an explanation.", [][3]string{
		{"effect", "string", ""}, {"source", "Entity", ""}, {"operation", "string", ""}, {"value", "number", "Of one stack."},
		{"stacks", "integer", ""}, {"channel", "integer", ""},
		{"ignored?", "string", "`inhibited`, `weaker` or `overridden`, when it does not count."},
		{"file?", "string", "Where the modifier is written."}, {"line", "integer", ""}, {"applied_at?", "string", "Where its effect was applied."},
	}},
}

func objects() []*api.Object { return append(loader.Objects(), api.Objects()...) }

// isGlobal reports whether scripts reach an object by its name.
func isGlobal(o *api.Object) bool {
	return slices.Contains([]string{"world", "wait", "log"}, o.Name) || slices.Contains(loader.Objects(), o)
}

// named returns the records and the titled unions of the schema, each once, in the order they are met.
func named() []*schema.Type {
	var found []*schema.Type
	var visit func(t *schema.Type)
	visit = func(t *schema.Type) {
		if t == nil {
			return
		}
		if t.Kind == schema.Record || t.Kind == schema.Union && t.Title != "" {
			if slices.ContainsFunc(found, func(other *schema.Type) bool { return other.Title == t.Title }) {
				return
			}
			found = append(found, t)
		}
		visit(t.Item)
		visit(t.Open)
		for _, key := range slices.Sorted(maps.Keys(t.Special)) {
			visit(t.Special[key])
		}
		for _, choice := range t.Choices {
			visit(choice)
		}
		for _, f := range t.Fields {
			visit(f.Type)
		}
	}
	visit(schema.Manifest)
	for _, d := range schema.Declarations {
		visit(d.Type)
	}
	for _, a := range schema.Actions {
		options := *a.Type
		if options.Fields = options.Fields[len(a.Leading):]; len(options.Fields) > 0 || options.Kind != schema.Record {
			visit(&options)
		}
	}
	for _, t := range schema.Options {
		visit(t)
	}
	return found
}

// markedName returns a field's name, with a question mark if it may be left out.
func markedName(f schema.Field) string {
	if f.Required {
		return f.Name
	}
	return f.Name + "?"
}

// describe returns a field's description with its default.
func describe(f schema.Field) string {
	if f.Default == nil {
		return f.Doc
	}
	return strings.TrimSpace(fmt.Sprintf("%s Default: `%v`.", f.Doc, &schema.Node{Value: f.Default}))
}

// choices returns what a titled union may be.
func choices(t *schema.Type) string {
	untitled := *t
	untitled.Title = ""
	return untitled.LuaType()
}
