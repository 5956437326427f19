// Package message checks what clients send against the messages that features define. It keeps no state.
package message

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// expectations has the types of field that name no definition, each with what a fault asks for.
var expectations = map[string]string{
	"number":  "a number",
	"integer": "a whole number",
	"string":  "a string",
	"boolean": "true or false",
	"vec3":    "a vector within the world, with x, y and z",
	"table":   "a table",
	"any":     "a value",
	"entity":  "an entity that exists",
	"tag":     "a tag that is declared",
}

// IsPlainType reports whether a type of field is one that names no definition.
func IsPlainType(name string) bool { return expectations[name] != "" }

// Reader reads messages for one world.
type Reader struct {
	*kernel.Kernel
	// Defines reports whether an active feature has a definition of some kind.
	Defines func(kind, id string) bool
}

// Read returns the payload of a message: a copy of the fields, with defaults and full IDs.
func (r Reader) Read(m *def.Message, given *plain.Table) (*plain.Table, error) {
	var known []string
	for _, f := range m.Fields {
		known = append(known, f.Name)
	}
	for key := range given.All() {
		if name, _ := key.(string); !slices.Contains(known, name) {
			return nil, unknownField(m, fmt.Sprint(key), known)
		}
	}

	feature, _, _ := strings.Cut(m.ID, ":")
	payload := &plain.Table{}
	for i := range m.Fields {
		f := &m.Fields[i]
		value := given.Field(f.Name)
		if value == nil && f.Default == nil && !f.Optional {
			return nil, fmt.Errorf("the message %s needs the field %q: %s", m.ID, f.Name, expectation(f))
		}
		if value == nil {
			payload.Set(f.Name, f.Default)
			continue
		}
		read := r.field(f, feature, value)
		if read == nil {
			return nil, fmt.Errorf("the field %q of the message %s must be %s", f.Name, m.ID, expectation(f))
		}
		payload.Set(f.Name, read)
	}
	return payload.Copy(), nil
}

func unknownField(m *def.Message, name string, known []string) error {
	hint := "its fields are " + strings.Join(known, ", ")
	if meant := def.Suggest(name, known); meant != "" {
		hint = fmt.Sprintf("did you mean %q?", meant)
	} else if len(known) == 0 {
		hint = "it has none"
	}
	return fmt.Errorf("the message %s has no field %.40q; %s", m.ID, name, hint)
}

func expectation(f *def.MessageField) string {
	one := expectations[f.Type]
	if one == "" {
		one = "the name of any " + strings.ReplaceAll(f.Type, "_", " ") + " that is defined"
	}
	if f.List {
		return "a list, of which each entry is " + one
	}
	return one
}

// field returns a value as the payload has it, or nil if it does not fit.
func (r Reader) field(f *def.MessageField, feature string, value any) any {
	if !f.List {
		return r.single(f, feature, value)
	}
	given, isTable := value.(*plain.Table)
	if !isTable || given.Size() != given.Len() {
		return nil
	}
	list := &plain.Table{}
	for i, entry := range given.All() {
		read := r.single(f, feature, entry)
		if read == nil {
			return nil
		}
		list.Set(i, read)
	}
	return list
}

// single is field for one value of the field's type.
func (r Reader) single(f *def.MessageField, feature string, value any) any {
	var fits bool
	switch f.Type {
	case "any":
		fits = true
	case "number", "string", "boolean", "table":
		fits = plain.TypeName(value) == f.Type
	case "integer":
		const mostExact = 1 << 53
		n, isNumber := value.(float64)
		fits = isNumber && n == math.Floor(n) && math.Abs(n) <= mostExact
	case "entity":
		e, isEntity := value.(def.Entity)
		fits = isEntity && r.Exists(e)
	case "vec3":
		return vector(value)
	case "tag":
		return r.tag(value)
	default:
		return r.name(f, feature, value)
	}
	if !fits {
		return nil
	}
	return value
}

func vector(value any) any {
	v, ok := value.(geom.Vec3)
	if t, isTable := value.(*plain.Table); isTable && t.Size() == 3 {
		x, hasX := t.Field("x").(float64)
		y, hasY := t.Field("y").(float64)
		z, hasZ := t.Field("z").(float64)
		v = geom.Vec3{X: x, Y: y, Z: z}
		ok = hasX && hasY && hasZ
	}
	if !ok || valid.Vector("a vector", v) != nil {
		return nil
	}
	return v
}

// tag returns a tag as it is declared, so that a listener can compare it.
func (r Reader) tag(value any) any {
	name, _ := value.(string)
	id, err := r.Declared.Find(name)
	if err != nil {
		return nil
	}
	return r.Tags.Name(id)
}

// name returns the full ID of a definition.
func (r Reader) name(f *def.MessageField, feature string, value any) any {
	id, _ := value.(string)
	if f.Type != "attribute" && !strings.Contains(id, ":") {
		id = feature + ":" + id
	}
	if slices.Contains(f.IDs, id) || f.IDs == nil && r.Defines(f.Type, id) {
		return id
	}
	return nil
}
