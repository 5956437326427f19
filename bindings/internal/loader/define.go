package loader

import (
	"cmp"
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

// definer is a row of [defineFunctions].
type definer struct {
	signature, doc string
	// run is nil for a kind of named definition.
	run      func(api.Call) int
	variadic bool
}

// defineFunctions lists the functions of define, in the order of the reference.
func defineFunctions() []definer {
	list := []definer{
		{
			signature: "tags(tags: string[])",
			doc:       "Tags, with their parents. Several features may declare the same one.",
			run:       defineTags,
			variadic:  true,
		},
		{
			signature: "structure_types(types: string[])",
			doc:       "Types of structure, which name sockets. Several features may declare the same one.",
			run:       defineStructureTypes,
		},
		{
			signature: "tag_redirects(redirects: table<string, string>)",
			doc:       "Makes old tags, and those below them, stand for new ones.",
			run:       defineRedirects,
		},
		{
			signature: "item_redirects(redirects: table<string, string>)",
			doc:       "Turns the stacks of items that are no longer defined into stacks of others, on a reload or a load.",
			run:       defineItemRedirects,
		},
	}
	for _, kind := range kinds.BuiltIn {
		signature := fmt.Sprintf("%s(name: string, definition?: %s): string", kind.Name, kind.Type.LuaType())
		list = append(list, definer{signature: signature, doc: kind.Doc})
	}
	return append(list,
		definer{
			signature: "state(defaults?: table, options?: StateOptions): table",
			doc:       "The feature's plain data, which outlives reloads.",
			run:       defineState,
		},
		definer{
			signature: "profile(defaults?: table, options?: StateOptions)",
			doc:       "The feature's plain data for each player, which outlasts games. `player:profile()` gives it.",
			run:       defineProfile,
		},
		definer{
			signature: "patch(kind: string, id: string, operations: PatchOperation[])",
			doc:       "Changes a definition while this feature is active.",
			run:       definePatch,
		},
	)
}

// member returns the function as a member of define that is called by some name.
func (f definer) member(define *api.Object, calledAs string) *api.Member {
	run := f.run
	if run == nil {
		run = func(c api.Call) int { return defineNamed(c, define, calledAs) }
	} else if isShared(calledAs) {
		run = sharing(calledAs, run, define)
	}
	m := api.Function(f.signature, f.doc, run)
	// A feature's own kind takes two arguments, which may be more than the built-in function does.
	if f.variadic || f.run != nil && isShared(calledAs) {
		m.Variadic()
	}
	return m
}

// newDefineObject describes the global define, which has a function for each built-in kind.
func newDefineObject() *api.Object {
	o := &api.Object{
		Name:  "define",
		Class: "Define",
		Doc:   "Declares things, in any order, while the feature loads. Each named one returns its ID.",
	}
	byFullName := map[string]definer{}
	for _, f := range defineFunctions() {
		name, _, _ := strings.Cut(f.signature, "(")
		if !kinds.IsReserved(name) {
			sharedNames = append(sharedNames, name)
		}
		byFullName[builtInPrefix+name] = f
		o.Members = append(o.Members, f.member(o, name))
	}

	// Any other name may be a kind that is declared later, or by another feature.
	o.Other = func(_ api.Call, name string) lua.LValue {
		f, isBuiltIn := byFullName[name]
		if !isBuiltIn {
			f = definer{signature: "define." + name + "(name: string, definition?: table)"}
		}
		return f.member(o, name).Bind()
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
func defineNamed(c api.Call, define *api.Object, calledAs string) int {
	kind := calledAs
	if builtIn := kinds.Named(strings.TrimPrefix(calledAs, builtInPrefix)); builtIn != nil {
		kind = builtIn.Name
	}
	d, at := declaring(c, "define."+kind)
	if c.Arg(1).Type() != lua.LTString {
		placeholder := c.Namespace + ":?"
		d.lostNames[placeholder] = true
		addNames(d.lostNames, c.Arg(1), 1)
		d.report(d.nameIsNoString(c.Arg(1), at, define, kind))
		return c.Return(lua.LString(placeholder))
	}

	name := strings.TrimPrefix(c.Text(1), c.Namespace+":")
	definition := &Definition{Kind: kind, ID: c.Namespace + ":" + name, At: at, calledAs: calledAs}
	if !validName(name) {
		d.report(&def.Fault{
			Origin:  d.origin(at, kind, definition.ID),
			Message: fmt.Sprintf("%q cannot be a name", name),
			Hint:    nameRule + "; to change another feature's definition, use define.patch",
		})
		return c.Return(lua.LString(definition.ID))
	}

	d.readDefinition(c.L, definition, tableOrEmpty(c.Arg(2)))
	d.addDefinition(definition, name)
	return c.Return(lua.LString(definition.ID))
}

// readDefinition reads the table of a definition, as far as its kind is known.
func (d *Declared) readDefinition(L *lua.LState, definition *Definition, body lua.LValue) {
	builtIn := kinds.Named(definition.Kind)
	switch {
	case builtIn == nil:
		definition.raw = body
		return
	case isShared(definition.calledAs):
		r := d.reader(L)
		r.KeepRoot = true
		definition.raw = body
		definition.Node = cmp.Or(r.Read(builtIn.Type, body, definition.At), &schema.Node{Type: builtIn.Type, At: definition.At})
		definition.ifBuiltIn = d.about(definition.Kind, definition.ID, r.Faults)
	default:
		definition.Node = d.readOrEmpty(L, builtIn.Type, body, definition.At, definition.Kind, definition.ID)
	}
	if !definition.Node.IsHeir() {
		definition.add = builtIn.Decode(definition.ID, definition.Node)
	}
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
	key := definitionKey{kind: definition.calledAs, id: definition.ID}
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
		Origin:  d.origin(definition.At, definition.Kind, key.id),
		Message: "it is already defined " + place,
		Hint:    "rename or remove one of them",
		Word:    name,
	})
}

func defineState(c api.Call) int {
	d, at := declaring(c, "define.state")
	if d.stateDefaults != nil {
		d.reportRepeat("state", at, d.stateDefaults, "define it in a module, and require that")
	} else {
		d.stateDefaults, d.stateOptions = d.readKeptData(c, "state", at)
	}
	return c.Return(c.StateTable())
}

func defineProfile(c api.Call) int {
	d, at := declaring(c, "define.profile")
	if d.profileDefaults != nil {
		d.reportRepeat("profile", at, d.profileDefaults, "put all its keys in that")
	} else {
		d.profileDefaults, d.profileOptions = d.readKeptData(c, "profile", at)
	}
	return 0
}

// readKeptData reads the arguments of define.state or define.profile.
func (d *Declared) readKeptData(c api.Call, kind string, at sandbox.Position) (defaults, options *schema.Node) {
	defaults = d.readOrEmpty(c.L, kinds.StateDefaults.Type, tableOrEmpty(c.Arg(1)), at, kind, d.ID)
	options = d.read(c.L, kinds.StateOptions.Type, tableOrEmpty(c.Arg(2)), at, kind, d.ID)
	return defaults, options
}

// reportRepeat reports the second definition of what a feature has one of.
func (d *Declared) reportRepeat(kind string, at sandbox.Position, first *schema.Node, cure string) {
	d.report(&def.Fault{
		Origin:  d.origin(at, kind, d.ID),
		Message: "it is already defined at " + first.At.String(),
		Hint:    fmt.Sprintf("a feature has one %s: %s", kind, cure),
	})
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
