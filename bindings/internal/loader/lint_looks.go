package loader

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/looks"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// lookLinter collects the warnings about looks and widgets, over all the assemblies of one check.
type lookLinter struct {
	checker  looks.Checker
	warnings def.Faults
	// checked holds the roots so far. Assemblies share those that no patch has changed.
	checked map[*schema.Node]bool
	// said holds what has a warning already. A look that a loop or an heir repeats gets one, and so does each field that a
	// file has for another client, however often it is used.
	said map[lookTopic]bool
}

type lookTopic struct {
	at      sandbox.Position
	message string
}

func newLookLinter(c *Catalog) *lookLinter {
	return &lookLinter{
		checker: looks.Checker{Assets: sortedKeys(c.namedAssets()), Tags: c.allTags()},
		checked: map[*schema.Node]bool{},
		said:    map[lookTopic]bool{},
	}
}

// allTags returns the tags that any installed feature declares, with their parents.
func (c *Catalog) allTags() []string {
	tags := map[string]bool{}
	add := func(declared []string) {
		for _, name := range declared {
			for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
				tags[name[:end]] = true
			}
		}
	}
	add(runtime.BuiltIn().Tags)
	for _, d := range c.features {
		add(d.feature.Tags)
	}
	return sortedKeys(tags)
}

// lint checks the definitions of an assembly, with their patches, and the actions of its manifests.
func (l *lookLinter) lint(a *assembly) {
	for _, d := range a.declared {
		l.lintRoot(a, d.manifest, def.Origin{Feature: d.ID, Kind: "feature", ID: d.ID})
	}
	// Bases come before their heirs, so that a warning names the definition in which its line is.
	parts := slices.Clone(a.parts)
	slices.SortStableFunc(parts, func(p, q *part) int { return len(p.bases()) - len(q.bases()) })
	for _, p := range parts {
		if !p.isOfOwnKind() {
			l.lintRoot(a, p.node, def.Origin{Feature: p.owner.ID, Kind: p.kind, ID: p.id})
		}
	}
}

func (l *lookLinter) lintRoot(a *assembly, root *schema.Node, about def.Origin) {
	if l.checked[root] {
		return
	}
	l.checked[root] = true
	l.checker.Report = func(problem looks.Problem) {
		at := lastChange(problem.Node)
		topic := lookTopic{at: at, message: problem.Message}
		if problem.IsForeign {
			topic.at.Line = 0
		}
		if l.said[topic] {
			return
		}
		l.said[topic] = true

		w := &def.Fault{Origin: about, Message: problem.Message, Hint: problem.Hint, Word: problem.Word, Warning: true, Quiet: true}
		w.File = at.File
		w.Line = at.Line
		_, w.Path = root.Trail(problem.Path)
		a.catalog.Annotate(w)
		l.warnings = append(l.warnings, w)
	}
	l.checker.Check(root)
}
