package api

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// The signatures say which arguments name a tag, an attribute or a definition, so that `runner check` can look those up.

// namedKinds holds what a string names, by the name of its parameter. Where that says too little, the key begins with the
// function. A test fails for a string parameter that is neither here nor known to be free text.
var namedKinds = map[string]string{
	"ability":   "ability",
	"attribute": "attribute",
	"effect":    "effect",
	"event":     "tag",
	"input_tag": "tag",
	"item":      "item",
	"pawn":      "pawn",
	"pickup":    "pickup",
	"screen":    "screen",
	"structure": "structure",
	"tag":       "tag",

	"entity:component name":       "component",
	"entity:drop options":         "pickup",
	"entity:pop_camera mode":      "camera_mode",
	"entity:push_camera mode":     "camera_mode",
	"entity:send_message message": "message",
	"item:fragment name":          "fragment",
	"wait.attribute name":         "attribute",
	"world:odds table":            "loot",
	"world:roll table":            "loot",
}

// unusualParameters holds the types that the signatures do not tell.
var unusualParameters = map[string]*schema.Type{
	"entity:scale_camera type": kinds.CameraEffectName.Type,
	"entity:spawn pawn":        {Shape: schema.Union, Choices: []*schema.Type{kinds.NameOf("pawn"), kinds.SpawnOptions.Type}},
	"entity:show_to who":       kinds.Audience,
	"wait.any waits":           kinds.Alternatives,
}

// ArgumentTypes returns a union for each argument of a function, with any self. Its choices are the names and the tables of
// options that the argument may be.
func (m *Member) ArgumentTypes() []*schema.Type {
	var types []*schema.Type
	if strings.Contains(m.label, ":") {
		types = append(types, &schema.Type{Shape: schema.Union})
	}
	for _, param := range m.params {
		types = append(types, &schema.Type{Shape: schema.Union, Choices: m.choicesOf(param)})
	}
	return types
}

// choicesOf reads a parameter such as "options?: ThrowOptions|string".
func (m *Member) choicesOf(param string) (choices []*schema.Type) {
	name, written, _ := strings.Cut(param, ": ")
	name = strings.TrimSuffix(name, "?")
	if t := unusualParameters[m.label+" "+name]; t != nil {
		return []*schema.Type{t}
	}

	titles := strings.Split(written, "|")
	for _, key := range []string{name, m.label + " " + name} {
		if namedKinds[key] != "" && slices.Contains(titles, "string") {
			choices = append(choices, kinds.NameOf(namedKinds[key]))
		}
	}
	for _, t := range append(slices.Clip(kinds.Options), kinds.AllOf.Type, kinds.Box.Type) {
		if slices.Contains(titles, t.Title) {
			choices = append(choices, t)
		}
	}
	return choices
}

// TakesAnyName reports whether a function answers for a name that nothing declares, and so can test for one.
func (m *Member) TakesAnyName() bool {
	return m.label == "entity:has_attribute" || m.label == "item:fragment"
}

// AsksForFeature reports whether a function tests for a feature, which need not be installed.
func (m *Member) AsksForFeature() bool {
	return m.label == "world:feature" || m.label == "world:activate_feature"
}

// HandleMethods returns the methods of a name that entities, contexts and handles have. It leaves out the world's.
func HandleMethods(name string) (methods []*Member) {
	for _, o := range Objects() {
		m := o.byName[name]
		if o.Colon && o != worldObject && m != nil && m.IsFunction() {
			methods = append(methods, m)
		}
	}
	return methods
}
