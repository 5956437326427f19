package loader

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// The callbacks of a native feature are the host's closures, which cannot be copied. But the feature declares the same
// each time, so a copy of a game declares it again, and takes each new closure in place of its counterpart.

// natives is what the native features of one session have declared.
type natives struct {
	// link is what their closures reach the world through. It is nil until it is needed.
	link *worldLink
	// outlines has an entry for each call of a Native, and functions what they all returned, in turn. They include features that
	// have been turned off, to which the world may still point.
	outlines  []nativeOutline
	functions []any
}

type worldLink struct{ world *runtime.World }

func (l *worldLink) get() *runtime.World { return l.world }

// nativeOutline is one call of a Native, without anything of its game.
type nativeOutline struct {
	id      string
	declare Native
	// types are those of its callbacks and its exports, in an order that depends only on what it declares.
	types []reflect.Type
}

// attach gives the features their world.
func (n *natives) attach(world *runtime.World) { n.ownLink().world = world }

func (n *natives) ownLink() *worldLink {
	if n.link == nil {
		n.link = &worldLink{}
	}
	return n.link
}

// declare calls a Native, and keeps its functions.
func (n *natives) declare(id string, declare Native) (*def.Feature, map[string]any) {
	feature, exports := declare(n.ownLink().get)
	functions := appendGoFunctions(nil, reflect.ValueOf(feature))
	for _, name := range sortedKeys(exports) {
		functions = appendGoFunctions(functions, reflect.ValueOf(exports[name]))
	}

	outline := nativeOutline{id: id, declare: declare}
	for _, function := range functions {
		outline.types = append(outline.types, reflect.TypeOf(function))
	}
	n.outlines = append(n.outlines, outline)
	n.functions = append(n.functions, functions...)
	return feature, exports
}

// appendGoFunctions appends the functions within a value. No definition has one in a map, or in a private field.
func appendGoFunctions(functions []any, v reflect.Value) []any {
	switch v.Kind() {
	case reflect.Func:
		if !v.IsNil() {
			functions = append(functions, v.Interface())
		}
	case reflect.Pointer, reflect.Interface:
		functions = appendGoFunctions(functions, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			functions = appendGoFunctions(functions, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() {
				functions = appendGoFunctions(functions, v.Field(i))
			}
		}
	}
	return functions
}

// redeclare declares each feature once more, for a copy of a session. It returns the natives of the copy, which have no
// world yet, and the counterpart of each of the original's functions.
func redeclare(outlines []nativeOutline) (fresh natives, counterparts []any, err error) {
	type declaration struct {
		types     []reflect.Type
		functions []any
	}
	byID := map[string]declaration{}
	for _, old := range outlines {
		if _, declared := byID[old.id]; !declared {
			before := len(fresh.functions)
			fresh.declare(old.id, old.declare)
			byID[old.id] = declaration{types: fresh.outlines[len(fresh.outlines)-1].types, functions: fresh.functions[before:]}
		}
		if !slices.Equal(byID[old.id].types, old.types) {
			const format = "the native feature %s has declared other callbacks than before; make it declare the same each time"
			return natives{}, nil, fmt.Errorf(format, old.id)
		}
		counterparts = append(counterparts, byID[old.id].functions...)
	}
	return fresh, counterparts, nil
}
