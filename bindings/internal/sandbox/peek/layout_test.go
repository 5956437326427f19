package peek

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestOtherLayoutsAreRefusedWithoutAPanic(t *testing.T) {
	if err := Init(); err != nil {
		t.Fatal(err)
	}
	frame := pointee(field(reflect.TypeFor[lua.LState](), "currentFrame").Type)
	for name, c := range map[string]struct {
		genuine reflect.Type
		matches func(reflect.Type) bool
	}{
		"table":    {reflect.TypeFor[lua.LTable](), func(t reflect.Type) bool { return sameLayout(t, reflect.TypeFor[Table]()) }},
		"registry": {pointee(field(reflect.TypeFor[lua.LState](), "reg").Type), isRegistry},
		"stack":    {stackType, func(t reflect.Type) bool { return isStack(t, frame) }},
	} {
		fields := func() (all []reflect.StructField) {
			for f := range c.genuine.Fields() {
				all = append(all, f)
			}
			return all
		}
		if !c.matches(reflect.StructOf(fields())) {
			t.Errorf("a copy of the %s is refused", name)
		}

		extra := reflect.StructField{Name: "Extra", Type: reflect.TypeFor[int]()}
		swapped, retyped := fields(), fields()
		swapped[0], swapped[1] = swapped[1], swapped[0]
		retyped[1].Type = reflect.TypeFor[string]()
		for change, changed := range map[string][]reflect.StructField{
			"no fields":              nil,
			"a new first field":      append([]reflect.StructField{extra}, fields()...),
			"two fields swapped":     swapped,
			"a field's type changed": retyped,
		} {
			if c.matches(reflect.StructOf(changed)) {
				t.Errorf("a %s with %s passes", name, change)
			}
		}
	}
}
