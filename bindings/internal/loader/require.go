package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// fileKey names a file of another feature, or of the script's own folder if feature is empty.
type fileKey struct{ feature, name string }

// modules is the files that one script has loaded.
type modules struct {
	catalog *Catalog
	home    *Source
	// used holds each file that was asked for, or nil where there was none.
	used   map[fileKey]*File
	loaded map[*File]lua.LValue
	// loading is the modules that are running, outermost first.
	loading []fileKey
	// borrowed is the uses of other features' files that the manifest has yet to allow.
	borrowed []borrowing
}

type borrowing struct {
	by, from string
	at       sandbox.Position
}

// sourceOf returns the files of a feature, or the script's own.
func sourceOf(c *Catalog, home *Source, feature string) *Source {
	if feature == "" {
		return home
	}
	if d := c.entries[feature]; d != nil {
		return d.Source
	}
	return &Source{}
}

func (m *modules) use(key fileKey) *File {
	m.used[key] = sourceOf(m.catalog, m.home, key.feature).Files[key.name]
	return m.used[key]
}

// change is how far the files that a script loaded differ from later ones.
type change uint8

const (
	same change = iota
	cosmetic
	substantial
)

func (m *modules) compare(c *Catalog, home *Source) (result change) {
	for key, old := range m.used {
		fresh := sourceOf(c, home, key.feature).Files[key.name]
		if fresh == old {
			continue
		}
		if old == nil || fresh == nil || old.chunk == nil || old.Path != fresh.Path {
			return substantial
		}
		if chunk, err := fresh.Compile(c.Limits); err != nil || chunk.Fingerprint() != old.chunk.Fingerprint() {
			return substantial
		}
		result = cosmetic
	}
	return result
}

// lender returns the feature whose code is asking for a file, or "" for the script's own.
func (m *modules) lender(L *lua.LState) string {
	if len(m.loading) > 0 {
		return m.loading[len(m.loading)-1].feature
	}
	return m.ownerOf(sandbox.Caller(L).File)
}

// ownerOf returns the feature that a loaded file is borrowed from, or "" for the script's own.
func (m *modules) ownerOf(path string) string {
	for key, f := range m.used {
		if f != nil && f.Path == path {
			return key.feature
		}
	}
	return ""
}

// locate splits "@feature/name" or "name", and checks that the script may read from there.
func (d *Declared) locate(L *lua.LState, what, name string) fileKey {
	asker := d.lender(L)
	key := fileKey{asker, name}
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		key.feature, key.name, _ = strings.Cut(rest, "/")
		if d.catalog.entries[key.feature] == nil {
			sandbox.Raise(L, "%s: the feature %q is not installed%s", what, key.feature, value.DidYouMean(key.feature, d.catalog.IDs()))
		}
		if d.borrowed = append(d.borrowed, borrowing{asker, key.feature, sandbox.Caller(L)}); d.Script.Phase != api.Loading {
			if f := d.forbidden(); f != nil {
				sandbox.Raise(L, "%s: %s; %s", what, f.Message, f.Hint)
			}
		}
		if key.feature == d.Script.Namespace {
			key.feature = ""
		}
	}
	key.name = strings.TrimPrefix(key.name, "./")
	if !fs.ValidPath(key.name) || strings.Contains(key.name, "..") || strings.ContainsAny(key.name, `\:`) {
		sandbox.Raise(L, `%s: %q is outside the feature's folder; use a name such as "lib/tuning", or "@other/tuning" for a dependency's`, what, name)
	}
	return key
}

// forbidden returns the fault of the first use of a file whose feature is no dependency, and forgets them all.
func (d *Declared) forbidden() *def.Fault {
	borrowed := d.borrowed
	d.borrowed = nil
	for _, b := range borrowed {
		// A dependency's module answers to its own manifest, which is checked when that feature loads.
		if b.by == "" && b.from != d.Script.Namespace && !d.needs(b.from) && !d.Script.Spec {
			return &def.Fault{
				Origin: def.Origin{Feature: d.ID, File: b.at.File, Line: b.at.Line}, Word: b.from,
				Message: fmt.Sprintf("%q is not a dependency of %s", b.from, d.ID), Hint: fmt.Sprintf(`add depends = { %s = "*" } to the manifest`, b.from),
			}
		}
	}
	return nil
}

func (d *Declared) checkBorrowing() {
	if f := d.forbidden(); f != nil {
		d.faults = append(d.faults, f)
	}
}

var requireFunction = api.Function("require(module: string): any",
	"Runs `util.lua` of this feature for `\"util\"`, once, or a private copy of a dependency's for `\"@combat/util\"`.", require)

// moduleStem returns the path that a module's name stands for, without ".lua".
func moduleStem(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/")
}

func require(c api.Call) int {
	d, L := c.Declarer.(*Declared), c.L
	key := d.locate(L, "require", c.Text(1))
	stem := moduleStem(key.name)
	key.name = stem + ".lua"
	f := cmp.Or(d.use(key), sourceOf(d.catalog, d.home, key.feature).Files[stem+"/init.lua"])
	if f == nil {
		d.use(fileKey{key.feature, stem + "/init.lua"})
		hint := cmp.Or(d.suggestModule(key.feature, stem), fmt.Sprintf("; add %s to the feature's folder", key.name))
		sandbox.Raise(L, "require: there is no module %q%s", c.Text(1), hint)
	}
	if d.used[key] == nil {
		key.name = stem + "/init.lua"
		d.use(key)
	}
	if v := d.loaded[f]; v != nil {
		return c.Return(v)
	}
	if at := slices.Index(d.loading, key); at >= 0 || key == (fileKey{name: EntryFile}) {
		var chain []string
		for _, k := range append(slices.Clone(d.loading[max(at, 0):]), key) {
			chain = append(chain, k.name)
		}
		sandbox.Raise(L, "require: modules require each other: %s; move what they share into another module", strings.Join(chain, " → "))
	}

	chunk, err := f.Compile(d.catalog.Limits)
	if failed, ok := errors.AsType[*sandbox.Error](err); ok {
		sandbox.Rethrow(L, failed)
	}
	depth := len(d.loading)
	d.loading = append(d.loading, key)
	defer func() { d.loading = d.loading[:depth] }()
	L.Push(c.State.Load(chunk))
	L.Push(c.Arg(1))
	L.Call(1, 1)
	if d.loaded[f] = L.Get(-1); d.loaded[f] == lua.LNil {
		d.loaded[f] = lua.LTrue
	}
	return c.Return(d.loaded[f])
}

// suggestModule returns "; did you mean …?" for a near miss in a feature, or else for another feature's module.
func (d *Declared) suggestModule(feature, stem string) string {
	var known []string
	for name := range sourceOf(d.catalog, d.home, feature).Files {
		known = append(known, strings.TrimSuffix(name, ".lua"))
	}
	match := def.Suggest(stem, known)
	if match == "" && feature == "" {
		ids := d.catalog.IDs()
		if i := slices.IndexFunc(ids, func(id string) bool { return d.catalog.entries[id].Source.Files[stem+".lua"] != nil }); i >= 0 {
			feature, match = ids[i], stem
		}
	}
	if match == "" {
		return ""
	}
	if feature != "" {
		match = "@" + feature + "/" + match
	}
	return fmt.Sprintf("; did you mean %q?", match)
}
