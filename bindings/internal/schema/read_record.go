package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// EntryKey is a field that any record within a definition may have. It lets a patch find an entry of a list by name.
const EntryKey = "key"

// readRecord reads a record in any of its forms.
func (r *Reader) readRecord(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, keys := r.tableOf(v)
	switch {
	case table == nil && t.Short != "", t.ShortList && !keys.named:
		return r.readShortForm(t, v, at)
	case table == nil:
		return r.mismatch(t, v, at)
	case t.Wraps != "" && keys.named && !r.hasRoughly(table, t.Wraps):
		return r.readWrapped(t, v, at)
	}

	n := &Node{Type: t, At: at}
	const usualFields = 16 // so many names fit on the stack
	if t.Inherits && r.namesBase(t, table) {
		// What it lacks is known only once it has inherited.
		r.heir = t
		r.readFields(n, table, keys, nil)
		r.heir = nil
		return n
	}
	given := r.readFields(n, table, keys, make([]string, 0, usualFields))
	complete := r.checkComplete(n, given)
	isKeptRoot := r.KeepRoot && len(r.path) == 0
	if !complete && !isKeptRoot {
		return nil
	}
	return n
}

// readShortForm reads a value that stands for a record with only its [Type.Short] field.
func (r *Reader) readShortForm(t *Type, v lua.LValue, at sandbox.Position) *Node {
	fieldType := t.Field(t.Short).Type
	readAs := fieldType
	switch {
	case v.Type() == lua.LTTable:
	case t.ShortList && v.Type() == lua.LTString:
		// The entries of such a list are a union, of which a string can only be the first choice.
		readAs = &Type{Shape: List, Item: fieldType.Item.Choices[0]}
	case r.scalar(cmp.Or(fieldType.Item, fieldType), v) == nil:
		return r.mismatch(&Type{Expects: cmp.Or(t.Expects, fieldType.Expectation()+", or a table")}, v, at)
	}

	child := r.Read(readAs, v, at)
	if child == nil {
		return nil
	}
	child.Key = t.Short
	child.Type = fieldType
	return &Node{Type: t, At: at, Children: []*Node{child}}
}

// readWrapped reads a table that stands for the only entry of the record's [Type.Wraps] field. It may have the record's
// other fields too, which are read with the entry's and then moved up.
func (r *Reader) readWrapped(t *Type, v lua.LValue, at sandbox.Position) *Node {
	listType := t.Field(t.Wraps).Type
	others := slices.DeleteFunc(slices.Clone(t.Fields), func(f Field) bool { return f.Name == t.Wraps })
	widened := new(*listType)
	widened.Item = new(*listType.Item)
	widened.Item.Fields = slices.Concat(listType.Item.Fields, others)

	list := r.Read(widened, v, at)
	if list == nil {
		return &Node{Type: t, At: at, Lost: []string{t.Wraps}}
	}
	list.Type = listType
	list.Key = t.Wraps
	list.implied = true
	n := &Node{Type: t, At: at, Children: []*Node{list}}
	for _, entry := range list.Children {
		entry.Type = listType.Item
		for _, f := range others {
			if child := entry.Get(f.Name); child != nil {
				n.Children = append(n.Children, child)
				entry.Children = slices.DeleteFunc(entry.Children, func(other *Node) bool { return other == child })
			}
		}
	}
	return n
}

// hasRoughly reports whether a table has a field, or one that is that field misspelled.
func (r *Reader) hasRoughly(t *lua.LTable, field string) bool {
	for key := range value.Pairs(r.Thread, t) {
		name := key.String()
		if name == field || def.Suggest(name, []string{field}) != "" && name[0] == field[0] {
			return true
		}
	}
	return false
}

// readFields reads a table into a record's node. It appends to given the fields that the author gave or meant to,
// faulty or not.
func (r *Reader) readFields(n *Node, table *lua.LTable, keys tableKeys, given []string) []string {
	t := n.Type
	r.checkRepeats(table)
	for key, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, key, n.At)
		name, ok := r.fieldName(t, table, keys, key)
		if !ok {
			r.fail(line, "", "its fields are "+strings.Join(t.FieldNames(), ", "), "found %s without a field name", value.Describe(item))
			continue
		}

		fieldType, meant := r.fieldType(t, name, line)
		if fieldType == nil {
			given = append(given, meant)
			n.Lost = append(n.Lost, meant)
			continue
		}
		if t.OpenIsDefinition && fieldType == t.Open {
			name = ID(r.Feature, name)
		}
		r.readChild(n, name, fieldType, item, line)
		given = append(given, name)
	}
	return given
}

// fieldName returns the name of the field that a key stands for. A number may stand for one that the table does not
// also name: 1 for the short field, and any place for those of a positional record.
func (r *Reader) fieldName(t *Type, table *lua.LTable, keys tableKeys, key lua.LValue) (name string, ok bool) {
	switch key := key.(type) {
	case lua.LString:
		return string(key), true
	case lua.LNumber:
		if key == 1 && keys.listed && t.Short != "" && !t.ShortList && !r.has(table, t.Short) {
			return t.Short, true
		}
		if t.Positional && key >= 1 && int(key) <= len(t.Fields) {
			name = t.Fields[int(key)-1].Name
			return name, !r.has(table, name)
		}
	}
	return "", false
}

// fieldType returns the type of a field. For an unknown one it reports a fault, and returns nil and what was meant.
func (r *Reader) fieldType(t *Type, name string, at sandbox.Position) (fieldType *Type, meant string) {
	if f := t.Field(name); f != nil {
		return f.Type, ""
	}
	if name == EntryKey && len(r.path) > 0 {
		return anyString, ""
	}

	meant = def.Suggest(name, t.FieldNames())
	isMisspelled := meant != "" && len(name) <= len(meant)+1 && len(name) >= len(meant)-1
	if t.Open != nil && !isMisspelled {
		return t.Open, ""
	}
	r.within(name, func() { r.report(at, unknownField(name, meant, t.FieldNames())) })
	return nil, meant
}

// unknownField returns the fault of a name that is none of some fields. Meant is the one that it resembles, or empty.
func unknownField(name, meant string, fields []string) *def.Fault {
	f := &def.Fault{Code: def.UnknownField, Message: fmt.Sprintf("unknown field %q", name), Word: name, Suggestion: meant}
	if meant != "" {
		f.Hint = didYouMean(meant)
	} else {
		f.Hint = "the fields are " + strings.Join(fields, ", ")
	}
	return f
}

// checkComplete returns whether a record has the fields that it needs, and reports those that it lacks. One that was
// given but is faulty is not reported again.
func (r *Reader) checkComplete(n *Node, given []string) bool {
	complete := true
	for _, f := range n.Type.Fields {
		if !f.Required || n.Get(f.Name) != nil {
			continue
		}
		complete = false
		if !slices.Contains(given, f.Name) {
			r.fail(n.At, "", "give it "+f.Type.Expectation(), "the field %q is missing", f.Name)
		}
	}

	options := n.Type.OneOf
	if options == nil {
		return complete
	}
	chosen := slices.DeleteFunc(slices.Clone(options), func(name string) bool { return !slices.Contains(given, name) })
	if len(chosen) != 1 {
		found := cmp.Or(strings.Join(chosen, " and "), "none of the fields it needs")
		r.fail(n.At, "", "give exactly one of "+strings.Join(options, ", "), "it has %s", found)
		return false
	}
	return complete && n.Get(chosen[0]) != nil
}
