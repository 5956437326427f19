package loader

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// declaredNames is all that the installed features declare. A script finds a name in whichever feature is active, whether
// it depends on that or not, so a name that any of them has is no mistake.
type declaredNames struct {
	// byKind holds attributes, IDs, and tags with their parents, as they are spelled.
	byKind map[string]map[string]bool
	// tags holds the tags in lower case, since their case does not matter. So are the keys of tagRedirects.
	tags          map[string]bool
	tagRedirects  map[string]string
	itemRedirects map[string]string
	// lost holds the names that faulty declarations may have meant to declare.
	lost map[string]bool
}

func newDeclaredNames() *declaredNames {
	names := &declaredNames{
		byKind:        map[string]map[string]bool{},
		tags:          map[string]bool{},
		tagRedirects:  map[string]string{},
		itemRedirects: map[string]string{},
		lost:          map[string]bool{},
	}
	names.addFeature(runtime.BuiltIn())
	return names
}

// addAssembly adds the names of some features as they are after patches, which may give a set more attributes.
func (names *declaredNames) addAssembly(a *assembly) {
	for _, f := range a.features {
		names.addFeature(f)
	}
	for _, p := range a.parts {
		names.add(p.kind, p.id) // even if it is too faulty to be among its feature's
	}
	for name := range a.lostNames {
		names.lost[name] = true
	}
}

func (names *declaredNames) addFeature(f *def.Feature) {
	for _, kind := range kinds.BuiltIn {
		if kind.IDsIn == nil {
			continue
		}
		for _, id := range kind.IDsIn(f) {
			names.add(kind.Name, id)
		}
	}
	for _, set := range f.AttributeSets {
		if set == nil {
			continue // a feature in Go may have that, and linking reports it
		}
		for _, attribute := range set.Attributes {
			names.add("attribute", attribute.Name)
		}
	}
	for _, tag := range f.Tags {
		for end := len(tag); end > 0; end = strings.LastIndexByte(tag[:end], '.') {
			names.add("tag", tag[:end])
			names.tags[strings.ToLower(tag[:end])] = true
		}
	}
	for _, r := range f.Redirects {
		names.tagRedirects[strings.ToLower(r.From)] = r.To
	}
	for _, r := range f.ItemRedirects {
		names.itemRedirects[r.From] = r.To
	}
}

func (names *declaredNames) add(kind, name string) {
	if names.byKind[kind] == nil {
		names.byKind[kind] = map[string]bool{}
	}
	names.byKind[kind][name] = true
}

// has takes a definition by its full ID.
func (names *declaredNames) has(kind, name string) bool {
	if kind == "tag" {
		return names.hasTag(name)
	}
	return names.byKind[kind][name]
}

// hasTag follows redirects, for no more steps than there are of those, since they may form a loop.
func (names *declaredNames) hasTag(name string) bool {
	for range len(names.tagRedirects) + 1 {
		if names.tags[strings.ToLower(name)] {
			return true
		}
		name = names.redirect(name)
	}
	return false
}

// redirect applies the redirect of a tag, or of its nearest parent that has one.
func (names *declaredNames) redirect(tag string) string {
	for end := len(tag); end > 0; end = strings.LastIndexByte(tag[:end], '.') {
		if to, ok := names.tagRedirects[strings.ToLower(tag[:end])]; ok {
			return to + tag[end:]
		}
	}
	return tag
}

// hasAsAnyKind reports whether a name, or the ID that it stands for, is declared as anything at all.
func (names *declaredNames) hasAsAnyKind(name, id string) bool {
	return slices.ContainsFunc(sortedKeys(names.byKind), func(kind string) bool { return names.has(kind, name) || names.has(kind, id) })
}
