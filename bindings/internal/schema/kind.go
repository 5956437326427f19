package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

var ownKind = record("Kind",
	field("fields", dataTable, "Each field's type, such as `\"number\"`, `\"effect[]\"` or `\"string?\"` if it may be left out; "+
		"or a default; or `{ type, default }`.").required(),
	field("description", text, ""),
)

func fieldTypes() map[string]*Type {
	types := map[string]*Type{
		"number": number, "integer": whole, "string": text, "boolean": boolean, "vec3": vector, "table": dataTable, "any": data,
		"tag": tagName, "attribute": attribute,
	}
	for _, kind := range []string{"attributes", "effect", "ability", "ability_set", "camera_mode", "component", "pawn", "item", "loot", "pickup", "structure"} {
		types[kind] = name(kind)
	}
	return types
}

// OwnKind returns the type of the definitions of a feature's own kind.
func OwnKind(kind *Node) (*Type, def.Faults) {
	t, types := record("Own"), fieldTypes()
	if kind.Get("fields") == nil || kind.Get("fields").Lost != nil {
		t.Open = data // the kind's own fault is enough
	}
	var faults def.Faults
	for _, n := range kind.Get("fields").Items() {
		f := Field{Name: n.Label()}
		spelling, isText := n.Value.(string)
		if n.Get("type") != nil {
			spelling, isText, f.Default = n.Text("type"), true, n.Get("default").Plain()
		}
		spelling, optional := strings.CutSuffix(spelling, "?")
		spelling, many := strings.CutSuffix(spelling, "[]")
		match := def.Suggest(spelling, slices.Collect(maps.Keys(types)))
		switch f.Type = types[spelling]; {
		case f.Type != nil:
			f.Required = !optional && f.Default == nil && !n.Is("optional") && !n.IsFalse("required")
		case isText && (n.Value == nil || len(match) > 0 && len(match) <= len(spelling)+1):
			hint := "the types are " + strings.Join(slices.Sorted(maps.Keys(types)), ", ")
			if match != "" {
				hint = fmt.Sprintf("did you mean %q? For a default that is a string, write { type = \"string\", default = … }", match)
			}
			faults = append(faults, &def.Fault{
				Origin:  def.Origin{Path: "fields." + f.Name, File: n.At.File, Line: n.At.Line},
				Message: fmt.Sprintf("unknown type %q", spelling), Hint: hint, Word: spelling,
				Code: def.UnknownName, Suggestion: match,
			})
			f.Type = data
		default:
			f.Default, many = n.Plain(), false
			f.Type = types[plain.TypeName(f.Default)]
		}
		if many {
			f.Type = list(f.Type)
		}
		t.Fields = append(t.Fields, f)
	}
	return t, faults
}
