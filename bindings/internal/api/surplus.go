package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// noteSurplus warns, once for each line, of an argument that the function drops. A nil drops nothing, and the further
// results of a last call or of ... are not the caller's doing.
func (c Call) noteSurplus() {
	written := sandbox.WrittenArguments(c.L)
	surplus := false
	for i := c.member.most + 1; i <= written; i++ {
		surplus = surplus || c.L.Get(i) != lua.LNil
	}
	if !surplus {
		return
	}
	if at, first := c.firstWarningHere(); first {
		c.Warn(c.member.Surplus(c.Feature, at))
	}
}

// noteMisfit warns, once for each line, of an argument that is dropped since it is not what its position takes.
// It is for the positions that a release ignored, where an error would break a script that worked.
func (c Call) noteMisfit(i int, want string) {
	if !c.given(i) || c.skip+i > sandbox.WrittenArguments(c.L) {
		return
	}
	at, first := c.firstWarningHere()
	if !first {
		return
	}
	c.Warn(&def.Fault{
		Origin:  def.Origin{Feature: c.Feature, File: at.File, Line: at.Line},
		Message: fmt.Sprintf("%s ignores its %s, which is %s", c.member.label, c.param(i), value.Describe(c.Arg(i))),
		Hint:    "give " + want + ", or leave it out",
		Word:    c.member.Name,
		Warning: true,
		Quiet:   true,
	})
}

// meansOptions reports whether an argument is meant as a table of some type, whose faults are then errors: each of its keys is a
// field, or one slip of the finger away from one. Anything else gets a warning, since scripts could once pass it there.
func (c Call) meansOptions(i int, t *schema.Type) bool {
	if !c.given(i) {
		return false
	}
	want := func() string { return "a table with no keys but " + strings.Join(t.FieldNames(), ", ") }
	table, isTable := c.Arg(i).(*lua.LTable)
	if !isTable {
		c.noteMisfit(i, want())
		return false
	}
	for key := range value.Pairs(c.L, table) {
		name := strings.ToLower(key.String())
		isNear := func(field string) bool { return isSlipOf(name, field) }
		if t.Field(name) == nil && !slices.ContainsFunc(t.FieldNames(), isNear) {
			c.noteMisfit(i, fmt.Sprintf("%s (it has %s)", want(), value.Describe(key)))
			return false
		}
	}
	return true
}

// isSlipOf reports whether a word is a field's name, but for one letter or the order of two.
func isSlipOf(word, field string) bool {
	if len(word) > len(field)+1 {
		return false
	}
	distance := levenshtein.ComputeDistance(word, field)
	sameLetters := slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(field))))
	return distance <= 1 || distance == 2 && sameLetters
}

// firstWarningHere returns the caller's line, and whether its arguments have had no warning yet. They count as warned of afterwards.
func (c Call) firstWarningHere() (at sandbox.Position, first bool) {
	at = sandbox.Caller(c.L)
	if at.File == "" || c.warned[at] {
		return at, false
	}
	if c.warned == nil {
		c.warned = map[sandbox.Position]bool{}
	}
	c.warned[at] = true
	return at, true
}

// Surplus returns the warning for a call with too many arguments.
func (m *Member) Surplus(feature string, at sandbox.Position) *def.Fault {
	takes := fmt.Sprint(len(m.params), " arguments")
	switch len(m.params) {
	case 0:
		takes = "no arguments"
	case 1:
		takes = "1 argument"
	}
	var names []string
	for _, param := range m.params {
		name, _, _ := strings.Cut(param, ":")
		names = append(names, name)
	}
	return &def.Fault{
		Origin:  def.Origin{Feature: feature, File: at.File, Line: at.Line},
		Message: fmt.Sprintf("%s takes %s, and ignores the surplus", m.label, takes),
		Hint:    fmt.Sprintf("call it as %s(%s)", m.label, strings.Join(names, ", ")),
		Word:    m.Name,
		Warning: true,
		Quiet:   true,
	}
}

// Method returns the method of a name that takes the most arguments, among those of entities, handles and the like.
// It returns nil if none has that name.
func Method(name string) (widest *Member) {
	for _, o := range Objects() {
		m := o.byName[name]
		if o.Colon && m != nil && m.IsFunction() && (widest == nil || m.most > widest.most) {
			widest = m
		}
	}
	return widest
}

// Most returns how many values a call may give the function, with any self.
func (m *Member) Most() int { return m.most }

// Lua returns the function as scripts have it, or nil for a property.
func (m *Member) Lua() *lua.LFunction { return m.function }
