package loader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var requireFunction = api.Function("require(module: string): any",
	"Runs `util.lua` of this feature for `\"util\"`, once, or a private copy of a dependency's for `\"@combat/util\"`.", require)

// Require describes the global function that loads modules.
func Require() *api.Member { return requireFunction }

// require is Lua's require for the files of features.
func require(c api.Call) int {
	d := c.Declarer.(*Declared)
	name := c.Text(1)
	packages := c.State.Packages()
	asked := d.parseFileName(c.L, "require", name)
	key, f := d.findModule(asked)

	// A feature's file comes before a standard library or a preloaded module, so that no new one can hide it.
	if f == nil {
		module := sandbox.RequireWithoutFile(c.L, name)
		// Borrowed code must not get a module of the script that borrows it.
		isBorrowersModule := asked.feature != "" && d.listed[name]
		if module == nil || isBorrowersModule {
			sandbox.Raise(c.L, "require: there is no module %q; %s", name, d.missingModuleHint(asked))
		}
		return c.Return(module)
	}
	// Another feature's "util" is not this one's, so it stays out of package.loaded.
	if key.feature != "" || sandbox.IsLibrary(name) {
		return c.Return(d.runModule(c.L, name, key, f))
	}

	module := packages.Loaded(name)
	if module != nil {
		return c.Return(module)
	}
	if d.listed[name] {
		// The script has taken it out of package.loaded, to have it run again.
		delete(d.loaded, f)
	}
	module = d.runModule(c.L, name, key, f)
	packages.SetLoaded(name, module)
	d.listed[name] = module != lua.LFalse
	return c.Return(module)
}

// moduleStem returns the path that a module's name stands for, without ".lua".
func moduleStem(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/")
}

// moduleFiles returns the files that package.path gives for a module, in order.
func (d *Declared) moduleFiles(name string) (files []string) {
	for template := range strings.SplitSeq(d.Script.State.Packages().Path(), ";") {
		file := strings.ReplaceAll(template, "?", moduleStem(name))
		files = append(files, strings.TrimPrefix(file, "./"))
	}
	return files
}

// findModule returns the first file that there is for a module, or nil.
func (d *Declared) findModule(asked fileKey) (fileKey, *File) {
	for _, name := range d.moduleFiles(asked.name) {
		key := fileKey{feature: asked.feature, name: name}
		f := d.use(key)
		if f != nil {
			return key, f
		}
	}
	return asked, nil
}

// runModule runs a file once, under whatever names it is required.
func (d *Declared) runModule(L *lua.LState, name string, key fileKey, f *File) lua.LValue {
	if d.loaded[f] != nil {
		return d.loaded[f]
	}
	d.refuseCycle(L, key)
	chunk, err := d.compile(f)
	if failed, ok := errors.AsType[*sandbox.Error](err); ok {
		sandbox.Rethrow(L, failed)
	}

	depth := len(d.loading)
	d.loading = append(d.loading, key)
	defer func() { d.loading = d.loading[:depth] }()
	d.loaded[f] = sandbox.RunModule(L, name, d.Script.State.Load(chunk))
	return d.loaded[f]
}

// refuseCycle raises an error if a file is already running, or is the entry file.
func (d *Declared) refuseCycle(L *lua.LState, key fileKey) {
	start := slices.Index(d.loading, key)
	if start < 0 && key != (fileKey{name: EntryFile}) {
		return
	}
	var chain []string
	for _, running := range d.loading[max(start, 0):] {
		chain = append(chain, running.name)
	}
	chain = append(chain, key.name)
	const hint = "move what they share into another module"
	sandbox.Raise(L, "require: modules require each other: %s; %s", strings.Join(chain, " → "), hint)
}

func (d *Declared) missingModuleHint(asked fileKey) string {
	stem := moduleStem(asked.name)
	files := without(sortedKeys(asked.sourceIn(d.catalog, d.home).Files), isAsset)
	return cmp.Or(
		d.suggestPath(stem, files),
		d.suggestName(asked.feature, stem, files),
		fmt.Sprintf("add %s.lua to the feature's folder", stem),
	)
}

// suggestPath returns the hint for a library in a folder, whose modules require each other as if it were at the top.
// For anything else it returns "".
func (d *Declared) suggestPath(stem string, files []string) string {
	// A spec has a Lua state of its own, in which the feature's file has not set the path.
	setter := EntryFile
	if d.Script.Spec {
		setter = "the spec"
	}
	asker := ""
	if len(d.loading) > 0 {
		asker = d.loading[len(d.loading)-1].name
	}

	for _, file := range files {
		for _, ending := range []string{".lua", "/init.lua"} {
			folder, found := strings.CutSuffix(file, "/"+stem+ending)
			if found && (strings.HasPrefix(asker, folder+"/") || strings.Contains(stem, "/")) {
				return fmt.Sprintf(`to find %s, begin %s with package.path = package.path .. ";%s/?%s"`, file, setter, folder, ending)
			}
		}
	}
	return ""
}

// suggestName returns the hint for a near miss in a feature, or else for another feature's module, or "".
func (d *Declared) suggestName(feature, stem string, files []string) string {
	var known []string
	for _, name := range files {
		known = append(known, strings.TrimSuffix(name, ".lua"))
	}
	meant := def.Suggest(stem, known)
	switch {
	case meant != "" && feature != "":
		return didYouMean("@" + feature + "/" + meant)
	case meant != "":
		return didYouMean(meant)
	case feature != "" || stem == "":
		return ""
	}

	for _, id := range d.catalog.IDs() {
		if d.catalog.sourceOf(id).Files[stem+".lua"] != nil {
			return didYouMean("@" + id + "/" + stem)
		}
	}
	return ""
}
