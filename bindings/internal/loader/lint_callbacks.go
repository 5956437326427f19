package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/flow"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// callbackWarnings is the quiet warnings about a feature's callbacks that are found without running them.
type callbackWarnings struct {
	// lostChanges are about changes to tables that neither a reload nor a save keeps.
	lostChanges def.Faults
	// surplus are about calls with more arguments than the function takes.
	surplus def.Faults
}

// quietWarnings returns copies of the warnings about the callbacks, and of those that the file gave as it ran.
func (d *Declared) quietWarnings(c *Catalog) (warnings def.Faults) {
	found := d.lintCallbacks()
	given := slices.Clone(d.Script.Warnings())
	for _, w := range found.surplus {
		if !slices.ContainsFunc(given, func(other *def.Fault) bool { return other.Origin == w.Origin }) {
			given = append(given, w)
		}
	}

	for _, w := range slices.Concat(found.lostChanges, given) {
		w = new(*w)
		c.Annotate(w)
		warnings = append(warnings, w)
	}
	return warnings
}

// exploreCallbacks does the work of [Declared.lintCallbacks].
func (d *Declared) exploreCallbacks(limits sandbox.Limits) callbackWarnings {
	l := &callbackLinter{d: d, limits: limits, seenChanges: map[string]bool{}}
	flow.Explore(d.callbacks(), l)
	l.lostChanges = sortFaults(l.lostChanges)
	return l.callbackWarnings
}

// callbacks returns the functions that the feature has handed over.
func (d *Declared) callbacks() []lua.LValue {
	functions := appendCallbacks(nil, d.manifest)
	functions = appendCallbacks(functions, d.stateOptions)
	functions = appendCallbacks(functions, d.profileOptions)
	for _, definition := range d.Definitions {
		functions = appendCallbacks(functions, definition.Node)
	}
	for _, action := range d.actions {
		functions = appendCallbacks(functions, action.Node)
	}

	seen := map[*lua.LTable]bool{}
	for _, p := range d.patches {
		for _, op := range p.operations {
			functions = appendFunctions(functions, op.Value, seen)
		}
	}
	return functions
}

// appendCallbacks adds the functions at or below a node.
func appendCallbacks(functions []lua.LValue, n *schema.Node) []lua.LValue {
	if callback := schema.As[*schema.Callback](n); callback != nil {
		functions = append(functions, callback.Function)
	}
	for _, child := range n.Items() {
		functions = appendCallbacks(functions, child)
	}
	return functions
}

// appendFunctions adds the functions in a value that has yet to be read, and so may even hold itself.
func appendFunctions(functions []lua.LValue, v lua.LValue, seen map[*lua.LTable]bool) []lua.LValue {
	if v.Type() == lua.LTFunction {
		return append(functions, v)
	}
	t, ok := v.(*lua.LTable)
	if !ok || seen[t] || sandbox.ProxyOf(t) != nil {
		return functions
	}
	seen[t] = true
	for _, item := range value.Pairs(nil, t) {
		functions = appendFunctions(functions, item, seen)
	}
	return functions
}

// callbackLinter is the [flow.Observer] of one feature.
type callbackLinter struct {
	callbackWarnings
	d      *Declared
	limits sandbox.Limits
	// seenChanges is keyed by place and name.
	seenChanges map[string]bool
}

// cacheMark is the comment by which an author says that a line's change may be lost.
const cacheMark = "-- lyrebird: cache"

// file returns the file at a path. It returns an empty one for code that is from no file, such as that of loadstring.
func (l *callbackLinter) file(path string) *File {
	for _, f := range l.d.used {
		if f != nil && f.Path == path {
			return f
		}
	}
	return cmp.Or(l.d.Source.fileAt(path), &File{})
}

// Change warns of a change to a table that the file made as it loaded, once for each line.
func (l *callbackLinter) Change(at sandbox.Position, name string) {
	key := at.String() + " " + name
	if l.seenChanges[key] {
		return
	}
	l.seenChanges[key] = true
	if strings.Contains(l.file(at.File).Line(at.Line), cacheMark) {
		return
	}

	variable := name
	if end := strings.IndexAny(name, ".[("); end >= 0 {
		variable = name[:end]
	}
	l.lostChanges = append(l.lostChanges, &def.Fault{
		Origin:  l.d.origin(at, "", ""),
		Message: fmt.Sprintf("a callback changes the file-level table '%s', which a reload resets and a save leaves out", name),
		Hint:    fmt.Sprintf("keep it in state; if losing it does no harm, end the line with %q", cacheMark),
		Word:    variable,
		Warning: true,
		Quiet:   true,
	})
}

// playFunctions holds the functions that a callback can reach through a global.
var playFunctions = sync.OnceValue(func() map[*lua.LFunction]*api.Member {
	members := map[*lua.LFunction]*api.Member{api.Vec3().Bind(): api.Vec3(), requireFunction.Bind(): requireFunction}
	for _, o := range api.Objects() {
		for _, m := range append(slices.Clip(o.Members), o.Call) {
			if m != nil && m.IsFunction() {
				members[m.Lua()] = m
			}
		}
	}
	return members
})

// Call warns of too many arguments to a function of the API.
func (l *callbackLinter) Call(at sandbox.Position, function *lua.LFunction, given int) {
	if m := playFunctions()[function]; m != nil && given > m.Most() {
		l.surplus = append(l.surplus, m.Surplus(l.d.ID, at))
	}
}

// MethodCall takes the object for one of the API's, unless a string or a table of the feature's may have such a method.
func (l *callbackLinter) MethodCall(at sandbox.Position, name string, given int) {
	m := api.Method(name)
	if m == nil || given <= m.Most() || sandbox.IsStringMethod(name) {
		return
	}
	for _, chunk := range l.chunks() {
		if flow.SetsField(chunk, name) {
			return
		}
	}
	l.surplus = append(l.surplus, m.Surplus(l.d.ID, at))
}

// chunks returns the feature's own code, and what it has borrowed.
func (l *callbackLinter) chunks() (chunks []*sandbox.Chunk) {
	add := func(name string, f *File) {
		if f == nil || !isGameScript(name) {
			return
		}
		if chunk, err := f.Compile(l.limits); err == nil {
			chunks = append(chunks, chunk)
		}
	}
	for name, f := range l.d.Source.Files {
		add(name, f)
	}
	for key, f := range l.d.used {
		add(key.name, f)
	}
	// Whatever reads them in turn must find the same each time.
	slices.SortFunc(chunks, func(a, b *sandbox.Chunk) int {
		return strings.Compare(a.Functions()[0].SourceName, b.Functions()[0].SourceName)
	})
	return slices.Compact(chunks)
}

// Module knows the feature's own modules, and those of others that it has loaded.
func (l *callbackLinter) Module(at sandbox.Position, function *lua.LFunction, name string) (lua.LValue, *sandbox.Chunk) {
	if function != requireFunction.Bind() {
		return nil, nil
	}
	f := l.moduleFile(at, name)
	if f == nil {
		return nil, nil
	}
	if module := l.d.loaded[f]; module != nil {
		return module, nil
	}
	chunk, _ := f.Compile(l.limits) // check reports a file that does not compile
	return nil, chunk
}

// moduleFile returns the file that require would load at some line, or nil. It does not count as a use of the file.
func (l *callbackLinter) moduleFile(at sandbox.Position, name string) *File {
	feature := l.d.ownerOf(at.File)
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		feature, name, _ = strings.Cut(rest, "/")
	}
	isOwn := feature == "" || feature == l.d.ID

	for _, file := range l.d.moduleFiles(strings.TrimPrefix(name, "./")) {
		f := l.d.used[fileKey{feature: feature, name: file}]
		if f == nil && isOwn {
			f = l.d.Source.find(file)
		}
		if f != nil {
			return f
		}
	}
	return nil
}
