package link

import (
	"reflect"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These tests cover the code that compares or copies a definition. They find its fields by reflection, so a new field
// is tested without being named here.

// fill gives a value, and all within it, contents that are not zero. It leaves functions nil, since no two are equal.
func fill(t *testing.T, v reflect.Value) {
	switch target := v.Addr().Interface().(type) {
	case **plain.Table:
		*target = new(plain.Table)
		(*target).Set(1, true)
		return
	case *def.Magnitude:
		*target = def.Number(1)
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Func:
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("x")
	case v.CanInt() || v.CanUint() || v.CanFloat():
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0))
	case kind == reflect.Map:
		key := reflect.New(v.Type().Key()).Elem()
		value := reflect.New(v.Type().Elem()).Elem()
		fill(t, key)
		fill(t, value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.Type != reflect.SliceOf(v.Type()) { // which would never end
				fill(t, value)
			}
		}
	default:
		t.Fatalf("Teach fill, in this file, to make a %v.", v.Type())
	}
}

// checkChangesAreSeen links an empty definition, and then one that differs in a single field, for each field. The rules
// must be replaced each time, or else a swap would pass over the entities that hold them.
func checkChangesAreSeen[D any](t *testing.T, feature func(*D) def.Feature, changes func(*Tables) bool) {
	link := func(tables *Tables, d *D, previous *Content) *Content {
		f := feature(d)
		f.ID = "mod"
		f.Revision = 1
		content, _ := tables.Link([]*def.Feature{&f}, "", previous)
		return content
	}
	relinks := func(edited *D) bool {
		tables := NewTables()
		content := link(tables, new(D), nil)
		tables.Commit()
		link(tables, edited, content)
		return changes(tables)
	}

	kind := reflect.TypeFor[D]()
	if relinks(new(D)) {
		t.Errorf("An equal %v gets new rules, so this test shows nothing.", kind)
	}
	for field := range kind.Fields() {
		edited := new(D)
		value := reflect.ValueOf(edited).Elem().FieldByIndex(field.Index)
		fill(t, value)
		if value.Kind() == reflect.Func {
			if field.Name == "OnExecute" {
				continue // linkAttributeSet hands that one to the rules that it keeps.
			}
			value.Set(reflect.MakeFunc(field.Type, nil))
		}
		if field.Name != "ID" && !relinks(edited) {
			t.Errorf("A reload that changes only %v.%s keeps the old rules. See linkOrKeep, in reuse.go.", kind, field.Name)
		}
	}
}

func TestAChangeToAnyFieldGivesNewRules(t *testing.T) {
	setChanges := func(tables *Tables) bool { return tables.AttributeSets.Changes() }
	checkChangesAreSeen(t,
		func(d *def.Effect) def.Feature { return def.Feature{Effects: []*def.Effect{d}} },
		func(tables *Tables) bool { return tables.Effects.Changes() })
	checkChangesAreSeen(t,
		func(d *def.Ability) def.Feature { return def.Feature{Abilities: []*def.Ability{d}} },
		func(tables *Tables) bool { return tables.Abilities.Changes() })
	checkChangesAreSeen(t,
		func(d *def.Component) def.Feature { return def.Feature{Components: []*def.Component{d}} },
		func(tables *Tables) bool { return tables.Components.Changes() })
	checkChangesAreSeen(t,
		func(d *def.AttributeSet) def.Feature { return def.Feature{AttributeSets: []*def.AttributeSet{d}} },
		setChanges)
	checkChangesAreSeen(t,
		func(d *def.Attribute) def.Feature {
			return def.Feature{AttributeSets: []*def.AttributeSet{{Attributes: []def.Attribute{*d}}}}
		},
		setChanges)
}

func TestEveryFieldOfAPawnSurvivesASave(t *testing.T) {
	var pawn def.Pawn
	fill(t, reflect.ValueOf(&pawn).Elem())
	w := saved.NewWriter(nil)
	stored := savePawn(w, &pawn)
	loaded := loadPawn(saved.NewReader(w.World, nil, 0, nil), stored)

	for field, want := range reflect.ValueOf(pawn).Fields() {
		got := reflect.ValueOf(*loaded).FieldByIndex(field.Index)
		if want.IsZero() || !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Errorf("A save loses def.Pawn.%s. Add it to saved.Pawn, and to savePawn and loadPawn in save.go.", field.Name)
		}
	}
}

// notInherited gives the reason for each field that an experience does not take from the one it is based on.
var notInherited = map[string]string{
	"ID":         "it names the experience",
	"BasedOn":    "Lineage follows it",
	"Actions":    "linkExperience links those of the whole lineage",
	"ActionSets": "linkExperience links those of the whole lineage",
	"Default":    "a front end must not offer every heir first",
	"Unlisted":   "a base is often hidden, and its heirs are not",
}

func TestEveryFieldOfAnExperienceIsInherited(t *testing.T) {
	for field := range reflect.TypeFor[def.Experience]().Fields() {
		if notInherited[field.Name] != "" {
			continue
		}
		var base def.Experience
		want := reflect.ValueOf(&base).Elem().FieldByIndex(field.Index)
		fill(t, want)
		got := reflect.ValueOf(new(def.Experience).Inherit(&base)).Elem().FieldByIndex(field.Index)
		if !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Errorf("An experience does not inherit %s. Add it to Experience.Inherit, in runtime/def/feature.go, "+
				"or say why not in notInherited, in this file.", field.Name)
		}
	}
}
