package saved

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Put adds a section: the state of a subsystem, in a type of that subsystem's own. The section's name, and the names of
// that type's fields, are keys in the file, so they never change. The value must share nothing with the world, and
// hold entities as an [ID] and tables as a [Ref]. A zero value is left out, so a game that does not use the subsystem
// keeps its checksum.
func (w *Writer) Put(name string, section any) {
	value := reflect.ValueOf(section)
	if problem := checkStorable(value.Type(), map[reflect.Type]bool{}); problem != "" {
		panic(fmt.Sprintf("saved: the section %q %s", name, problem))
	}
	if isEmpty(value) {
		return
	}
	if w.Sections == nil {
		w.Sections = map[string]any{}
	}
	w.Sections[name] = section
}

// checkStorable says why a file would not hold all of a value of some type, or returns "".
func checkStorable(t reflect.Type, seen map[reflect.Type]bool) (problem string) {
	if seen[t] {
		return ""
	}
	seen[t] = true
	switch t {
	case reflect.TypeFor[def.Entity]():
		return "holds the handle of an entity, which does not outlast a save; use Writer.Entity"
	case reflect.TypeFor[plain.Table]():
		return "holds a table, which the world would go on changing; use Writer.Table"
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return checkStorable(t.Elem(), seen)
	case reflect.Map:
		return cmp.Or(checkStorable(t.Key(), seen), checkStorable(t.Elem(), seen))
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() && field.Name != "_" {
				return fmt.Sprintf("has the field %s, which is not exported and would be lost", field.Name)
			}
			problem = cmp.Or(problem, checkStorable(field.Type, seen))
		}
	}
	return problem
}

// Get returns a copy of what [Writer.Put] added, or the zero value if the save has no such section.
func Get[T any](r *Reader, name string) (section T) {
	r.read[name] = true
	stored, present := r.Sections[name]
	if !present {
		return section
	}
	// A section from a file has no type yet, and one from memory must not be shared. Encoding it serves both.
	encoded, err := encoding.Marshal(stored)
	if err == nil {
		err = sectionDecoding().Unmarshal(encoded, &section)
	}
	if err == nil {
		err = checkBounds(reflect.ValueOf(&section))
	}
	if err == nil {
		return section
	}
	if _, unknown := errors.AsType[*cbor.UnknownFieldError](err); unknown {
		r.err = cmp.Or(r.err, errTooNew)
	}
	r.Fail(fmt.Sprintf("%s: %v", name, err))
	var none T
	return none
}

// sectionDecoding also takes the names of fields as byte strings, which is what encoding makes of a map's keys.
func sectionDecoding() cbor.DecMode {
	options := decoding.DecOptions()
	options.FieldNameByteString = cbor.FieldNameByteStringAllowed
	return must(options.DecMode())
}
