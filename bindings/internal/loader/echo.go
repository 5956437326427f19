package loader

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// followsFromMissing reports whether a fault may be a mere echo of a feature that is missing or did not load.
func (a *assembly) followsFromMissing(f *def.Fault, missing def.Faults) bool {
	if f.Word == "" {
		return false
	}
	owner, _, isID := strings.Cut(f.Word, ":")
	// A name that is like none here may well be the missing feature's.
	foreign := f.Code == def.UnknownName && (isID && a.byID[owner] == nil || !isID && f.Suggestion == "")
	for _, d := range a.declared {
		needed := a.reaches(f.Feature, d.ID, map[string]bool{})
		if d.crashed && (needed || isID && owner == d.ID || d.mentions(f.Word) || f.Feature == "") {
			return true
		}
		unmet := d.manifest.Lacks("depends") || d.manifest.Get("depends") != nil && d.manifest.Get("depends").Lost != nil ||
			slices.ContainsFunc(missing, func(m *def.Fault) bool { return m.Feature == d.ID })
		if foreign && needed && unmet {
			return true
		}
	}
	return slices.ContainsFunc(missing, func(m *def.Fault) bool { return m.Word != "" && (f.Word == m.Word || isID && owner == m.Word) })
}

// followsFromFaulty reports whether a fault may be a mere echo of a part that was left out for a fault of its own.
func (a *assembly) followsFromFaulty(f *def.Fault) bool {
	if a.followsFromFaultyLoot(f) {
		return true
	}
	if f.Code == def.UnknownName {
		return a.lost[f.Word]
	}
	if f.Code == def.UnknownField {
		return a.lost[f.Word] || slices.ContainsFunc(a.parts, func(p *part) bool {
			return (p.kind == "component" || p.kind == "fragment") && p.node.Lacks("fields") && p.id == f.Within
		})
	}
	if other := a.byID[f.Word]; other != nil && f.Kind == "feature" {
		return other.manifest.Lacks("version") && !strings.HasPrefix(f.Path, "conflicts.")
	}
	root := a.root(f.Kind, f.ID)
	if root == nil || f.File != "" || f.Word != "" || f.Code == def.WrongValue {
		return false
	}
	// What is left are the rules that tie the fields of one record together.
	trail, _ := root.Trail(f.Path)
	return slices.ContainsFunc(trail, func(n *schema.Node) bool {
		return n.Lost != nil && n.Type.Kind != schema.List && n.Type != schema.Manifest
	})
}

// followsFromFaultyLoot is followsFromFaulty for the rules that look across the entries of a table, the
// rarities of an item, or all items.
func (a *assembly) followsFromFaultyLoot(f *def.Fault) bool {
	some := func(kind string, test func(*part) bool) bool {
		return slices.ContainsFunc(a.parts, func(p *part) bool { return p.kind == kind && test(p) })
	}
	own := func(p *part) bool { return p.kind == f.Kind && p.id == f.ID }
	switch {
	case f.Code == def.NoMatchingItem:
		return some("item", func(p *part) bool { return p.node.Lacks("tags") || damaged(p.node.Get("tags")) })
	case f.Code == def.UnknownName && strings.HasSuffix(f.Path, ".rarities"):
		return some("item", func(p *part) bool { return own(p) && damaged(p.node.Get("fragments")) })
	case f.Code == def.UnusablePool:
		return some("loot", func(p *part) bool { return own(p) && damaged(p.node) })
	case f.Code == def.UnknownEntry:
		return some("loot", func(p *part) bool { return p.id == f.Within && damaged(p.node) })
	}
	return false
}

// damaged reports whether anything in a node was left out for a fault.
func damaged(n *schema.Node) bool {
	return n != nil && (n.Lost != nil || slices.ContainsFunc(n.Items(), damaged))
}

// addNames adds the names that a value would declare: its keys and the strings that it lists, down to some depth.
func addNames(names map[string]bool, v lua.LValue, depth int) {
	t, ok := v.(*lua.LTable)
	if !ok || depth == 0 || sandbox.ProxyOf(t) != nil {
		return
	}
	for key, item := range value.Pairs(nil, t) {
		if name, ok := key.(lua.LString); ok {
			names[string(name)] = true
		} else if name, ok := item.(lua.LString); ok {
			names[string(name)] = true
		}
		addNames(names, item, depth-1)
	}
}
