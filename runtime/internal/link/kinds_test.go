package link

import (
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// These tests find the kinds of definition by reflection, so a new list in def.Feature or a new table in Tables is
// tested without being named here.

// listsWithoutTables gives the reason for each list of def.Feature that has no table.
var listsWithoutTables = map[string]string{
	"Tags":           "features share tags, which names.Tags holds",
	"Redirects":      "they are part of names.Tags",
	"ItemRedirects":  "they use IDs, and define none",
	"StructureTypes": "they are bare names, which features share",
	"Experiences":    "one is chosen before its features are, and only that one is linked",
	"References":     "they use names, and define none",
	"Actions":        "they have no IDs",
}

// tablesWithoutLists gives the reason for each table that never holds the ID of a definition.
var tablesWithoutLists = map[string]string{
	"Attributes": "it holds the names inside attribute sets, which features share",
}

const (
	sampleID = "mod:sample"
	theRow   = "in runtime/internal/link/kinds.go"
)

// tableField is a names.Table of any kind, as a field of Tables.
type tableField struct {
	name    string
	pointer reflect.Value
}

func tableFields(tables *Tables) (fields []tableField) {
	for field, value := range reflect.ValueOf(tables).Elem().Fields() {
		pointer := reflect.NewAt(field.Type, value.Addr().UnsafePointer()) // which reaches the unexported fields too
		if field.Type.PkgPath() == reflect.TypeFor[names.Tags]().PkgPath() && pointer.MethodByName("Slot").IsValid() {
			fields = append(fields, tableField{name: field.Name, pointer: pointer})
		}
	}
	return fields
}

func (f tableField) kind() string { return f.pointer.Elem().FieldByName("Kind").String() }

func (f tableField) sampleSlot() reflect.Value {
	return f.pointer.MethodByName("Slot").Call([]reflect.Value{reflect.ValueOf(sampleID)})[0].Elem()
}

func (f tableField) current() reflect.Value { return f.sampleSlot().FieldByName("Current") }
func (f tableField) staged() reflect.Value  { return f.sampleSlot().FieldByName("Staged") }

// sampleFeature returns a feature with some definitions of sampleID in one of its lists. Each has a blank entry in
// each list of its own, so that linking it leaves a trace: rules that are not empty, or a fault.
func sampleFeature(list reflect.StructField, count int) *def.Feature {
	f := &def.Feature{Manifest: def.Manifest{ID: "mod"}}
	definitions := reflect.ValueOf(f).Elem().FieldByIndex(list.Index)
	for range count {
		d := reflect.New(list.Type.Elem().Elem())
		d.Elem().FieldByName("ID").SetString(sampleID)
		for field, value := range d.Elem().Fields() {
			if field.IsExported() && value.Kind() == reflect.Slice && field.Type.Elem().Kind() != reflect.Pointer {
				value.Set(reflect.MakeSlice(field.Type, 1, 1))
			}
		}
		definitions.Set(reflect.Append(definitions, d))
	}
	return f
}

// definitionLists returns the fields of def.Feature that need a table.
func definitionLists(t *testing.T) (lists []reflect.StructField) {
	for field := range reflect.TypeFor[def.Feature]().Fields() {
		if field.Type.Kind() != reflect.Slice || listsWithoutTables[field.Name] != "" {
			continue
		}
		if !pointsToID(field.Type.Elem()) {
			t.Errorf("def.Feature.%s must hold pointers to structs with an ID string. "+
				"If it holds no definitions, say why in listsWithoutTables, in this file.", field.Name)
			continue
		}
		lists = append(lists, field)
	}
	return lists
}

func pointsToID(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return false
	}
	id, ok := t.Elem().FieldByName("ID")
	return ok && id.Type.Kind() == reflect.String
}

// stagingTables returns the tables in which something is staged for sampleID.
func stagingTables(tables *Tables) []tableField {
	return slices.DeleteFunc(tableFields(tables), func(f tableField) bool { return f.staged().IsNil() })
}

func hasMessage(faults def.Faults, message string) bool {
	return slices.ContainsFunc(faults, func(f *def.Fault) bool { return f.Message == message })
}

func TestEveryListOfDefinitionsIsLinked(t *testing.T) {
	for _, list := range definitionLists(t) {
		t.Run(list.Name, func(t *testing.T) {
			tables := NewTables()
			_, faults := tables.Link([]*def.Feature{sampleFeature(list, 1)}, "", nil)
			holders := stagingTables(tables)
			if len(holders) == 0 {
				t.Fatalf("A definition in def.Feature.%s reaches no table. Add a names.Table to Tables, in tables.go, and a row "+
					"with this list %s. If it needs no table, say why in listsWithoutTables, in this file.", list.Name, theRow)
			}
			wasChecked := slices.ContainsFunc(faults, func(f *def.Fault) bool { return f.ID == sampleID })
			for _, table := range holders {
				if table.staged().Elem().IsZero() && !wasChecked {
					t.Errorf("A definition in def.Feature.%s is declared in Tables.%s, but never linked. "+
						"Give a pass and a link function to its row %s.", list.Name, table.name, theRow)
				}
			}

			_, faults = NewTables().Link([]*def.Feature{sampleFeature(list, 2)}, "", nil)
			if !hasMessage(faults, "it is defined twice") {
				t.Errorf("One ID twice in def.Feature.%s is no fault. Give the list to its row %s, which declares it.", list.Name, theRow)
			}
		})
	}
}

func TestEveryDefinitionLastsUntilALinkWithoutItIsCommitted(t *testing.T) {
	broken := &def.Feature{Manifest: def.Manifest{ID: "broken", Version: "none"}}
	for _, list := range definitionLists(t) {
		t.Run(list.Name, func(t *testing.T) {
			tables := NewTables()
			content, _ := tables.Link([]*def.Feature{sampleFeature(list, 1)}, "", nil)
			holders := stagingTables(tables)
			var linked []any
			for _, table := range holders {
				linked = append(linked, table.staged().Interface())
			}
			expectLinked := func(after string) {
				t.Helper()
				for i, table := range holders {
					if table.current().Interface() != linked[i] || table.staged().Interface() != linked[i] {
						t.Fatalf("After %s, Tables.%s does not hold the definition in force. It needs a row %s.", after, table.name, theRow)
					}
				}
			}
			tables.Commit()
			expectLinked("Link and Commit")

			for _, features := range [][]*def.Feature{{broken}, {broken, sampleFeature(list, 1)}} {
				if _, faults := tables.Link(features, "", content); !faults.Failed() {
					t.Fatal("a feature with a bad version linked")
				}
				tables.Revert()
				expectLinked("a failed Link and Revert")
			}

			_, _ = tables.Link(nil, "", content)
			tables.Commit()
			for _, table := range holders {
				if !table.current().IsNil() {
					t.Errorf("A definition stays in Tables.%s after its feature has gone. Fill its slot through the list of its row %s, "+
						"or else with stage, which notes the feature that owns it.", table.name, theRow)
				}
			}
		})
	}
}

func TestEveryTableHasARow(t *testing.T) {
	filled := map[string]bool{}
	for _, list := range definitionLists(t) {
		tables := NewTables()
		_, _ = tables.Link([]*def.Feature{sampleFeature(list, 1)}, "", nil)
		for _, table := range stagingTables(tables) {
			filled[table.name] = true
		}
	}

	tables := NewTables()
	owners := map[string]string{}
	for _, table := range tableFields(tables) {
		if table.kind() == "" {
			t.Errorf("Tables.%s has no name, and so no row. Add one %s.", table.name, theRow)
			continue
		}
		if other := owners[table.kind()]; other != "" {
			t.Errorf("Tables.%s and Tables.%s are both called %q. Rename one %s.", other, table.name, table.kind(), theRow)
		}
		owners[table.kind()] = table.name
		if !filled[table.name] && tablesWithoutLists[table.name] == "" {
			t.Errorf("No list of def.Feature fills Tables.%s. Add the list in runtime/def/feature.go, and give it to the row %s. "+
				"If it needs none, say why in tablesWithoutLists, in this file.", table.name, theRow)
		}

		rules := reflect.New(table.staged().Type().Elem())
		table.staged().Set(rules)
		tables.Commit()
		table.staged().SetZero()
		tables.Revert()
		if !table.current().Equal(rules) || !table.staged().Equal(rules) {
			t.Errorf("Commit or Revert passes over Tables.%s. Both must reach the table of every row %s.", table.name, theRow)
		}
	}
}

func TestReferencesOfEveryKindAreChecked(t *testing.T) {
	isRefused := func(f *def.Feature, kind string) bool {
		at := def.Origin{Feature: f.ID, Path: "reference"}
		f.References = []def.Reference{{At: at, Kind: kind, Name: sampleID}}
		_, faults := NewTables().Link([]*def.Feature{f}, "", nil)
		return slices.ContainsFunc(faults, func(f *def.Fault) bool { return f.Origin == at && f.Code == def.UnknownName })
	}
	for _, table := range tableFields(NewTables()) {
		if !isRefused(&def.Feature{Manifest: def.Manifest{ID: "mod"}}, table.kind()) {
			t.Errorf("A reference to an ID that Tables.%s lacks is no fault. The table needs a row %s.", table.name, theRow)
		}
	}
	for _, list := range definitionLists(t) {
		tables := NewTables()
		_, _ = tables.Link([]*def.Feature{sampleFeature(list, 1)}, "", nil)
		holders := stagingTables(tables)
		accepts := func(table tableField) bool { return !isRefused(sampleFeature(list, 1), table.kind()) }
		if len(holders) > 0 && !slices.ContainsFunc(holders, accepts) {
			t.Errorf("A reference to a definition in def.Feature.%s is refused. References are checked early, "+
				"so give the list to a row %s, which declares it before then.", list.Name, theRow)
		}
	}
}

func TestExemptionsNameFields(t *testing.T) {
	for name := range listsWithoutTables {
		if _, ok := reflect.TypeFor[def.Feature]().FieldByName(name); !ok {
			t.Errorf("def.Feature has no field %s. Remove it from listsWithoutTables.", name)
		}
	}
	for name := range tablesWithoutLists {
		if _, ok := reflect.TypeFor[Tables]().FieldByName(name); !ok {
			t.Errorf("Tables has no field %s. Remove it from tablesWithoutLists.", name)
		}
	}
}
