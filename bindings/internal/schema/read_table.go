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
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// tableKeys says which sorts of key a Lua value has.
type tableKeys struct {
	// named is set if a key is no number, and listed if a number comes before any such key.
	listed, named bool
}

// tableOf returns a value as a table, or nil, with the sorts of key that it has.
func (r *Reader) tableOf(v lua.LValue) (t *lua.LTable, keys tableKeys) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return nil, keys
	}
	for key := range value.Pairs(r.Thread, t) {
		if key.Type() != lua.LTNumber {
			keys.named = true
			break
		}
		keys.listed = true
	}
	return t, keys
}

// has reports whether a table has a field.
func (r *Reader) has(t *lua.LTable, name string) bool {
	if proxy := sandbox.ProxyOf(t); proxy != nil {
		return proxy.Get(r.Thread, lua.LString(name)) != lua.LNil
	}
	return t.RawGetString(name) != lua.LNil
}

// checkRepeats reports the keys that a table's constructor gives twice. Lua itself keeps the last without a word.
func (r *Reader) checkRepeats(t *lua.LTable) {
	if r.Lines == nil {
		return
	}
	for _, repeat := range r.Lines.RepeatedKeys(t) {
		r.within(repeat.Key, func() {
			const format = "%q is given twice; the first is on line %d"
			r.fail(repeat.Second, repeat.Key, "remove one of them", format, repeat.Key, repeat.First.Line)
		})
	}
}

// readList reads a list, or a single item as a list of one.
func (r *Reader) readList(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, keys := r.tableOf(v)
	if t.Length > 0 && (table == nil || keys.named || sandbox.RawLength(table) != t.Length) {
		return r.mismatch(t, v, at)
	}
	if table == nil || keys.named && !keys.listed {
		item := r.Read(t.Item, v, at)
		if item == nil {
			return nil
		}
		item.Key = 1.0
		return &Node{Type: t, At: at, Children: []*Node{item}}
	}

	n := &Node{Type: t, At: at}
	expected := lua.LNumber(1)
	for key, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, key, at)
		index, isNumber := key.(lua.LNumber)
		if !isNumber {
			r.fail(line, key.String(), "put it inside one of the entries", "this is a list, so it has no field %q", key.String())
			continue
		}
		if index != expected {
			gap := r.lineOf(table, expected, at)
			r.fail(gap, "", "is a variable misspelled, or not set yet?", "entry %v of the list is nil", float64(expected))
		}
		expected = index + 1
		r.readChild(n, float64(index), t.Item, item, line)
	}
	n.renumber()
	return n
}

// readMap reads a map. Two keys that stand for one full ID count as the same.
func (r *Reader) readMap(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, ok := v.(*lua.LTable)
	if !ok {
		return r.mismatch(t, v, at)
	}
	r.checkRepeats(table)

	n := &Node{Type: t, At: at}
	given := map[any]bool{}
	for written, item := range value.Pairs(r.Thread, table) {
		line := r.lineOf(table, written, at)
		if t.Listed && written.Type() == lua.LTNumber && item.Type() == lua.LTString {
			written = item
			item = t.listedItem()
		}

		key := r.scalar(t.Key, written)
		switch {
		case key == nil:
			message := fmt.Sprintf("expected %s as a key, found %s", t.Key.Expectation(), value.Describe(written))
			r.report(line, &def.Fault{Code: def.WrongValue, Message: message, Hint: "write each entry as name = value"})
		case given[key]:
			r.fail(line, written.String(), "remove one of them", "%q is given twice", key)
		default:
			given[key] = true
			r.readChild(n, key, cmp.Or(t.Special[key.(string)], t.Item), item, line)
		}
	}
	return n
}

// listedItem returns the value of a key that a map merely lists.
func (t *Type) listedItem() lua.LValue {
	if t.Item.Shape == String {
		return lua.LString("*")
	}
	return value.NewTable(0, 0)
}

// readUnion reads a value as the first choice that it fits.
func (r *Reader) readUnion(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, isTable := v.(*lua.LTable)
	var marks []string // the fields that would have chosen a record
	for _, choice := range t.Choices {
		if choice.Shape == List && isTable || choice.Shape != Record && r.scalar(choice, v) != nil {
			return r.Read(choice, v, at)
		}
		if choice.Shape != Record || !isTable {
			continue
		}
		i := slices.IndexFunc(choice.Fields, func(f Field) bool { return f.Required })
		if i < 0 || choice.Positional || r.has(table, choice.Fields[i].Name) {
			return r.Read(choice, v, at)
		}
		marks = append(marks, choice.Fields[i].Name)
	}

	if isTable {
		for key := range value.Pairs(r.Thread, table) {
			if meant := def.Suggest(key.String(), marks); meant != "" {
				return r.report(r.lineOf(table, key, at), unknownField(key.String(), meant, marks))
			}
		}
	}
	return r.mismatch(t, v, at)
}

// readData reads plain data, or a payload.
func (r *Reader) readData(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, isTable := v.(*lua.LTable)
	switch {
	case !isTable && (t.TableOnly || t.Shape == Payload):
		return r.mismatch(t, v, at)
	case t.Functions && Callable(v):
		return &Node{Type: t, At: at, Value: &Callback{Owner: r.Owner, Function: v}}
	case isTable && t.Shape == Data && !hasOwnMetatable(table):
		return r.readDataTable(t, table, at)
	}

	copied, unfit := r.Bridge.Copy(r.Thread, v)
	if unfit != nil {
		return r.fail(at, "", "", "%s %s", cmp.Or(strings.TrimPrefix(unfit.Path, "."), "it"), unfit.Problem)
	}
	return &Node{Type: t, At: at, Value: copied}
}

// hasOwnMetatable reports whether a script has given a table a metatable. That of a proxy does not count.
func hasOwnMetatable(t *lua.LTable) bool {
	return sandbox.ProxyOf(t) == nil && t.Metatable != nil && t.Metatable != lua.LNil
}

// readDataTable gives each entry a node, so that it has a line and can be patched.
func (r *Reader) readDataTable(t *Type, table *lua.LTable, at sandbox.Position) *Node {
	itemType := anyData
	if t.Functions {
		itemType = dataOrFunctions
	}
	r.checkRepeats(table)

	n := &Node{Type: t, At: at}
	for written, item := range value.Pairs(r.Thread, table) {
		key, unfit := r.Bridge.Copy(r.Thread, written)
		keyType := plain.TypeName(key)
		if unfit != nil || keyType == "table" || keyType == "vec3" {
			r.fail(at, "", "use a number or a string", "a key cannot be %s", value.Describe(written))
			continue
		}
		r.readChild(n, key, itemType, item, r.lineOf(table, written, at))
	}
	return n
}
