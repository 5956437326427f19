package loader

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// A full ID is a namespace, a colon and a bare name, as in "hero:dash". The namespace is the ID of the feature.

func namespaceOf(id string) string {
	namespace, _, _ := strings.Cut(id, ":")
	return namespace
}

func bare(id string) string { return id[strings.IndexByte(id, ':')+1:] }

// standsFor reports whether a name that a user wrote is an ID, or its bare name.
func standsFor(name, id string) bool { return id == name || bare(id) == name }

// nameRule is the hint for a name that [validName] refuses.
const nameRule = "use letters, digits, _ and -"

// validName reports whether a feature or a definition may have a name. It must not break an ID or a module's path.
func validName(name string) bool {
	isForbidden := func(c rune) bool { return unicode.IsControl(c) || strings.ContainsRune(`:/\@`, c) }
	return name != "" && !strings.ContainsFunc(name, isForbidden)
}

func didYouMean(meant string) string { return fmt.Sprintf("did you mean %q?", meant) }

// unknownName returns the fault of a name that is none of some known ones. The hint is for when none of them is close.
func unknownName(noun, name string, known []string, hint string) *def.Fault {
	meant := def.Suggest(name, known)
	if meant != "" {
		hint = didYouMean(meant)
	}
	return &def.Fault{Code: def.UnknownName, Message: fmt.Sprintf("unknown %s %q", noun, name), Hint: hint, Suggestion: meant}
}

// ambiguousName returns the fault of a bare name that several IDs have.
func ambiguousName(name string, ids []string) *def.Fault {
	return &def.Fault{Message: fmt.Sprintf("%q could be %s", name, strings.Join(ids, " or ")), Hint: "give the full ID"}
}

// Resolve returns the one ID that a name, bare or full, stands for. Features on disk come before built-in ones.
func (c *Catalog) Resolve(noun, name string, ids []string) (string, *def.Fault) {
	matches := only(ids, func(id string) bool { return standsFor(name, id) })
	if onDisk := without(matches, c.isBuiltIn); len(onDisk) > 0 {
		matches = onDisk
	}
	matches = sortedSet(matches)

	switch len(matches) {
	case 0:
		return "", unknownName(noun, name, ids, "runner list shows what there is")
	case 1:
		return matches[0], nil
	}
	return "", ambiguousName(name, matches)
}

// isBuiltIn reports whether a definition is of a built-in feature.
func (c *Catalog) isBuiltIn(id string) bool {
	d := c.features[namespaceOf(id)]
	return d != nil && d.Source.BuiltIn
}
