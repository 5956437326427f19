package loader

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// The callbacks of a native feature are the host's closures, which cannot be copied. But the feature declares the same
// each time, so a copy of a game declares it again, and takes each new closure in place of its counterpart.

// natives is what the native features of one session have declared.
type natives struct {
	// link is what their closures reach the world through. It is nil until it is needed.
	link *worldLink
	// declarations include earlier ones of a feature that has been toggled, for as long as the world may point to them.
	declarations []nativeDeclaration
}

type worldLink struct{ world *runtime.World }

func (l *worldLink) get() *runtime.World { return l.world }

// nativeDeclaration is one call of a Native. It has a function for each name of its outline.
type nativeDeclaration struct {
	nativeOutline
	functions []clone.External
}

// nativeOutline is what a snapshot keeps of that, and has nothing of one game.
type nativeOutline struct {
	id      string
	declare Native
	// names tell its callbacks and its exports apart, and are sorted.
	names []string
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
	found := namedFunctions{}
	found.addAll("", reflect.ValueOf(feature))
	for name, function := range exports {
		found.addAll("exports."+name, reflect.ValueOf(function))
	}

	fresh := nativeDeclaration{nativeOutline: nativeOutline{id: id, declare: declare, names: sortedKeys(found)}}
	for _, name := range fresh.names {
		fresh.functions = append(fresh.functions, found[name])
	}
	n.supersede(id, found)
	n.declarations = append(n.declarations, fresh)
	return feature, exports
}

// supersede lets go of what a feature has declared before, or toggling it would keep all that its closures ever captured.
func (n *natives) supersede(id string, successors namedFunctions) {
	for _, old := range n.declarations {
		for i, name := range old.names {
			if successor, ok := successors[name]; ok && old.id == id {
				old.functions[i] = old.functions[i].Superseded(successor)
			}
		}
	}
	n.declarations = slices.DeleteFunc(n.declarations, func(old nativeDeclaration) bool {
		return !slices.ContainsFunc(old.functions, func(f clone.External) bool { return !f.IsGone() })
	})
}

// outline returns what a snapshot keeps of the declarations, and all of their functions in turn.
func (n *natives) outline() (outlines []nativeOutline, functions []clone.External) {
	for _, d := range n.declarations {
		outlines = append(outlines, d.nativeOutline)
		functions = append(functions, d.functions...)
	}
	return outlines, functions
}

// redeclare makes each declaration once more, for a copy of a session. It returns the natives of the copy, which have no
// world yet, and the counterpart of each of the original's functions.
func redeclare(outlines []nativeOutline) (fresh natives, counterparts []clone.External, err error) {
	for _, old := range outlines {
		fresh.declare(old.id, old.declare)
		again := fresh.declarations[len(fresh.declarations)-1]
		if !slices.Equal(again.names, old.names) {
			const format = "the native feature %s has declared other callbacks than before; make it declare the same each time"
			return natives{}, nil, fmt.Errorf(format, old.id)
		}
		counterparts = append(counterparts, again.functions...)
	}
	return fresh, counterparts, nil
}

// namedFunctions holds functions by what they are for. That is not their place in a list, since a Native may well make its
// definitions by ranging over a map.
type namedFunctions map[string]clone.External

// addAll adds the functions within a value. No definition has one in a map, or in a private field.
func (found namedFunctions) addAll(path string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Func:
		if !v.IsNil() {
			// With its code in its name, a callback is never taken for another that a Native has put in its place.
			found.add(fmt.Sprint(path, " ", v.Type(), " ", v.Pointer()), v.Interface())
		}
	case reflect.Pointer, reflect.Interface:
		found.addAll(path, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			found.addAll(path, v.Index(i))
		}
	case reflect.Struct:
		found.addFields(path, v)
	}
}

// addFields knows a struct by its strings, such as its ID, its name or its tag.
func (found namedFunctions) addFields(path string, v reflect.Value) {
	for _, field := range v.Fields() {
		if field.Kind() == reflect.String {
			path += " " + field.String()
		}
	}
	for f, field := range v.Fields() {
		if f.IsExported() {
			found.addAll(path+"."+f.Name, field)
		}
	}
}

// add numbers the functions that only their order tells apart, such as run actions. That order is part of the game.
func (found namedFunctions) add(name string, function any) {
	for nth := 1; ; nth++ {
		numbered := fmt.Sprint(name, " ", nth)
		if _, isTaken := found[numbered]; !isTaken {
			found[numbered] = clone.ExternalOf(function)
			return
		}
	}
}
