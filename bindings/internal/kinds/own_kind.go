package kinds

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// ownKind is define.kind. The runtime has no part in a feature's own kinds, so it adds nothing to the feature.
var ownKind = &Kind{
	Name: "kind",
	Doc:  "A kind of definition of your own. Define one with `define.NAME(name, fields)`.",
	Type: table("Kind",
		option("fields", dataTable, "Each field's type, such as `\"number\"`, `\"effect[]\"` or `\"string?\"` if it may be left out; "+
			"or a default; or `{ type, default }`; or `{ kind, list, optional }` for the names of definitions of any kind.").
			required().unpatchable(),
		option("description", text, ""),
	),
	Decode: func(string, *schema.Node) Adder { return noAdder{} },
}

var anyData = &schema.Type{Shape: schema.Data}

// fieldTypes returns the types that a field of a feature's own kind may have, by name.
func fieldTypes() map[string]*schema.Type {
	types := map[string]*schema.Type{
		"number":    number.Type,
		"integer":   whole.Type,
		"string":    text.Type,
		"boolean":   boolean.Type,
		"vec3":      vector.Type,
		"table":     dataTable.Type,
		"any":       anyData,
		"tag":       tagName.Type,
		"attribute": attributeName.Type,
	}
	for _, kind := range BuiltIn {
		if kind.isFieldType && IsReserved(kind.Name) {
			types[kind.Name] = nameOf(kind.Name).Type
		}
	}
	return types
}

// OwnType returns the type of the definitions of a feature's own kind, from the ID and the node of its define.kind.
// Some of the faults are quiet warnings.
func OwnType(id string, kind *schema.Node, scope Scope) (*schema.Type, def.Faults) {
	t := table("Own")
	fields := kind.Get("fields")
	if fields == nil || fields.Lost != nil {
		// The kind has a fault, which is enough. Its definitions are not blamed for the fields that it lost.
		t.Open = anyData
	}

	var faults def.Faults
	t.Fields, faults = scope.fields(fields, fieldTypes())
	// A kind that has a field of this name keeps it, and does not inherit.
	if t.Field(schema.BasedOn) == nil && !fields.Lacks(schema.BasedOn) {
		addBasedOn(t, id, "")
	}
	return t, faults
}

// fields reads the table of a kind's or a message's fields, which may be nil.
func (s Scope) fields(table *schema.Node, types map[string]*schema.Type) (fields []schema.Field, faults def.Faults) {
	for _, n := range table.Items() {
		f, fault := s.field(n, types)
		f.KeepsFalse = f.Type == anyData
		fields = append(fields, f)
		if fault != nil {
			fault.Origin = def.Origin{Path: "fields." + n.Label(), File: n.At.File, Line: n.At.Line}
			faults = append(faults, fault)
		}
	}
	return fields, faults
}

// foreignTypes has what other languages call some types.
var foreignTypes = map[string]string{
	"int": "integer", "float": "number", "double": "number", "bool": "boolean", "str": "string", "vector": "vec3", "player": "entity",
}

// ownField reads one field of a feature's own kind: the name of a type, a default, or a table with both. A field whose
// type is unknown takes any data.
func (s Scope) ownField(n *schema.Node, types map[string]*schema.Type) (schema.Field, *def.Fault) {
	f := schema.Field{Name: n.Label()}
	typeName, isText := n.Value.(string)
	hasTypeField := n.Get("type") != nil
	if hasTypeField {
		typeName = n.Text("type")
		f.Default = n.Get("default").Plain()
	}
	typeName, optional := strings.CutSuffix(typeName, "?")
	typeName, isList := strings.CutSuffix(typeName, "[]")

	// A bare string is a default, unless it is the name of a type or nearly so.
	meant := def.Suggest(typeName, slices.Collect(maps.Keys(types)))
	isMisspelled := isText && meant != "" && len(meant) <= len(typeName)+1
	if ours := foreignTypes[typeName]; types[ours] != nil {
		meant = ours
		// A released kind may have such a word as a default.
		isMisspelled = isMisspelled || isText && s.isForMessage
	}

	var fault *def.Fault
	switch {
	case types[typeName] != nil:
		f.Type = types[typeName]
		f.Required = !optional && f.Default == nil && !n.Is("optional") && !n.IsFalse("required")
	case hasTypeField || isMisspelled:
		f.Type = anyData
		fault = unknownType(typeName, meant, types)
		if s.has(typeName) {
			fault.Hint = "for the name of a definition, write " + kindForm(typeName, isList, optional)
		}
	default:
		f.Default = n.Plain()
		f.Type = types[plain.TypeName(f.Default)]
		return f, s.doubtDefault(n, typeName, isList, optional)
	}
	if isList {
		f.Type = &schema.Type{Shape: schema.List, Item: f.Type}
	}
	return f, fault
}

func unknownType(typeName, meant string, types map[string]*schema.Type) *def.Fault {
	hint := "the types are " + strings.Join(slices.Sorted(maps.Keys(types)), ", ")
	if meant != "" {
		hint = fmt.Sprintf(`did you mean %q? For a default that is a string, write { type = "string", default = … }`, meant)
	}
	return &def.Fault{
		Code:       def.UnknownName,
		Message:    fmt.Sprintf("unknown type %q", typeName),
		Hint:       hint,
		Word:       typeName,
		Suggestion: meant,
	}
}
