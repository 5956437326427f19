// Package kinds describes all that a feature may declare, with a file for each kind of definition.
//
// An entry of a record gives a field's name in Lua, its type, the field of the def struct that it goes to, and its
// text for the manual:
//
//	field("period", positive, &e.Period, "Seconds between executions, which change the base.")
//
// Validation, decoding, patches, the reference and the editor's types all follow from that entry. The file record.go
// has the sorts of entry, and decoder.go the types. After a change, run go generate ./bindings/...
package kinds

import (
	"reflect"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// BuiltIn lists the kinds of named definition, in the order of the reference. Each is a function of define.
var BuiltIn = []*Kind{
	attributesKind,
	effectKind.inherits(),
	abilityKind.inherits(),
	abilitySetKind,
	relationshipsKind,
	inputKind,
	cameraModeKind.inherits(),
	cameraEffectKind,
	componentKind,
	pawnKind.inherits("base", "components"),
	mapKind,
	itemKind.inherits("fragments"),
	fragmentKind,
	lootKind,
	pickupKind.inherits(),
	structureKind.inherits("base", "components"),
	screenKind,
	messageKind,
	actionSetKind,
	experienceKind,
	ownKind,
}

// Kind is a kind of named definition, such as "effect".
type Kind struct {
	Name string
	Doc  string
	Type *schema.Type
	// Decode turns a node of Type into the definition with an ID.
	Decode func(id string, n *schema.Node) Adder
	// IDsIn returns the IDs of a feature's definitions of this kind. It is nil for a kind that the runtime has no use for.
	IDsIn func(*def.Feature) []string
	// NameDepth is how many levels of a definition's table declare names that others use, as the keys of an attribute
	// set do. If the definition is faulty, the uses of those names are not reported as well.
	NameDepth int

	// isFieldType lets the fields of a feature's own kind have this kind's bare name as their type, if that is reserved.
	isFieldType bool
}

// Adder adds one definition to a feature. It always adds the same pointer, by which a world sees that nothing changed.
type Adder interface{ AddTo(*def.Feature) }

// adder is the Adder of a built-in kind.
type adder[T any] struct {
	_ struct{} `snapshot:"fixed"`

	definition *T
	// list is the kind's own, and captures nothing.
	list func(*def.Feature) *[]*T `snapshot:"share"`
}

func (a *adder[T]) AddTo(f *def.Feature) { *a.list(f) = append(*a.list(f), a.definition) }

// noAdder is the Adder of a definition that the runtime has no use for.
type noAdder struct{}

func (noAdder) AddTo(*def.Feature) {}

// newKind returns a kind whose definitions go to one list of a feature. T must have a field ID, which it fills in.
func newKind[T any](name, doc string, body Decoder[T], list func(*def.Feature) *[]*T) *Kind {
	idField, ok := reflect.TypeFor[T]().FieldByName("ID")
	if !ok {
		panic("kinds: the struct of the kind " + name + " has no field ID")
	}
	decode := func(id string, n *schema.Node) Adder {
		definition := new(body.Decode(n))
		reflect.ValueOf(definition).Elem().FieldByIndex(idField.Index).SetString(id)
		return &adder[T]{definition: definition, list: list}
	}
	idsIn := func(f *def.Feature) (ids []string) {
		for _, definition := range *list(f) {
			if definition != nil {
				ids = append(ids, reflect.ValueOf(definition).Elem().FieldByIndex(idField.Index).String())
			}
		}
		return ids
	}
	return &Kind{Name: name, Doc: doc, Type: body.Type, Decode: decode, IDsIn: idsIn, isFieldType: true}
}

// noFieldType makes the kind's name a plain default among the fields of features' own kinds, and no type.
func (k *Kind) noFieldType() *Kind {
	k.isFieldType = false
	return k
}

// inherits gives the kind the field based_on. The entries of the fields in byKey are inherited one by one.
func (k *Kind) inherits(byKey ...string) *Kind {
	doc := "Gives the fields left out here. A field that is `false` is not inherited."
	if len(byKey) > 0 {
		doc += " The entries of `" + strings.Join(byKey, "` and `") + "` are inherited one by one."
	}
	for _, name := range byKey {
		k.Type.Field(name).ByKey = true
	}
	addBasedOn(k.Type, k.Name, doc)
	return k
}

// addBasedOn lets the definitions of a kind, which are of a type, be based on one another.
func addBasedOn(t *schema.Type, kind, doc string) {
	t.Inherits = true
	t.Fields = append(t.Fields, option(schema.BasedOn, nameOf(kind), doc).unpatchable().Field)
}

// declaresNames sets [Kind.NameDepth].
func (k *Kind) declaresNames(depth int) *Kind {
	k.NameDepth = depth
	return k
}

// Named returns the built-in kind with a name, or nil.
func Named(name string) *Kind {
	for _, kind := range BuiltIn {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// firstNames are the names that define had in release 0.1.0. The list never grows.
var firstNames = []string{
	"ability", "ability_set", "action_set", "attributes", "camera_effect", "camera_mode", "component", "effect",
	"experience", "fragment", "input", "item", "kind", "loot", "map", "patch", "pawn", "pickup", "relationships", "state",
	"structure", "structure_types", "tag_redirects", "tags",
}

// IsReserved reports whether no feature's own kind may have a name. Any other function of define came after the first
// release, so a feature may already have a kind of that name, and keeps it.
func IsReserved(name string) bool { return slices.Contains(firstNames, name) }

// Noun returns what messages call a definition of a kind.
func Noun(kind string) string {
	switch kind {
	case "attributes":
		return "attribute set"
	case "loot":
		return "loot table"
	}
	return strings.ReplaceAll(kind, "_", " ")
}

// BareNames lists what a name can stand for beside a definition. Such names have no feature in front of them.
var BareNames = []string{"tag", "attribute", "feature"}
