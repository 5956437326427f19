package loader

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// A function that define gained after the first release has a shared name: a feature may have a kind of its own by that
// name, and keeps it. Which of the two a call means depends on the active features, as [assembly.ownKindsNamed] says. So
// the call is noted while the file runs, and each assembly decides.

// builtInPrefix before the name of a function of define, or of a kind, always means the built-in one.
const builtInPrefix = "lyrebird:"

// sharedNames is filled in along with [defineObject].
var sharedNames []string

func isShared(name string) bool { return slices.Contains(sharedNames, name) }

// fullKind returns a name that means a kind wherever it is used.
func fullKind(kind string) string {
	if isShared(kind) {
		return builtInPrefix + kind
	}
	return kind
}

// sharedCall is a call of a function with a shared name that began with no string, so that only the built-in one fits it.
type sharedCall struct {
	name string
	at   sandbox.Position
}

// sharing returns what define.NAME does, given what the built-in function does. It is for one that declares no named
// definition, and so takes no string first.
func sharing(name string, builtIn func(api.Call) int, define *api.Object) func(api.Call) int {
	return func(c api.Call) int {
		if c.Arg(1).Type() == lua.LTString {
			return defineNamed(c, define, name)
		}
		results := builtIn(c)
		d := c.Declarer.(*Declared)
		d.sharedCalls = append(d.sharedCalls, sharedCall{name: name, at: sandbox.Caller(c.L)})
		return results
	}
}

// usesSharedName reports whether what the feature declares depends on the kinds that others have.
func (d *Declared) usesSharedName() bool {
	return len(d.sharedCalls) > 0 || slices.ContainsFunc(d.Definitions, func(x *Definition) bool { return isShared(x.calledAs) })
}

// checkSharedCalls reports the calls that are written for a built-in function, but mean a feature's own kind.
func (a *assembly) checkSharedCalls(d *Declared) {
	for _, call := range d.sharedCalls {
		own := a.ownKindsNamed(d.Script.Namespace, call.name)
		if len(own) == 0 {
			continue
		}
		a.report(&def.Fault{
			Origin:  d.origin(call.at, "define."+call.name, ""),
			Message: fmt.Sprintf("here this means the kind %s, which takes a name first", strings.Join(own, " or ")),
			Hint:    fmt.Sprintf("for the built-in function, write define[%q]", builtInPrefix+call.name),
			Word:    call.name,
		})
	}
}

// kindOf returns the full name of a definition's kind, or reports why it has none.
func (a *assembly) kindOf(d *Declared, definition *Definition) (kind string, ok bool) {
	name := definition.calledAs
	if !isShared(name) || kinds.Named(name) != nil || len(a.ownKindsNamed(d.Script.Namespace, name)) > 0 {
		return a.resolveKind(d, name, definition.At)
	}
	a.report(&def.Fault{
		Origin:  d.origin(definition.At, "define."+name, ""),
		Message: "the built-in function takes a table, and no name",
		Hint:    fmt.Sprintf("write define.%s({ … }), or depend on the feature that has a kind of this name", name),
		Word:    name,
	})
	return "", false
}
