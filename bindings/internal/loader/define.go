package loader

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Objects lists the globals that work while a feature loads.
func Objects() []*api.Object { return []*api.Object{defineObject, actionObject, dataObject} }

// declarationCost is the instructions that a script is charged for each call of those globals.
const declarationCost = 50

// declaring returns the declaration that is being made, and the calling line. After loading it raises an error.
func declaring(c api.Call, function string) (*Declared, sandbox.Position) {
	if c.Phase != api.Loading {
		sandbox.Raise(c.L, "%s works only while the file loads; move it to the top level", function)
	}
	sandbox.Charge(c.L, declarationCost)
	return c.Declarer.(*Declared), sandbox.Caller(c.L)
}

var defineObject = newDefineObject()

// newDefineObject describes the global define, which has a function for each built-in kind.
func newDefineObject() *api.Object {
	o := &api.Object{
		Name:  "define",
		Class: "Define",
		Doc:   "Declares things, in any order, while the feature loads. Each named one returns its ID.",
	}
	definer := func(kind string) func(api.Call) int {
		return func(c api.Call) int { return defineNamed(c, o, kind) }
	}

	o.Members = []*api.Member{
		api.Function("tags(tags: string[])",
			"Tags, with their parents. Several features may declare the same one.", defineTags).Variadic(),
		api.Function("structure_types(types: string[])",
			"Types of structure, which name sockets. Several features may declare the same one.", defineStructureTypes),
		api.Function("tag_redirects(redirects: table<string, string>)",
			"Makes old tags, and those below them, stand for new ones.", defineRedirects),
		api.Function("item_redirects(redirects: table<string, string>)",
			"Turns the stacks of items that are no longer defined into stacks of others, on a reload or a load.", defineItemRedirects),
	}
	for _, kind := range kinds.BuiltIn {
		signature := fmt.Sprintf("%s(name: string, definition?: %s): string", kind.Name, kind.Type.LuaType())
		o.Members = append(o.Members, api.Function(signature, kind.Doc, definer(kind.Name)))
	}
	o.Members = append(o.Members,
		api.Function("state(defaults?: table, options?: StateOptions): table",
			"The feature's plain data, which outlives reloads.", defineState),
		api.Function("patch(kind: string, id: string, operations: PatchOperation[])",
			"Changes a definition while this feature is active.", definePatch),
	)

	// Any other name may be a kind that is declared later, or by another feature.
	o.Other = func(_ api.Call, kind string) lua.LValue {
		return api.Function("define."+kind+"(name: string, definition?: table)", "", definer(kind)).Bind()
	}
	return o.Build(nil)
}

func tableOrEmpty(v lua.LValue) lua.LValue {
	if v == lua.LNil {
		return value.NewTable(0, 0)
	}
	return v
}

func defineTags(c api.Call) int {
	d, at := declaring(c, "define.tags")
	for i := 1; i == 1 || c.Arg(i) != lua.LNil; i++ {
		n := d.read(c.L, kinds.Tags.Type, c.Arg(i), at, "tags", d.ID)
		d.tags.Children = append(d.tags.Children, n.Items()...)
	}
	return 0
}

func defineStructureTypes(c api.Call) int {
	d, at := declaring(c, "define.structure_types")
	n := d.read(c.L, kinds.StructureTypes.Type, c.Arg(1), at, "structure_types", d.ID)
	d.structureTypes = append(d.structureTypes, kinds.StructureTypes.Decode(n)...)
	return 0
}

func defineRedirects(c api.Call) int {
	d, at := declaring(c, "define.tag_redirects")
	n := d.read(c.L, kinds.Redirects.Type, c.Arg(1), at, "tag_redirects", d.ID)
	d.redirects.Children = append(d.redirects.Children, n.Items()...)
	return 0
}

func defineItemRedirects(c api.Call) int {
	d, at := declaring(c, "define.item_redirects")
	n := d.read(c.L, kinds.ItemRedirects.Type, c.Arg(1), at, "item_redirects", d.ID)
	d.itemRedirects.Children = append(d.itemRedirects.Children, n.Items()...)
	return 0
}

// defineNamed is define.KIND(name, definition). After a fault it still returns an ID, so that the file goes on and its
// other faults are found.
func defineNamed(c api.Call, define *api.Object, kind string) int {
	d, at := declaring(c, "define."+kind)
	if c.Arg(1).Type() != lua.LTString {
		placeholder := c.Namespace + ":?"
		d.lostNames[placeholder] = true
		addNames(d.lostNames, c.Arg(1), 1)
		d.report(d.nameIsNoString(c.Arg(1), at, define, kind))
		return c.Return(lua.LString(placeholder))
	}

	name := strings.TrimPrefix(c.Text(1), c.Namespace+":")
	definition := &Definition{Kind: kind, ID: c.Namespace + ":" + name, At: at}
	if !validName(name) {
		d.report(&def.Fault{
			Origin:  d.origin(at, kind, definition.ID),
			Message: fmt.Sprintf("%q cannot be a name", name),
			Hint:    nameRule + "; to change another feature's definition, use define.patch",
		})
		return c.Return(lua.LString(definition.ID))
	}

	body := tableOrEmpty(c.Arg(2))
	if builtIn := kinds.Named(kind); builtIn != nil {
		definition.Node = d.readOrEmpty(c.L, builtIn.Type, body, at, kind, definition.ID)
		definition.add = builtIn.Decode(definition.ID, definition.Node)
	} else {
		definition.raw = body
	}
	d.addDefinition(definition, name)
	return c.Return(lua.LString(definition.ID))
}

// nameIsNoString returns the fault of a call whose first argument is no name. The likely cause is a misspelled function
// that takes none, as in define.tag({ … }).
func (d *Declared) nameIsNoString(given lua.LValue, at sandbox.Position, define *api.Object, kind string) *def.Fault {
	meant := def.Suggest(kind, define.Names())
	if kinds.Named(kind) == nil && meant != "" {
		message := fmt.Sprintf("define has no member %q", kind)
		return &def.Fault{Origin: d.origin(at, "", ""), Message: message, Hint: didYouMean(meant), Word: kind}
	}
	return &def.Fault{
		Origin:  d.origin(at, "define."+kind, ""),
		Message: "the name must be a string, but it is " + value.Describe(given),
		Hint:    fmt.Sprintf(`write define.%s("name", { … })`, kind),
	}
}

// addDefinition keeps a definition, unless the script has made it before.
func (d *Declared) addDefinition(definition *Definition, name string) {
	key := definitionKey{kind: definition.Kind, id: definition.ID}
	first := d.byKey[key]
	if first == nil {
		d.byKey[key] = definition
		d.Definitions = append(d.Definitions, definition)
		return
	}

	place := fmt.Sprint("on line ", first.At.Line)
	if first.At.File != definition.At.File {
		place = "at " + first.At.String()
	}
	d.report(&def.Fault{
		Origin:  d.origin(definition.At, key.kind, key.id),
		Message: "it is already defined " + place,
		Hint:    "rename or remove one of them",
		Word:    name,
	})
}

func defineState(c api.Call) int {
	d, at := declaring(c, "define.state")
	if d.stateDefaults != nil {
		d.report(&def.Fault{
			Origin:  d.origin(at, "state", d.ID),
			Message: "it is already defined at " + d.stateDefaults.At.String(),
			Hint:    "a feature has one state: define it in a module, and require that",
		})
		return c.Return(c.StateTable())
	}
	d.stateDefaults = d.readOrEmpty(c.L, kinds.StateDefaults.Type, tableOrEmpty(c.Arg(1)), at, "state", d.ID)
	d.stateOptions = d.read(c.L, kinds.StateOptions.Type, tableOrEmpty(c.Arg(2)), at, "state", d.ID)
	return c.Return(c.StateTable())
}

// definePatch only notes the operations. Their values are read when the patch applies, since its target gives their types.
func definePatch(c api.Call) int {
	d, at := declaring(c, "define.patch")
	if c.Arg(1).Type() != lua.LTString || c.Arg(2).Type() != lua.LTString {
		const format = "the kind and the id must each be a string, but they are %s and %s"
		d.report(&def.Fault{
			Origin:  d.origin(at, "define.patch", ""),
			Message: fmt.Sprintf(format, value.Describe(c.Arg(1)), value.Describe(c.Arg(2))),
			Hint:    `write define.patch("ability", "hero:dash", { … })`,
		})
		return 0
	}

	r := d.reader(c.L)
	p := &patch{kind: c.Text(1), id: schema.ID(c.Namespace, c.Text(2)), at: at}
	p.operations = r.Operations(c.Arg(3), at)
	d.patches = append(d.patches, p)
	d.report(d.about(patchSubject, p.id, r.Faults)...)
	return 0
}
