package loader

import (
	"fmt"
	"io/fs"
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
	// listed holds the names that require has put in package.loaded.
	listed map[string]bool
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
	m.used[key] = sourceOf(m.catalog, m.home, key.feature).find(key.name)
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
		fresh := sourceOf(c, home, key.feature).find(key.name)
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
		d.borrowed = append(d.borrowed, borrowing{asker, key.feature, sandbox.Caller(L)})
		if d.Script.Phase != api.Loading {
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
