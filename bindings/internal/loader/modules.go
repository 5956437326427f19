package loader

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// fileKey names a file of another feature, or of the script's own folder if feature is empty.
type fileKey struct{ feature, name string }

// sourceIn returns the folder that the file would be in, given the script's own. It is empty for an unknown feature.
func (key fileKey) sourceIn(c *Catalog, home *Source) *Source {
	if key.feature == "" {
		return home
	}
	if s := c.sourceOf(key.feature); s != nil {
		return s
	}
	return &Source{}
}

// modules is the files that one script has loaded. To borrow a file is to load a private copy of another feature's.
type modules struct {
	catalog *Catalog
	// home is the script's own folder.
	home *Source
	// used holds each file that was asked for, or nil where there was none. A change to any of them reloads the script.
	used map[fileKey]*File
	// loaded holds what each module returned.
	loaded map[*File]lua.LValue
	// listed holds the names that require has put in package.loaded.
	listed map[string]bool
	// loading is the modules that are running, outermost first.
	loading []fileKey
	// borrowed is the uses of other features' files that the manifest has yet to allow.
	borrowed []borrowing
}

// borrowing is one use of another feature's file.
type borrowing struct {
	// by is the feature whose code asked, or "" for the script's own, and from is the feature that has the file.
	by, from string
	at       sandbox.Position
}

func newModules(c *Catalog, home *Source) *modules {
	return &modules{catalog: c, home: home, used: map[fileKey]*File{}, loaded: map[*File]lua.LValue{}, listed: map[string]bool{}}
}

// use returns a file, or nil, and notes that the script depends on the answer.
func (m *modules) use(key fileKey) *File {
	m.used[key] = key.sourceIn(m.catalog, m.home).find(key.name)
	return m.used[key]
}

// fileChange is how far the files that a script loaded differ from later ones.
type fileChange uint8

const (
	unchanged fileChange = iota
	// cosmetic is a change to comments or spacing, which moves lines but needs no reload.
	cosmetic
	substantial
)

// compare compares the files that the script used with those of a later catalog, in which its own folder is home.
func (m *modules) compare(c *Catalog, home *Source) fileChange {
	change := unchanged
	for key, old := range m.used {
		fresh := key.sourceIn(c, home).find(key.name)
		if fresh == old || isAsset(key.name) && looksAlike(old, fresh) {
			continue
		}
		// A native feature's file says nothing of its code. Whether it has a chunk tells only whether someone has checked it.
		if old == nil || fresh == nil || m.home.isNative() || old.chunk == nil || old.Path != fresh.Path {
			return substantial
		}
		chunk, err := fresh.Compile(c.Limits)
		if err != nil || chunk.Fingerprint() != old.chunk.Fingerprint() {
			return substantial
		}
		change = cosmetic
	}
	return change
}

// fingerprint is equal wherever the files that a script has loaded differ only in comments and spacing. Saves hold it.
func (m *modules) fingerprint() string {
	byName := func(a, b fileKey) int {
		return cmp.Or(strings.Compare(a.feature, b.feature), strings.Compare(a.name, b.name))
	}
	sum := sha256.New()
	for _, key := range slices.SortedFunc(maps.Keys(m.used), byName) {
		f := m.used[key]
		if f == nil || isAsset(key.name) {
			continue
		}
		content := sha256.Sum256(f.Data)
		if strings.HasSuffix(key.name, ".lua") && f.chunk != nil {
			content = f.chunk.Fingerprint()
		}
		_, _ = fmt.Fprintf(sum, "%q %q %x", key.feature, key.name, content) // a hash cannot fail
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// asker returns the feature whose code is asking for a file, or "" for the script's own.
func (m *modules) asker(L *lua.LState) string {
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

// parseFileName splits "@feature/name", or "name" in the asker's folder, which was given to a function. It raises an
// error if the script may not read from there.
func (d *Declared) parseFileName(L *lua.LState, function, name string) fileKey {
	asker := d.asker(L)
	key := fileKey{feature: asker, name: name}
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		key.feature, key.name, _ = strings.Cut(rest, "/")
		d.borrow(L, function, asker, key.feature)
		if key.feature == d.Script.Namespace {
			key.feature = ""
		}
	}

	key.name = strings.TrimPrefix(key.name, "./")
	slashed := strings.ReplaceAll(key.name, `\`, "/")
	staysInside := fs.ValidPath(slashed) && !strings.Contains(slashed, "..") && !strings.Contains(slashed, ":")
	if staysInside && slashed != key.name {
		sandbox.Raise(L, "%s: %q has a backslash; write %q, on Windows too", function, name, strings.ReplaceAll(name, `\`, "/"))
	}
	if !staysInside {
		hint := `use a name such as "lib/tuning", or "@other/tuning" for a dependency's`
		if isAsset(name) {
			hint = `keep the file in that folder, and use a name such as "sounds/hit.ogg", or "@other/hit.ogg" for a dependency's`
		}
		sandbox.Raise(L, "%s: %q is outside the feature's folder; %s", function, name, hint)
	}
	return key
}

// borrow notes the use of a feature's file. While the script loads, its manifest is not known, so the check that the
// feature is a dependency has to wait.
func (d *Declared) borrow(L *lua.LState, function, by, from string) {
	if d.catalog.features[from] == nil {
		sandbox.Raise(L, "%s: %v", function, d.catalog.notInstalled(from))
	}
	d.borrowed = append(d.borrowed, borrowing{by: by, from: from, at: sandbox.Caller(L)})
	if d.Script.Phase == api.Loading {
		return
	}
	if f := d.takeBorrowingFault(); f != nil {
		sandbox.Raise(L, "%s: %s; %s", function, f.Message, f.Hint)
	}
}

// checkBorrowing checks the files that were borrowed while the script loaded.
func (d *Declared) checkBorrowing() {
	if f := d.takeBorrowingFault(); f != nil {
		d.report(f)
	}
}

// takeBorrowingFault returns the fault of the first use of a file whose feature is no dependency, and forgets them all.
func (d *Declared) takeBorrowingFault() *def.Fault {
	borrowed := d.borrowed
	d.borrowed = nil
	for _, b := range borrowed {
		// A dependency's module answers to its own manifest, which is checked when that feature loads.
		exempt := b.by != "" || d.Script.Spec
		if exempt || b.from == d.Script.Namespace || d.dependsOn(b.from) || d.listsAsOptional(b.from) {
			continue
		}
		return &def.Fault{
			Origin:  d.origin(b.at, "", ""),
			Message: fmt.Sprintf("%q is not a dependency of %s", b.from, d.ID),
			Hint:    fmt.Sprintf(`add depends = { %s = "*" } to the manifest`, b.from),
			Word:    b.from,
		}
	}
	return nil
}
