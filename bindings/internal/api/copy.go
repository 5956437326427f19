package api

import (
	"fmt"
	"reflect"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// AddCopyRules says how scripts, and the tasks that run them, are copied.
func AddCopyRules(r *clone.Rules) {
	clone.Receiver[callback](r)
	clone.Receiver[exports](r)
	clone.Receiver[native](r)
	clone.Receiver[renderer](r)
	clone.AsList(r, []string{"Data"}, listTaskData, restoreTaskData)
}

// Constants returns the metatables of some objects, which all scripts have in common, for [clone.Rules.Constant].
func Constants(objects []*Object) []any {
	constants := []any{value.VectorMetatable, printable}
	for _, o := range objects {
		constants = append(constants, o.metatable)
	}
	return constants
}

// taskData is the Data of a task, as a snapshot keeps it.
type taskData struct {
	// plain is copied like all else.
	plain any
	// copier is the snapshot's own copy, which is only ever copied again.
	copier dataCopier `snapshot:"share"`
}

// dataCopier is the Data of a Go body that says how it is copied.
type dataCopier interface{ Copy() any }

// listTaskData refuses a Go body's Data that holds a pointer and does not say how it is copied. Its host may hold the same one.
func listTaskData(t *def.Task, list []taskData) ([]taskData, error) {
	if v := reflect.ValueOf(t.Data); v.Kind() == reflect.Pointer && v.IsNil() {
		return append(list, taskData{plain: t.Data}), nil
	}
	switch data := t.Data.(type) {
	case *context, *plain.Table:
		return append(list, taskData{plain: data}), nil
	case dataCopier:
		copied := data.Copy()
		if reflect.TypeOf(copied) != reflect.TypeOf(data) {
			return nil, fmt.Errorf("the method Copy of %T returned a %T; it must return another of its own type", data, copied)
		}
		return append(list, taskData{copier: copied.(dataCopier)}), nil
	}

	if clone.IsPlain(reflect.TypeOf(t.Data)) {
		return append(list, taskData{plain: t.Data}), nil
	}
	subject := "a task"
	if t.Ability != "" {
		subject = "a cast of " + t.Ability
	}
	return nil, fmt.Errorf("%s has a %T as its Data; declare func (%[2]T) Copy() any, or use a *plain.Table", subject, t.Data)
}

func restoreTaskData(t *def.Task, list []taskData) {
	for _, data := range list {
		t.Data = data.plain
		if data.copier != nil {
			t.Data = data.copier.Copy()
		}
	}
}
