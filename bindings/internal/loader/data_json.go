package loader

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/jsonfile"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// readJSON is data.json. The script is charged an instruction for each byte and each value.
func readJSON(c api.Call) int {
	d, _ := declaring(c, "data.json")
	f := d.jsonFile(c.L, c.Text(1))

	sandbox.Charge(c.L, int64(len(f.Data)))
	document, problem := jsonfile.Read(f.Data)
	if problem != nil {
		at := sandbox.Position{File: f.Path, Line: problem.Line}
		sandbox.Rethrow(c.L, &sandbox.Error{Position: at, Message: problem.Message + "; " + problem.Hint})
	}
	for _, w := range document.Warnings {
		d.Script.Warn(&def.Fault{Origin: def.Origin{File: f.Path, Line: w.Line}, Message: w.Message, Hint: w.Hint})
	}

	sandbox.Charge(c.L, int64(document.Values))
	return c.Return(luaOfJSON(document.Root))
}

// jsonFile returns the file that data.json was asked for, or raises an error.
func (d *Declared) jsonFile(L *lua.LState, name string) *File {
	key := d.parseFileName(L, "data.json", name)
	if !isJSON(key.name) {
		const format = "data.json: %q is not named as a JSON file; save it as JSON, with a name that ends in one of %s"
		sandbox.Raise(L, format, name, strings.Join(jsonExtensions, ", "))
	}
	f := d.use(key)
	if f == nil {
		known := only(sortedKeys(key.sourceIn(d.catalog, d.home).Files), isJSON)
		hint := cmp.Or(value.DidYouMean(key.name, known), "; put it in the feature's folder")
		sandbox.Raise(L, "data.json: there is no file %q%s", name, hint)
	}
	if f.Err != nil {
		sandbox.Raise(L, "data.json: %s: %v", f.Path, f.Err)
	}
	return f
}

// luaOfJSON returns a value of a [jsonfile.Document] as new tables.
func luaOfJSON(v any) lua.LValue {
	switch v := v.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case []any:
		return value.List(v, func(item any) lua.LValue {
			if item == nil {
				return lua.LFalse // nil would end the list for # and ipairs
			}
			return luaOfJSON(item)
		})
	case jsonfile.Object:
		t := value.NewTable(0, len(v))
		for _, member := range v {
			if member.Value != nil {
				t.RawSetString(member.Key, luaOfJSON(member.Value))
			}
		}
		return t
	}
	return lua.LNil
}
