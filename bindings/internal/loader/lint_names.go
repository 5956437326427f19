package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/flow"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// nameLinter warns of the names in one feature's functions that nothing declares. Where the author may know that a name
// can be missing, or the string may never be used as one, it warns only of a slip in a declared name.
type nameLinter struct {
	d        *Declared
	catalog  *Catalog
	declared *declaredNames
	// unread holds the features whose names cannot be known: those that did not load, and those that it counts on or
	// asks for and are not installed.
	unread map[string]bool
	// mayLackBareNames is set if some tags and attributes that it uses may be an unread feature's.
	mayLackBareNames bool
	// tested holds the names that it tests for, and protected the calls whose errors it catches.
	tested    map[string]bool
	protected map[sandbox.Position]bool
}

// lintNames returns the warnings about the names in the feature's functions.
func (d *Declared) lintNames(c *Catalog, declared *declaredNames) (warnings def.Faults) {
	if d.crashed || d.native {
		return nil
	}
	found := d.findUses(c.Limits)
	l := &nameLinter{
		d:         d,
		catalog:   c,
		declared:  declared,
		unread:    map[string]bool{},
		tested:    map[string]bool{},
		protected: map[sandbox.Position]bool{},
	}
	l.findUnread(found.askedFor)
	for _, use := range found.uses {
		l.tested[use.Value] = l.tested[use.Value] || use.member.TakesAnyName()
		l.protected[use.call.At] = l.protected[use.call.At] || use.call.IsProtected
	}

	// A function is read once for each way in which it is called, and most readings find the same.
	type topic struct {
		at, calledAt sandbox.Position
		kind, name   string
	}
	warned := map[topic]bool{}
	for _, use := range found.uses {
		about := topic{at: use.At, calledAt: use.call.At, kind: use.as.Of, name: use.Value}
		if warned[about] {
			continue
		}
		if w := l.warning(use); w != nil {
			warned[about] = true
			warnings = append(warnings, w)
		}
	}
	if len(found.ownProfileAt) > 0 && d.profileDefaults == nil {
		warnings = append(warnings, &def.Fault{
			Origin:  d.origin(found.ownProfileAt[0], "feature", d.ID),
			Message: "it asks for a player's profile, but defines none",
			Hint:    "add define.profile({ … }); another feature's profile is that feature's own",
			Word:    "profile",
			Warning: true,
		})
	}
	return slices.DeleteFunc(warnings, c.isAboutThirdParty)
}

// findUnread sets unread and mayLackBareNames.
func (l *nameLinter) findUnread(askedFor []string) {
	for id, d := range l.catalog.features {
		if d.crashed {
			l.unread[id] = true
			l.mayLackBareNames = true
		}
	}

	// The list grows as it is gone through, to all that the feature depends on.
	wanted := append([]string{l.d.ID}, askedFor...)
	for i := 0; i < len(wanted); i++ {
		d := l.catalog.features[wanted[i]]
		if d == nil {
			l.unread[wanted[i]] = true
			l.mayLackBareNames = true
			continue
		}
		for _, dependency := range slices.Concat(d.feature.Depends, d.feature.Optional) {
			if !slices.Contains(wanted, dependency.Feature) {
				wanted = append(wanted, dependency.Feature)
			}
		}
	}

	// A mod of a game that is not installed may count on all of that game.
	for _, experience := range l.d.feature.Extends {
		if owner := namespaceOf(experience); l.catalog.features[owner] == nil {
			l.unread[owner] = true
			l.mayLackBareNames = true
		}
	}
}

// warning returns nil for a name that is declared, or may well be right.
func (l *nameLinter) warning(use nameUse) *def.Fault {
	id := schema.ID(l.d.ID, use.Value)
	name := id
	if use.as.Bare {
		name = use.Value
	}
	switch {
	case l.declared.has(use.as.Of, name), l.declared.lost[name]:
		return nil
	case !use.as.Bare && l.unread[namespaceOf(id)]:
		return nil
	case use.Certainty < flow.Certain && l.declared.hasAsAnyKind(use.Value, id):
		// The code may send the names of each kind their own way.
		return nil
	}

	w := unknownName(use.as.Noun, name, sortedKeys(l.declared.byKind[use.as.Of]), howToDeclare(use.as.Of))
	if l.isInDoubt(use) && !isSlip(name, w.Suggestion) {
		return nil
	}
	if renamed := l.declared.itemRedirects[name]; renamed != "" && use.as.Of == "item" {
		w.Hint = fmt.Sprintf("it has been renamed; use %q", renamed)
		w.Suggestion = renamed
	}
	w.Warning = true
	w.Quiet = true
	l.place(w, use)
	return w
}

// isInDoubt reports whether an undeclared name may be no mistake.
func (l *nameLinter) isInDoubt(use nameUse) bool {
	isGuarded := l.tested[use.Value] || l.protected[use.call.At]
	mayBeUnread := use.as.Bare && l.mayLackBareNames
	mayBeSortedOut := use.Certainty == flow.Possible || use.Certainty == flow.Likely && use.call.FollowsComparison
	// In a module that another feature borrows, the bare names are the borrower's.
	mayBeLent := use.call.IsUnreached && use.call.At.File != l.d.Source.pathOf(EntryFile)
	return isGuarded || mayBeUnread || mayBeSortedOut || mayBeLent
}

// isSlip reports whether a suggestion, which may be empty, differs from a name by no more than two letters.
func isSlip(name, meant string) bool {
	return meant != "" && levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(meant)) <= 2
}

func howToDeclare(kind string) string {
	switch kind {
	case "tag":
		return "declare it with define.tags, or install the feature that does"
	case "attribute":
		return "declare it with define.attributes, or install the feature that does"
	}
	return "define it, or install the feature that does"
}

// place puts a warning at the line that has the string, or else at the call that is given it.
func (l *nameLinter) place(w *def.Fault, use nameUse) {
	at := cmp.Or(use.At, use.call.At)
	w.Origin = def.Origin{Feature: l.d.ID, File: at.File, Line: at.Line}
	if at != use.call.At {
		w.Trace = []string{use.call.At.String()}
	}
	l.catalog.Annotate(w)

	for _, word := range []string{use.Value, use.variable, use.member.Name} {
		if word != "" && strings.Contains(w.Source, word) {
			w.Word = word
			return
		}
	}
}
