package schema

import (
	"cmp"
	"strings"
)

// ClassName returns the name of a record in the editor's types.
func (t *Type) ClassName() string {
	name, isAction := strings.CutPrefix(t.Title, ActionPrefix)
	if !isAction {
		return t.Title
	}
	return camelCase(name)
}

func camelCase(name string) (joined string) {
	for word := range strings.SplitSeq(name, "_") {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}

// NameType returns the alias that the editor's types have for the names of tags, attributes, features or a kind of
// definition. It takes any string, and offers those that a project has.
func NameType(of string) string { return camelCase(of) + "Name" }

var shapeLuaTypes = map[Shape]string{
	Number:  "number",
	String:  "string",
	Boolean: "boolean",
	Vector:  "vec3",
	Entity:  "Entity",
	Item:    "Item",
	Payload: "table",
	Action:  "Action",
}

// LuaType returns the type as the Lua language server writes it, without the prefix of its classes.
func (t *Type) LuaType() string {
	switch {
	case t.Shape == String && t.Words != nil:
		return `"` + strings.Join(t.Words, `"|"`) + `"`
	case t.Shape == Name:
		return NameType(t.Of)
	case t.Shape == Function:
		return "(" + t.Title + ")"
	case t.Shape == List:
		return t.listLuaType()
	case t.Shape == Map && t.Listed:
		return "table<string, " + t.Item.LuaType() + ">|string[]"
	case t.Shape == Map:
		return "table<string, " + t.Item.LuaType() + ">"
	case t.Shape == Record:
		return t.recordLuaType()
	case t.Shape == Union:
		return cmp.Or(t.Title, t.ChoicesLuaType())
	case t.Whole:
		return "integer"
	case t.TableOnly:
		return "table"
	}
	return cmp.Or(shapeLuaTypes[t.Shape], "any")
}

// listLuaType allows a single item too.
func (t *Type) listLuaType() string {
	item := t.Item.LuaType()
	if strings.Contains(item, "|") {
		return "(" + item + ")[]|" + item
	}
	return item + "[]|" + item
}

// recordLuaType allows the record's short form too. That of a ShortList is a part of its class.
func (t *Type) recordLuaType() string {
	switch {
	case t.Wraps != "":
		return t.ClassName() + "|" + t.Field(t.Wraps).Type.Item.LuaType()
	case t.Positional:
		return t.ClassName() + "|number[]"
	case t.Short != "" && !t.ShortList:
		return t.ClassName() + "|" + t.Field(t.Short).Type.LuaType()
	}
	return t.ClassName()
}

// ChoicesLuaType writes out the choices of a union, whether or not it has a title.
func (t *Type) ChoicesLuaType() string {
	choices := make([]string, len(t.Choices))
	for i, choice := range t.Choices {
		choices[i] = choice.LuaType()
	}
	return strings.Join(choices, "|")
}
