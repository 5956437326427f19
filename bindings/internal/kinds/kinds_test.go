package kinds_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These tests walk the schema and the def structs, so a new field or kind is tested without being named here.

const inherited = "the loader gives an heir its base's fields before it is decoded"

// fieldsNotDecoded gives the reason for each field of the schema whose value does not reach a def struct.
var fieldsNotDecoded = map[string]string{
	"Manifest.name":           "the loader chooses the feature's ID by it",
	"Manifest.third_party":    "only the loader's warnings heed it",
	"Manifest.exports":        "scripts read them from the node",
	"Effect.based_on":         inherited,
	"Ability.based_on":        inherited,
	"CameraMode.based_on":     inherited,
	"Pawn.based_on":           inherited,
	"ItemDefinition.based_on": inherited,
	"Pickup.based_on":         inherited,
	"Structure.based_on":      inherited,
	"Message.fields":          "the loader has them read once it knows every feature's own kinds",
	"LootEntry.nothing":       "it counts by being there, whatever its value",
}

// fieldsNotInSchema gives the reason for each field of a def struct that no field of the schema sets.
var fieldsNotInSchema = map[string]string{
	"def.Ability.InheritsCodeOf": "the loader sets it for an heir",
	"def.Message.Fields":         "the loader has them read once it knows every feature's own kinds",
	"def.Screen.SameForAll":      "it is set only for a render that ignores its player",
	"def.Feature.Revision":       "the loader counts the runs of files",
	"def.Feature.Fingerprint":    "the loader hashes the files",
	"def.Feature.References":     "the loader collects them from definitions of features' own kinds",
}

// kindsNotDecoded gives the reason for each kind of definition that does not reach def.Feature.
var kindsNotDecoded = map[string]string{
	"kind": "the runtime has no part in features' own kinds",
}

const sampleID = "mod:sample"

// subject is something that a feature declares: a kind of definition, or a part without a name, such as the manifest.
type subject struct {
	name   string
	schema *schema.Type
	decode func(*schema.Node, *def.Feature)
}

func kindSubjects() (list []subject) {
	for _, kind := range kinds.BuiltIn {
		add := func(n *schema.Node, f *def.Feature) { kind.Decode(sampleID, n).AddTo(f) }
		list = append(list, subject{name: kind.Name, schema: kind.Type, decode: add})
	}
	return list
}

// subjects returns all that reaches def.Feature.
func subjects() []subject {
	list := slices.DeleteFunc(kindSubjects(), func(s subject) bool { return kindsNotDecoded[s.name] != "" })
	return append(list, []subject{
		{name: "manifest", schema: kinds.Manifest.Type, decode: func(n *schema.Node, f *def.Feature) {
			*f = kinds.Manifest.Decode(n)
			f.ID = "mod"
		}},
		{name: "state", schema: kinds.StateDefaults.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.State = kinds.State(n, nil)
		}},
		{name: "state options", schema: kinds.StateOptions.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.State = kinds.State(nil, n)
		}},
		{name: "profile", schema: kinds.StateDefaults.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.Profile = kinds.State(n, nil)
		}},
		{name: "profile options", schema: kinds.StateOptions.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.Profile = kinds.State(nil, n)
		}},
		{name: "tags", schema: kinds.Tags.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.Tags = kinds.Tags.Decode(n)
		}},
		{name: "structure_types", schema: kinds.StructureTypes.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.StructureTypes = kinds.StructureTypes.Decode(n)
		}},
		{name: "tag_redirects", schema: kinds.Redirects.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.Redirects = kinds.Redirects.Decode(n)
		}},
		{name: "item_redirects", schema: kinds.ItemRedirects.Type, decode: func(n *schema.Node, f *def.Feature) {
			f.ItemRedirects = kinds.ItemRedirects.Decode(n)
		}},
	}...)
}

// declare returns a feature that declares one value, and nothing else.
func (s *sampler) declare(what subject, v lua.LValue) reflect.Value {
	f := &def.Feature{}
	what.decode(s.read(what.schema, v), f)
	return reflect.ValueOf(f)
}

// survey writes out decoded values, and notes what they hold.
type survey struct {
	// types holds the types that were met, and set the fields that were not zero, as in "def.Effect.Period".
	types map[reflect.Type]bool
	set   map[string]bool
}

func newSurvey() *survey { return &survey{types: map[reflect.Type]bool{}, set: map[string]bool{}} }

// text is equal for two values that are deeply equal, if all functions count as alike.
func (s *survey) text(v reflect.Value) string {
	if v.IsZero() {
		return "zero"
	}
	if table, ok := v.Interface().(*plain.Table); ok {
		var entries []string
		for key, item := range table.All() {
			entries = append(entries, fmt.Sprint(key, "=", s.text(reflect.ValueOf(item))))
		}
		return fmt.Sprint(entries)
	}

	s.types[v.Type()] = true
	var parts []string
	switch v.Kind() {
	case reflect.Func:
		return "function"
	case reflect.Pointer, reflect.Interface:
		return v.Elem().Type().String() + " " + s.text(v.Elem())
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, s.text(item))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !value.IsZero() {
				s.set[v.Type().String()+"."+field.Name] = true
				parts = append(parts, field.Name+"="+s.text(value))
			}
		}
	default:
		return fmt.Sprintf("%#v", v.Interface())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func TestEveryFieldOfTheSchemaReachesItsDefinition(t *testing.T) {
	s := newSampler(t)
	decoded := newSurvey()
	ignored := map[string]bool{}
	for _, what := range subjects() {
		for _, p := range s.pairs(what.schema) {
			if decoded.text(s.declare(what, p.a)) != decoded.text(s.declare(what, p.b)) {
				continue
			}
			if fieldsNotDecoded[p.field] == "" && !ignored[p.field] {
				t.Errorf("Two values of %s%s give the same definition. Give %s a field of the def struct that no other entry "+
					"writes to. If the runtime has no use for it, say why in fieldsNotDecoded, in this file.", what.name, p.path, p.field)
			}
			ignored[p.field] = true
		}
	}
	for field := range fieldsNotDecoded {
		if !ignored[field] {
			t.Errorf("%s is decoded, or is gone. Remove it from fieldsNotDecoded.", field)
		}
	}
}

// surveyAll decodes every sample of every subject.
func surveyAll(t *testing.T) *survey {
	s := newSampler(t)
	decoded := newSurvey()
	for _, what := range subjects() {
		for _, p := range s.pairs(what.schema) {
			decoded.text(s.declare(what, p.a))
			decoded.text(s.declare(what, p.b))
		}
	}
	return decoded
}

func TestEveryFieldOfADefinitionIsSetByTheSchema(t *testing.T) {
	decoded := surveyAll(t)
	unset := map[string]bool{}
	for met := range decoded.types {
		if met.Kind() != reflect.Struct {
			continue
		}
		for field := range met.Fields() {
			name := met.String() + "." + field.Name
			unset[name] = !decoded.set[name]
			if unset[name] && fieldsNotInSchema[name] == "" {
				t.Errorf("Nothing that Lua declares sets %s. Give it an entry in its record, or if it is a list of definitions, "+
					"a kind and a row in kinds.BuiltIn. If it is not for Lua, say why in fieldsNotInSchema, in this file.", name)
			}
		}
	}
	for name := range fieldsNotInSchema {
		if !unset[name] {
			t.Errorf("%s is set by the schema, or is gone. Remove it from fieldsNotInSchema.", name)
		}
	}
}

// markerMethod matches the empty method by which a type of package def joins an interface such as def.Action.
var markerMethod = regexp.MustCompile(`(?m)^func \((\*?)(\w+)\) (\w+)\(\) +\{\}$`)

// Reflection cannot list the types of an interface, so this test reads them from the source.
func TestEveryActionAndMagnitudeCanBeDeclared(t *testing.T) {
	declared := map[string]bool{}
	markers := map[string]bool{}
	for met := range surveyAll(t).types {
		declared[met.String()] = true
		if met.Kind() == reflect.Interface && met.NumMethod() == 1 {
			markers[met.Method(0).Name] = true
		}
	}

	found := 0
	files, _ := filepath.Glob("../../../runtime/def/*.go") // the pattern is valid
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range markerMethod.FindAllStringSubmatch(string(source), -1) {
			name, marker := match[1]+"def."+match[2], match[3]
			if !markers[marker] {
				continue
			}
			found++
			if !declared[name] {
				t.Errorf("Nothing that Lua declares gives the %s %s. Add it to the list of its variants.", marker, name)
			}
		}
	}
	if found < len(kinds.Actions) {
		t.Errorf("markerMethod finds %d types, which is fewer than there are actions", found)
	}
}

func TestEveryKindFillsAListOfItsOwn(t *testing.T) {
	s := newSampler(t)
	owners := map[string]string{}
	for _, kind := range kindSubjects() {
		var filled []string
		for field, list := range s.declare(kind, s.value(kind.schema, 0)).Elem().Fields() {
			if list.IsZero() {
				continue
			}
			filled = append(filled, field.Name)
			if id := list.Index(0).Elem().FieldByName("ID").String(); list.Len() != 1 || id != sampleID {
				t.Errorf("One %s gives def.Feature.%s %d definitions, the first with the ID %q.", kind.name, field.Name, list.Len(), id)
			}
			if other := owners[field.Name]; other != "" {
				t.Errorf("The kinds %s and %s both fill def.Feature.%s.", other, kind.name, field.Name)
			}
			owners[field.Name] = kind.name
		}

		wanted := 1
		if kindsNotDecoded[kind.name] != "" {
			wanted = 0
		}
		if len(filled) != wanted {
			t.Errorf("The kind %s fills the lists %v of def.Feature. It must fill one, or else kindsNotDecoded, in this file, "+
				"must say why it fills none.", kind.name, filled)
		}
	}
}

// visitTypes visits each type of the schema once, those of options too.
func visitTypes(visit func(*schema.Type)) {
	seen := map[*schema.Type]bool{nil: true}
	var enter func(types ...*schema.Type)
	enter = func(types ...*schema.Type) {
		for _, t := range types {
			if seen[t] {
				continue
			}
			seen[t] = true
			visit(t)

			enter(t.Item, t.Key, t.Open)
			enter(t.Choices...)
			enter(slices.Collect(maps.Values(t.Special))...)
			for _, f := range t.Fields {
				enter(f.Type)
			}
		}
	}

	enter(kinds.Options...)
	for _, what := range slices.Concat(kindSubjects(), subjects()) {
		enter(what.schema)
	}
	for _, action := range kinds.Actions {
		enter(action.Type)
	}
}

func TestEveryNameIsOfAKind(t *testing.T) {
	visitTypes(func(name *schema.Type) {
		if name.Shape == schema.Name && kinds.Named(name.Of) == nil && !slices.Contains(kinds.BareNames, name.Of) {
			t.Errorf("nameOf(%q) names no kind. Correct it, or give the kind its row in kinds.BuiltIn.", name.Of)
		}
	})
}

// The reference has one section for each title, so a second record with that title would be left out.
func TestEveryRecordHasATitleOfItsOwn(t *testing.T) {
	fields := map[string][]string{}
	visitTypes(func(record *schema.Type) {
		if record.Shape != schema.Record {
			return
		}
		other, isTaken := fields[record.Title]
		if record.Title == "" || isTaken && !slices.Equal(other, record.FieldNames()) {
			t.Errorf("The record with the fields %v needs another title than %q.", record.FieldNames(), record.Title)
		}
		fields[record.Title] = record.FieldNames()
	})
}

// A fault of the linker's finds its line by the name of its kind, so the two layers must agree on that.
func TestEveryKindHasItsNameInTheLinker(t *testing.T) {
	s := newSampler(t)
	for _, kind := range kindSubjects() {
		if kindsNotDecoded[kind.name] != "" || kind.name == "experience" { // which has no table in the linker
			continue
		}
		feature := s.declare(kind, s.value(kind.schema, 0))
		for _, list := range feature.Elem().Fields() {
			if !list.IsZero() {
				list.Set(reflect.AppendSlice(list, list)) // defining it twice is a fault for every kind
			}
		}
		f := feature.Interface().(*def.Feature)
		f.ID, _, _ = strings.Cut(sampleID, ":")
		_, faults := runtime.New(runtime.Config{Features: []*def.Feature{f}})
		if !slices.ContainsFunc(faults, func(f *def.Fault) bool { return f.Kind == kind.name }) {
			t.Errorf("The linker has another name for the kind %s. Give both rows the same. Its faults are:\n%v", kind.name, faults)
		}
	}
}
