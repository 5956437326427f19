package compare

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

// A Result is also the answer to the protocol's compare request, which this package cannot import the types of.
func TestAResultHasTheFieldsThatTheProtocolPromises(t *testing.T) {
	names, err := os.ReadFile("../../../../bindings/internal/protocol/contract/names.list")
	if err != nil {
		t.Fatal(err)
	}
	var promised []string
	for _, found := range regexp.MustCompile(`(?m)^result compare(\.[\w.]+)`).FindAllSubmatch(names, -1) {
		promised = append(promised, string(found[1]))
	}
	present := fieldPaths("", reflect.TypeFor[Result]())
	for _, path := range slices.Concat(promised, present) {
		if slices.Contains(promised, path) != slices.Contains(present, path) {
			t.Errorf("only one of Result and protocol.Comparison has %s; make them agree, and run go generate ./bindings/...", path)
		}
	}
}

// fieldPaths lists the JSON fields in and under a type, as in ".first.tick".
func fieldPaths(prefix string, t reflect.Type) (paths []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous {
			path := prefix + "." + field.Tag.Get("json")
			paths = append(paths, path)
			paths = append(paths, fieldPaths(path, field.Type)...)
		}
	}
	return paths
}
