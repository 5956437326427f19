package api

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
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
	at := sandbox.Caller(c.L)
	if at.File == "" || c.warned[at] {
		return
	}
	if c.warned == nil {
		c.warned = map[sandbox.Position]bool{}
	}
	c.warned[at] = true
	c.Warn(c.member.Surplus(c.Feature, at))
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
