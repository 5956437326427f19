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

// lineOf returns the line of a field, or of its table, or else the line given.
func (r *Reader) lineOf(t *lua.LTable, key lua.LValue, fallback sandbox.Position) sandbox.Position {
	if r.Lines != nil {
		if at, ok := r.Lines.FieldPosition(t, key); ok {
			return at
		}
		if at, ok := r.Lines.TablePosition(t); ok {
			return at
		}
	}
	return fallback
}

// within reads with one more step on the path.
func (r *Reader) within(key any, read func()) {
	depth := len(r.path)
	r.path = append(r.path, key)
	read()
	r.path = r.path[:min(depth, len(r.path))]
}

// add reads a child, and keeps it unless it is faulty.
func (r *Reader) add(parent *Node, key any, t *Type, v lua.LValue, at sandbox.Position) {
	r.within(key, func() {
		if child := r.Read(t, v, at); child != nil {
			child.Key = key
			parent.Children = append(parent.Children, child)
		} else {
			parent.Lost = append(parent.Lost, (&Node{Key: key}).Label())
		}
	})
}

func (r *Reader) checkRepeats(t *lua.LTable) {
	if r.Lines == nil {
		return
	}
	for _, repeat := range r.Lines.RepeatedKeys(t) {
		r.within(repeat.Key, func() {
			r.fail(repeat.Second, repeat.Key, "remove one of them", "%q is given twice; the first is on line %d", repeat.Key, repeat.First.Line)
		})
	}
}

// shape reports whether a value is a table with list items, and whether with other keys.
func (r *Reader) shape(v lua.LValue) (t *lua.LTable, listed, named bool) {
	t, _ = v.(*lua.LTable)
	if t != nil {
		for key := range value.Pairs(r.Thread, t) {
			if key.Type() == lua.LTNumber {
				listed = true
			} else {
				return t, listed, true
			}
		}
	}
	return t, listed, false
}

func (r *Reader) list(t *Type, v lua.LValue, at sandbox.Position) *Node {
	n := &Node{Type: t, At: at}
	table, listed, named := r.shape(v)
	if t.Length > 0 && (table == nil || named || sandbox.RawLength(table) != t.Length) {
		return r.mismatch(t, v, at)
	}
	if table == nil || named && !listed {
		if item := r.Read(t.Item, v, at); item != nil {
			item.Key, n.Children = 1.0, []*Node{item}
			return n
		}
		return nil
	}
	next := 1.0
	for key, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, key, at)
		index, isNumber := key.(lua.LNumber)
		if !isNumber {
			r.fail(line, key.String(), "put it inside one of the entries", "this is a list, so it has no field %q", key.String())
			continue
		}
		if float64(index) != next {
			r.fail(r.lineOf(table, lua.LNumber(next), at), "", "is a variable misspelled, or not set yet?", "entry %v of the list is nil", next)
		}
		next = float64(index) + 1
		r.add(n, float64(index), t.Item, item, line)
	}
	n.renumber()
	return n
}

func (n *Node) renumber() {
	for i, child := range n.Children {
		child.Key = float64(i + 1)
	}
}

// entries reads a map.
func (r *Reader) entries(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, ok := v.(*lua.LTable)
	if !ok {
		return r.mismatch(t, v, at)
	}
	n, given := &Node{Type: t, At: at}, map[any]bool{}
	r.checkRepeats(table)
	for k, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, k, at)
		if t.Listed && k.Type() == lua.LTNumber && item.Type() == lua.LTString {
			if k, item = item, value.NewTable(0, 0); t.Item.Kind == String {
				item = lua.LString("*")
			}
		}
		switch key := r.scalar(t.Key, k); {
		case key == nil:
			message := fmt.Sprintf("expected %s as a key, found %s", t.Key.Expectation(), value.Describe(k))
			r.report(line, &def.Fault{Code: def.WrongValue, Message: message, Hint: "write each entry as name = value"})
		case given[key]:
			r.fail(line, k.String(), "remove one of them", "%q is given twice", key)
		default:
			given[key] = true
			r.add(n, key, cmp.Or(t.Special[key.(string)], t.Item), item, line)
		}
	}
	return n
}

// entryKey lets a patch find an entry of a list by name.
const entryKey = "key"

func (r *Reader) record(t *Type, v lua.LValue, at sandbox.Position) *Node {
	n := &Node{Type: t, At: at}
	table, listed, named := r.shape(v)
	if table == nil && t.Short != "" || t.ShortList && !named {
		short := t.Field(t.Short).Type
		if table == nil && r.scalar(cmp.Or(short.Item, short), v) == nil && (!t.ShortList || v.Type() != lua.LTString) {
			return r.mismatch(&Type{Expects: cmp.Or(t.Expects, short.Expectation()+", or a table")}, v, at)
		}
		if t.ShortList && table == nil {
			short = list(tagName)
		}
		child := r.Read(short, v, at)
		if child == nil {
			return nil
		}
		child.Key, child.Type, n.Children = t.Short, t.Field(t.Short).Type, []*Node{child}
		return n
	}
	if table == nil {
		return r.mismatch(t, v, at)
	}

	if t.Wraps != "" && named && !r.names(table, t.Wraps) {
		if list := r.Read(t.Field(t.Wraps).Type, v, at); list != nil {
			list.Key, list.implied, n.Children = t.Wraps, true, []*Node{list}
		} else {
			n.Lost = append(n.Lost, t.Wraps)
		}
		return n
	}

	r.checkRepeats(table)
	var given []string
	for k, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, k, at)
		if listed && t.Short != "" && !t.ShortList && k == lua.LNumber(1) && !r.has(table, t.Short) {
			k = lua.LString(t.Short)
		}
		if i, ok := k.(lua.LNumber); ok && t.Positional && i >= 1 && int(i) <= len(t.Fields) && !r.has(table, t.Fields[int(i)-1].Name) {
			k = lua.LString(t.Fields[int(i)-1].Name)
		}
		name, isName := k.(lua.LString)
		if !isName {
			r.fail(line, "", "its fields are "+strings.Join(t.FieldNames(), ", "), "found %s without a field name", value.Describe(item))
			continue
		}
		if f, meant := r.fieldFor(t, string(name), line); f != nil {
			if t.OpenIsDefinition && f == t.Open {
				name = lua.LString(ID(r.Feature, string(name)))
			}
			r.add(n, string(name), f, item, line)
			given = append(given, string(name))
		} else {
			given, n.Lost = append(given, meant), append(n.Lost, meant)
		}
	}
	// A whole definition stays, so that its other faults are found and nothing reports it as unknown.
	if !r.complete(n, given) && (len(r.path) > 0 || !r.KeepRoot) {
		return nil
	}
	return n
}

// names reports whether a table has a field, or one that is that field misspelled.
func (r *Reader) names(t *lua.LTable, field string) bool {
	for key := range value.Pairs(r.Thread, t) {
		if name := key.String(); name == field || def.Suggest(name, []string{field}) != "" && name[0] == field[0] {
			return true
		}
	}
	return false
}

// fieldFor returns the type of a field. For an unknown one it reports a fault, and returns what was meant.
func (r *Reader) fieldFor(t *Type, name string, at sandbox.Position) (field *Type, meant string) {
	if f := t.Field(name); f != nil {
		return f.Type, ""
	}
	if name == entryKey && len(r.path) > 0 {
		return text, ""
	}
	meant = def.Suggest(name, t.FieldNames())
	if t.Open != nil && (meant == "" || len(name) > len(meant)+1 || len(name) < len(meant)-1) {
		return t.Open, ""
	}
	r.within(name, func() { r.report(at, unknownField(name, meant, t.FieldNames())) })
	return nil, meant
}

// complete reports whether a record has the fields that it needs. One that was given but is faulty is
// not reported again.
func (r *Reader) complete(n *Node, given []string) bool {
	ok := true
	for _, f := range n.Type.Fields {
		if f.Required && n.Get(f.Name) == nil {
			if ok = false; !slices.Contains(given, f.Name) {
				r.fail(n.At, "", "give it "+f.Type.Expectation(), "the field %q is missing", f.Name)
			}
		}
	}
	if options := n.Type.OneOf; options != nil {
		chosen := slices.DeleteFunc(slices.Clone(options), func(name string) bool { return !slices.Contains(given, name) })
		if len(chosen) != 1 {
			r.fail(n.At, "", "give exactly one of "+strings.Join(options, ", "), "it has %s", cmp.Or(strings.Join(chosen, " and "), "none of the fields it needs"))
		}
		ok = ok && len(chosen) == 1 && n.Get(chosen[0]) != nil
	}
	return ok
}
