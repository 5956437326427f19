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

// foresight is the quiet warnings that a feature's callbacks give cause for, found without running them.
type foresight struct {
	lostChanges, surplus def.Faults
}

// quietWarnings returns copies of those that can be seen without a world.
func (d *Declared) quietWarnings(c *Catalog) (warnings def.Faults) {
	found := d.foresee()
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

// foresight returns the function for [Declared.foresee].
func (d *Declared) foresight(limits sandbox.Limits) func() foresight {
	return sync.OnceValue(func() foresight {
		l := &lookout{d: d, limits: limits, changed: map[string]bool{}}
		flow.Explore(d.callbacks(), l)
		l.lostChanges = tidy(l.lostChanges)
		return l.foresight
	})
}

// callbacks returns the functions that the feature has handed over.
func (d *Declared) callbacks() (functions []lua.LValue) {
	var collect func(n *schema.Node)
	collect = func(n *schema.Node) {
		if callback := schema.As[*schema.Callback](n); callback != nil {
			functions = append(functions, callback.Function)
		}
		for _, child := range n.Items() {
			collect(child)
		}
	}
	collect(d.manifest)
	collect(d.stateOptions)
	for _, definition := range d.Definitions {
		collect(definition.Node)
	}
	for _, made := range d.actions {
		collect(made.Node)
	}
	// The values of a patch have yet to be read, and may even hold themselves.
	seen := map[*lua.LTable]bool{}
	var search func(v lua.LValue)
	search = func(v lua.LValue) {
		if v.Type() == lua.LTFunction {
			functions = append(functions, v)
		}
		if t, ok := v.(*lua.LTable); ok && !seen[t] && sandbox.ProxyOf(t) == nil {
			seen[t] = true
			for _, item := range value.Pairs(nil, t) {
				search(item)
			}
		}
	}
	for _, p := range d.patches {
		for _, op := range p.operations {
			search(op.Value)
		}
	}
	return functions
}

// lookout is the [flow.Observer] of one feature.
type lookout struct {
	foresight
	d       *Declared
	limits  sandbox.Limits
	changed map[string]bool // by place and name
}

// cacheMark is the comment by which an author says that a line's change may be lost.
const cacheMark = "-- lyrebird: cache"

// file returns an empty one for code that is from no file, such as that of loadstring.
func (l *lookout) file(path string) *File {
	for _, f := range l.d.used {
		if f != nil && f.Path == path {
			return f
		}
	}
	return cmp.Or(l.d.Source.fileAt(path), &File{})
}

func (l *lookout) Change(at sandbox.Position, name string) {
	key := at.String() + " " + name
	if l.changed[key] {
		return
	}
	l.changed[key] = true
	if strings.Contains(l.file(at.File).Line(at.Line), cacheMark) {
		return
	}
	root, _, _ := strings.Cut(strings.NewReplacer("[", ".", "(", ".").Replace(name), ".")
	l.lostChanges = append(l.lostChanges, &def.Fault{
		Origin:  def.Origin{Feature: l.d.ID, File: at.File, Line: at.Line},
		Message: fmt.Sprintf("a callback changes the file-level table '%s', which a reload resets and a save leaves out", name),
		Hint:    fmt.Sprintf("keep it in state; if losing it does no harm, end the line with %q", cacheMark),
		Word:    root, Warning: true, Quiet: true,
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

func (l *lookout) Call(at sandbox.Position, function *lua.LFunction, given int) {
	if m := playFunctions()[function]; m != nil && given > m.Most() {
		l.surplus = append(l.surplus, m.Surplus(l.d.ID, at))
	}
}

// MethodCall takes the object for one of the API's, unless a string or a table of the feature's may have such a method.
func (l *lookout) MethodCall(at sandbox.Position, name string, given int) {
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
func (l *lookout) chunks() (chunks []*sandbox.Chunk) {
	add := func(name string, f *File) {
		if f == nil || !strings.HasSuffix(name, ".lua") || strings.HasSuffix(name, SpecSuffix) {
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
	return chunks
}

// Module knows the feature's own modules, and those of others that it has loaded.
func (l *lookout) Module(at sandbox.Position, function *lua.LFunction, name string) (lua.LValue, *sandbox.Chunk) {
	if function != requireFunction.Bind() {
		return nil, nil
	}
	feature := l.d.ownerOf(at.File)
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		feature, name, _ = strings.Cut(rest, "/")
	}
	var f *File
	for _, file := range l.d.moduleFiles(strings.TrimPrefix(name, "./")) {
		f = cmp.Or(f, l.d.used[fileKey{feature, file}])
		if feature == "" || feature == l.d.ID {
			f = cmp.Or(f, l.d.Source.find(file))
		}
	}
	if f == nil || l.d.loaded[f] != nil {
		return l.d.loaded[f], nil
	}
	chunk, _ := f.Compile(l.limits) // check reports a file that does not compile
	return nil, chunk
}
