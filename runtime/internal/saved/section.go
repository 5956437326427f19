package saved

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Put adds a copy of a section: the state of a subsystem, in a type of that subsystem's own. The section's name, and the
// names of that type's fields, are keys in the file, so they never change. A zero value is left out, so a game that does
// not use the subsystem keeps its checksum.
//
// The type holds an entity as an [ID], a table as a [Ref], and a tag or a definition by its name. A uint32 must fit in an
// int32, and other numbers must be finite. Put panics for a type that a file would not keep, and for a name that is taken.
func (w *Writer) Put(name string, section any) {
	value := reflect.ValueOf(section)
	problem := checkStorable(value.Type(), map[reflect.Type]bool{})
	if w.sectionNames[name] {
		problem = "is put twice; give each a name of its own"
	}
	if problem != "" {
		panic(fmt.Sprintf("saved: the section %q %s", name, problem))
	}
	if w.sectionNames == nil {
		w.sectionNames = map[string]bool{}
		w.Sections = map[string]any{}
	}
	w.sectionNames[name] = true
	if isEmpty(value) {
		return
	}

	copied := reflect.New(value.Type())
	if err := convert(section, copied.Interface()); err != nil {
		w.err = cmp.Or(w.err, fmt.Errorf("cannot save: %s: %w", name, err))
	}
	w.Sections[name] = copied.Elem().Interface()
}

// checkStorable says why a file would not hold all of a value of some type, or returns "".
func checkStorable(t reflect.Type, seen map[reflect.Type]bool) (problem string) {
	if seen[t] {
		return ""
	}
	seen[t] = true
	switch {
	case t.Implements(reflect.TypeFor[plain.Handle]()):
		return fmt.Sprintf("holds a %v, and a handle does not outlast a save; use Writer.Entity, or a serial", t)
	case t == reflect.TypeFor[tag.ID]():
		return "holds a tag.ID, which differs between worlds; use Writer.Tag"
	case t == reflect.TypeFor[plain.Table]():
		return "holds a table; use Writer.Table"
	}
	switch t.Kind() {
	case reflect.Interface, reflect.Func, reflect.Chan:
		return fmt.Sprintf("holds a %v, which cannot be stored as it is", t)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return checkStorable(t.Elem(), seen)
	case reflect.Map:
		return cmp.Or(checkStorable(t.Key(), seen), checkStorable(t.Elem(), seen))
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" && (!field.IsExported() || field.Tag.Get("cbor") == "-") {
				return fmt.Sprintf("has the field %s, which is not exported or not encoded, and would be lost", field.Name)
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
	err := convert(stored, &section)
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

// convert makes a deep copy of a section, and checks its bounds. One that comes from a file gets its type this way.
func convert(section, into any) error {
	encoded, err := encoding.Marshal(section)
	if err != nil {
		return err
	}
	if err := sectionDecoding().Unmarshal(encoded, into); err != nil {
		return err
	}
	return checkBounds(reflect.ValueOf(into))
}

// sectionDecoding also takes the names of fields as byte strings, which is what encoding makes of a map's keys.
func sectionDecoding() cbor.DecMode {
	options := decoding.DecOptions()
	options.FieldNameByteString = cbor.FieldNameByteStringAllowed
	return must(options.DecMode())
}
