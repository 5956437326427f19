package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/decode"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Objects lists the globals that work while a feature loads.
func Objects() []*api.Object { return []*api.Object{defineObject, actionObject, dataObject} }

// Require describes the global function that loads modules.
func Require() *api.Member { return requireFunction }

var defineObject, actionObject = describeDefine(), describeAction()

// declaring returns the declaration that is being made, and the calling line.
func declaring(c api.Call, what string) (*Declared, sandbox.Position) {
	if c.Phase != api.Loading {
		sandbox.Raise(c.L, "%s works only while the file loads; move it to the top level", what)
	}
	const declarationCost = 50
	sandbox.Charge(c.L, declarationCost)
	return c.Declarer.(*Declared), sandbox.Caller(c.L)
}

const nameRule = "use letters, digits, _ and -"

func validName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool { return unicode.IsControl(c) || strings.ContainsRune(`:/\@`, c) })
}

func describeDefine() *api.Object {
	o := &api.Object{Name: "define", Class: "Define", Doc: "Declares things, in any order, while the feature loads. Each named one returns its ID."}
	o.Members = []*api.Member{
		api.Function("tags(tags: string[])", "Tags, with their parents. Several features may declare the same one.", func(c api.Call) int {
			d, at := declaring(c, "define.tags")
			for i := 1; i == 1 || c.Arg(i) != lua.LNil; i++ {
				d.tags.Children = append(d.tags.Children, d.read(c.L, schema.Tags, c.Arg(i), at, "tags", d.ID).Items()...)
			}
			return 0
		}).Variadic(),
		api.Function("structure_types(types: string[])", "Types of structure, which name sockets. Several features may declare the same one.", func(c api.Call) int {
			d, at := declaring(c, "define.structure_types")
			d.structureTypes = append(d.structureTypes, d.read(c.L, schema.StructureTypes, c.Arg(1), at, "structure_types", d.ID).Texts()...)
			return 0
		}),
		api.Function("tag_redirects(redirects: table<string, string>)", "Makes old tags, and those below them, stand for new ones.", func(c api.Call) int {
			d, at := declaring(c, "define.tag_redirects")
			d.redirects.Children = append(d.redirects.Children, d.read(c.L, schema.Redirects, c.Arg(1), at, "tag_redirects", d.ID).Items()...)
			return 0
		}),
	}
	for _, declaration := range schema.Declarations {
		signature := fmt.Sprintf("%s(name: string, definition?: %s): string", declaration.Kind, declaration.Type.LuaType())
		o.Members = append(o.Members, api.Function(signature, declaration.Doc, func(c api.Call) int { return defineNamed(c, declaration.Kind) }))
	}
	o.Members = append(o.Members,
		api.Function("state(defaults?: table, options?: StateOptions): table", "The feature's plain data, which outlives reloads.", defineState),
		api.Function("patch(kind: string, id: string, operations: PatchOperation[])", "Changes a definition while this feature is active.", definePatch),
	)
	// Any other name may be a kind that is declared later, or by another feature.
	o.Other = func(_ api.Call, kind string) lua.LValue {
		return api.Function("define."+kind+"(name: string, definition?: table)", "", func(c api.Call) int { return defineNamed(c, kind) }).Bind()
	}
	return o.Build(nil)
}

func defineNames() []string {
	names := []string{"tags", "tag_redirects", "structure_types", "state", "patch"}
	for _, d := range schema.Declarations {
		names = append(names, d.Kind)
	}
	return names
}

func tableOrEmpty(v lua.LValue) lua.LValue {
	if v == lua.LNil {
		return value.NewTable(0, 0)
	}
	return v
}

func defineNamed(c api.Call, kind string) int {
	d, at := declaring(c, "define."+kind)
	declaration := schema.Declared(kind)
	if c.Arg(1).Type() != lua.LTString {
		addNames(d.lost, c.Arg(1), 1)
		if match := def.Suggest(kind, defineNames()); declaration == nil && match != "" {
			d.fail(at, "", "", fmt.Sprintf("define has no member %q", kind), fmt.Sprintf("did you mean %q?", match)).Word = kind
		} else {
			d.fail(at, "define."+kind, "", "the name must be a string, but it is "+value.Describe(c.Arg(1)), fmt.Sprintf(`write define.%s("name", { … })`, kind))
		}
		// The file goes on, for its other faults. A name is the likeliest thing that it wanted back.
		d.lost[c.Namespace+":?"] = true
		return c.Return(lua.LString(c.Namespace + ":?"))
	}
	name := strings.TrimPrefix(c.Text(1), c.Namespace+":")
	definition := &Definition{Kind: kind, ID: c.Namespace + ":" + name, At: at}
	if !validName(name) {
		d.fail(at, kind, definition.ID, fmt.Sprintf("%q cannot be a name", name), nameRule+"; to change another feature's definition, use define.patch")
		return c.Return(lua.LString(definition.ID))
	}
	if declaration == nil {
		definition.raw = tableOrEmpty(c.Arg(2))
	} else {
		n := d.read(c.L, declaration.Type, tableOrEmpty(c.Arg(2)), at, kind, definition.ID)
		definition.Node = cmp.Or(n, &schema.Node{Type: declaration.Type, At: at})
		definition.add = decode.Definition(kind, definition.ID, definition.Node)
	}
	key := definitionKey{kind, definition.ID}
	if first := d.defined[key]; first != nil {
		place := fmt.Sprint("on line ", first.At.Line)
		if first.At.File != at.File {
			place = "at " + first.At.String()
		}
		d.fail(at, kind, definition.ID, "it is already defined "+place, "rename or remove one of them").Word = name
	} else {
		d.defined[key], d.Definitions = definition, append(d.Definitions, definition)
	}
	return c.Return(lua.LString(definition.ID))
}

func defineState(c api.Call) int {
	d, at := declaring(c, "define.state")
	if d.defaults != nil {
		d.fail(at, "state", d.ID, "it is already defined at "+d.defaults.At.String(), "a feature has one state: define it in a module, and require that")
		return c.Return(c.StateTable())
	}
	d.defaults = cmp.Or(d.read(c.L, schema.StateDefaults, tableOrEmpty(c.Arg(1)), at, "state", d.ID), &schema.Node{Type: schema.StateDefaults, At: at})
	d.stateOptions = d.read(c.L, schema.StateOptions, tableOrEmpty(c.Arg(2)), at, "state", d.ID)
	return c.Return(c.StateTable())
}

func definePatch(c api.Call) int {
	d, at := declaring(c, "define.patch")
	if c.Arg(1).Type() != lua.LTString || c.Arg(2).Type() != lua.LTString {
		d.fail(at, "define.patch", "", fmt.Sprintf("the kind and the id must each be a string, but they are %s and %s", value.Describe(c.Arg(1)), value.Describe(c.Arg(2))),
			`write define.patch("ability", "hero:dash", { … })`)
		return 0
	}
	r := d.reader(c.L)
	p := &patch{kind: c.Text(1), id: schema.ID(c.Namespace, c.Text(2)), at: at, operations: r.Operations(c.Arg(3), at)}
	d.patches, d.faults = append(d.patches, p), append(d.faults, d.own(r.Faults, "patch of", p.id)...)
	return 0
}

func describeAction() *api.Object {
	o := &api.Object{Name: "action", Class: "Actions", Doc: "Makes the actions of a manifest, an experience or an action set."}
	for _, kind := range schema.Actions {
		o.Members = append(o.Members, api.Function(kind.Signature(), kind.Doc, func(c api.Call) int {
			d, at := declaring(c, kind.Type.Title)
			r := d.reader(c.L)
			made := &schema.Made{Node: r.Action(kind, c.Arg, at)}
			if d.faults = append(d.faults, d.own(r.Faults, kind.Type.Title, "")...); made.Node != nil {
				d.actions = append(d.actions, made)
			}
			return c.Return(&lua.LUserData{Value: made, Metatable: lua.LNil})
		}))
	}
	// A misspelled action is a fault that lets the file go on, so that its other faults are found too.
	o.Other = func(c api.Call, name string) lua.LValue {
		if c.Phase != api.Loading {
			return nil
		}
		d, at := declaring(c, "action")
		hint := "the actions are " + strings.Join(slices.Sorted(slices.Values(o.Names())), ", ")
		if match := def.Suggest(name, o.Names()); match != "" {
			hint = fmt.Sprintf("did you mean %q?", match)
		}
		d.fail(at, "", "", fmt.Sprintf("action has no member %q", name), hint).Word = name
		return sandbox.Func(func(L *lua.LState) int {
			L.Push(&lua.LUserData{Value: &schema.Made{}, Metatable: lua.LNil})
			return 1
		})
	}
	return o.Build(nil)
}
