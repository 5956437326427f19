package saved

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// leftOut is all of a save that the checksum may ignore: cameras, versions and fingerprints, and the places of lines.
var leftOut = []string{
	".Effects.Numbers",
	".Entities.Bag.Stacks.WornIn",
	".Entities.CameraScales", ".Entities.Cameras.By", ".Entities.Cameras.Mode",
	".Entities.Revision",
	".Features.Fingerprint", ".Features.Version",
	".Tasks.Where",
}

// filler sets every value that a save can hold, with one item in each list and map. All are alike, apart from one.
type filler struct {
	// odd is the number of the value that differs, and oddPath its path once it has been set.
	odd, count int
	oddPath    string
}

func (f *filler) fill(v reflect.Value, path string) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name != "_" {
				f.fill(value, path+"."+field.Name)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), path)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0), path)
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i), path)
		}
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key, path)
		f.fill(value, path)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	default:
		f.setLeaf(v, path)
	}
}

func (f *filler) setLeaf(v reflect.Value, path string) {
	f.count++
	n := 1
	if f.count == f.odd {
		n = 2
		f.oddPath = path
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(n == 1)
	case reflect.String:
		v.SetString(fmt.Sprint(n))
	default:
		v.Set(reflect.ValueOf(n).Convert(v.Type()))
	}
}

func TestTheChecksumCoversAllThatASaveHolds(t *testing.T) {
	fill := func(odd int) (checksum string, f filler) {
		var w World
		f.odd = odd
		f.fill(reflect.ValueOf(&w).Elem(), "")
		return w.Checksum(), f
	}
	usual, all := fill(0)
	var ignored []string
	for odd := 1; odd <= all.count; odd++ {
		if checksum, f := fill(odd); checksum == usual {
			ignored = append(ignored, f.oddPath)
		}
	}
	// Adjustments only explain an effect or a cooldown, and their places change with the code.
	ignored = slices.DeleteFunc(ignored, func(path string) bool { return strings.Contains(path, ".Adjustments.") })
	slices.Sort(ignored)
	ignored = slices.Compact(ignored)
	if !slices.Equal(ignored, leftOut) {
		t.Errorf("the checksum ignores %v\nit should ignore only %v", ignored, leftOut)
	}
}

func TestTheChecksumTellsTheKindsOfValueInATableApart(t *testing.T) {
	seen := map[string]any{}
	for _, value := range []any{true, 1.0, uint64(1), "\x01", []any{"entity", uint64(1)}, []any{"task", uint64(1)}} {
		checksum := (&World{Tables: []Table{{List: []any{value}}}}).Checksum()
		if other, taken := seen[checksum]; taken {
			t.Errorf("%#v and %#v have one checksum", value, other)
		}
		seen[checksum] = value
	}
}

func TestAFieldAtItsZeroLeavesTheChecksumAlone(t *testing.T) {
	type before struct{ B, A int }
	type after struct {
		A, B  int
		List  []int
		Inner struct{ Map map[string]int }
	}
	newer := after{A: 1, B: 2, List: []int{}}
	newer.Inner.Map = map[string]int{}
	older := &World{Sections: map[string]any{"s": before{A: 1, B: 2}}}
	if got := (&World{Sections: map[string]any{"s": newer}}); got.Checksum() != older.Checksum() {
		t.Errorf("got %s, want %s", got.Checksum(), older.Checksum())
	}
}
