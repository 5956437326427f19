// Package schema checks Lua values against types. Package kinds has the types themselves.
//
// A [Reader] reads a Lua value against a [Type]. That gives a tree of [Node]s in the expanded form: short forms are
// written out, names are full IDs, and each field has its line. Decoding, patches, reload reports and `runner show`
// all work on those trees.
package schema

import (
	"cmp"
	"strings"
)

// Shape is the basic form of a [Type].
type Shape uint8

// The shapes.
const (
	Number Shape = iota + 1
	String
	Boolean
	Vector
	Function
	// Name is a tag, an attribute, a feature or the ID of a definition.
	Name
	Entity
	Item
	// Data is any plain data, read as a tree of nodes.
	Data
	// Payload is a table of plain data, read as one value.
	Payload
	List
	// Map is a table whose keys the author chooses, and Record one with fixed fields.
	Map
	Record
	Union
	// Action is what one of the action functions returned.
	Action
	// Raw is a Lua value that is kept as it is, to be read later.
	Raw
)

// Type says which values may stand in some place.
type Type struct {
	Shape Shape
	// Title names a record or union in the editor's types. For a function it is the signature.
	Title string
	// Expects says in messages what is wanted, where the shape alone would be unclear.
	Expects string

	// Of is what a Name names, such as "tag" or a kind of definition, and Noun is what messages call that.
	Of, Noun string
	// Bare keeps a Name as it is written. Any other Name gets its feature's ID in front.
	Bare bool
	// Words are the only values of a String. For a Name, they are those that are not IDs.
	Words []string

	// Whole, Positive and NotNegative narrow a Number. Unbounded allows math.huge.
	Whole, Positive, NotNegative, Unbounded bool
	// TableOnly narrows Data to a table. Functions lets it hold functions too.
	TableOnly, Functions bool

	// Item is the type of a List's or Map's values, and Key that of a Map's keys.
	Item, Key *Type
	// Length, unless zero, is the exact length of a List.
	Length int
	// Special holds the types of a Map's values at some keys.
	Special map[string]*Type
	// Listed lets a Map be written as a list of its keys. Each then has an empty table, or "*" for a string.
	Listed bool

	// Fields are those of a Record.
	Fields []Field
	// Short is the field that a value which is no table stands for. ShortList makes a list stand for it too.
	Short     string
	ShortList bool
	// OneOf lists fields of which exactly one must be given.
	OneOf []string
	// Open lets a Record have other fields, of this type, unless they look like misspellings.
	Open *Type
	// OpenIsDefinition makes the names of those other fields the IDs of definitions.
	OpenIsDefinition bool
	// Positional lets the fields be written as a list, in order.
	Positional bool
	// Wraps is a field that is a list of records. A table without that field stands for one of those records.
	Wraps string
	// Inherits is set for a kind of definition whose field [BasedOn] names another, which gives the fields left out.
	Inherits bool
	// AnyOrder, if set, reports whether a Record means the same at any place in its list. Two features that append
	// such records get no warning about their order.
	AnyOrder func(*Node) bool

	// Choices are the types of a Union, which are tried in turn. A table goes to the first record whose first required
	// field it has.
	Choices []*Type
}

// Field is a part of a record.
type Field struct {
	Name string
	Type *Type
	Doc  string
	// Default is what an absent field means, if that is a plain value. Patches start from it.
	Default  any
	Required bool
	// Unpatchable marks a field of a definition that is needed before any patch applies.
	Unpatchable bool
	// ByKey marks a table whose entries are inherited one by one.
	ByKey bool
	// KeepsFalse marks a field of plain data for which false is a value, and does not take an inherited one away.
	KeepsFalse bool
}

// The types that reading itself needs.
var (
	anyNumber       = &Type{Shape: Number}
	anyString       = &Type{Shape: String}
	anyData         = &Type{Shape: Data}
	dataOrFunctions = &Type{Shape: Data, Functions: true}
)

// Field returns the field of a record with this name, or nil.
func (t *Type) Field(name string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return &t.Fields[i]
		}
	}
	return nil
}

// FieldNames returns the names of a record's fields.
func (t *Type) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	return names
}

func (t *Type) isTag() bool { return t.Shape == Name && t.Of == "tag" }

var shapeExpectations = map[Shape]string{
	String:   "a string",
	Boolean:  "true or false",
	Vector:   "a vec3",
	Function: "a function",
	Entity:   "an entity",
	Item:     "an item",
	List:     "a list",
	Action:   "an action, such as action.grant_abilities({ … })",
}

// Expectation says in words what the type takes.
func (t *Type) Expectation() string {
	switch {
	case t.Expects != "":
		return t.Expects
	case t.Shape == Number:
		return t.numberExpectation()
	case t.Shape == String && t.Words != nil:
		return `one of "` + strings.Join(t.Words, `", "`) + `"`
	case t.isTag():
		return "a tag, as a string"
	case t.Shape == Name:
		return "the name of " + withArticle(t.Noun) + ", as a string"
	case t.Shape == Union:
		options := make([]string, len(t.Choices))
		for i, choice := range t.Choices {
			options[i] = choice.Expectation()
		}
		return strings.Join(options, ", or ")
	case t.Shape == Data && !t.TableOnly:
		return "plain data"
	}
	return cmp.Or(shapeExpectations[t.Shape], "a table")
}

func (t *Type) numberExpectation() string {
	text := "a finite number"
	if t.Whole {
		text = "a whole number"
	} else if t.Positive || t.NotNegative {
		text = "a number"
	}

	if t.Positive {
		return text + " above zero"
	}
	if t.NotNegative {
		return text + " of zero or more"
	}
	return text
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// ID returns the full ID of a name that a feature uses.
func ID(feature, name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return feature + ":" + name
}
