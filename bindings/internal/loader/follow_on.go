package loader

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// One mistake should be one fault. But what is faulty is left out, and the linker then complains of all that needed it.
// The functions here recognise such follow-on faults, by their codes and paths and never by their messages. When in doubt
// they drop a fault, since it will be reported once the first is mended.

// followsFromMissing reports whether a fault may follow from a feature that is missing or did not load.
func (a *assembly) followsFromMissing(f *def.Fault, missing def.Faults) bool {
	if f.Word == "" {
		return false
	}
	owner, _, isID := strings.Cut(f.Word, ":")
	// A name that is like none here may well be the missing feature's.
	isForeign := f.Code == def.UnknownName && (isID && a.byID[owner] == nil || !isID && f.Suggestion == "")

	for _, d := range a.declared {
		needed := a.reaches(f.Feature, d.ID)
		if d.crashed && (needed || isID && owner == d.ID || d.mentions(f.Word) || f.Feature == "") {
			return true
		}
		if isForeign && needed && d.lacksDependency(missing) {
			return true
		}
	}
	return slices.ContainsFunc(missing, func(m *def.Fault) bool {
		return m.Word != "" && (f.Word == m.Word || isID && owner == m.Word)
	})
}

// lacksDependency reports whether one of the feature's dependencies is not installed, or was left out for a fault.
func (d *Declared) lacksDependency(missing def.Faults) bool {
	depends := d.manifest.Get("depends")
	if d.manifest.Lacks("depends") || depends != nil && depends.Lost != nil {
		return true
	}
	return slices.ContainsFunc(missing, func(m *def.Fault) bool { return m.Feature == d.ID })
}

// followsFromFaulty reports whether a fault may follow from a field that was left out for a fault of its own.
func (a *assembly) followsFromFaulty(f *def.Fault) bool {
	if a.followsFromFaultyLoot(f) {
		return true
	}
	if f.Kind == "item" && f.Warning && strings.Contains(f.Path, ".affixes.") && a.hasPart("effect", hasLostFields) {
		return true
	}
	if p := a.byKey[definitionKey{kind: f.Kind, id: f.ID}]; p != nil && p.isOrphan && f.File == "" {
		return true
	}
	if f.File == "" && lacksRequired(a.root(f.Kind, f.ID), f.Path) {
		return true
	}
	if f.Code == def.UnknownName {
		return a.lostNames[f.Word]
	}
	if f.Code == def.UnknownField {
		lostItsFields := func(p *part) bool { return p.id == f.Within && p.node.Lacks("fields") }
		return a.lostNames[f.Word] || a.hasPart("component", lostItsFields) || a.hasPart("fragment", lostItsFields)
	}
	if other := a.byID[f.Word]; other != nil && f.Kind == "feature" {
		return other.manifest.Lacks("version") && !isConflict(f)
	}

	root := a.root(f.Kind, f.ID)
	if root == nil || f.File != "" || f.Word != "" || f.Code == def.WrongValue {
		return false
	}
	// What is left are the rules that tie the fields of one record together.
	trail, _ := root.Trail(f.Path)
	return slices.ContainsFunc(trail, func(n *schema.Node) bool {
		return n.Lost != nil && n.Type.Shape != schema.List && n.Type != kinds.Manifest.Type
	})
}

// lacksRequired reports whether a record, which may be nil, is without a field that it must have. Reading it has said so.
func lacksRequired(record *schema.Node, name string) bool {
	if record == nil {
		return false
	}
	field := record.Type.Field(name)
	return field != nil && field.Required && record.Get(name) == nil
}

func hasLostFields(p *part) bool { return hasLosses(p.node) }

// followsFromFaultyLoot is followsFromFaulty for the rules that look across the entries of a table, the
// rarities of an item, or all items.
func (a *assembly) followsFromFaultyLoot(f *def.Fault) bool {
	isSubject := func(p *part) bool { return p.kind == f.Kind && p.id == f.ID }
	switch {
	case f.Code == def.NoMatchingItem:
		return a.hasPart("item", func(p *part) bool { return p.node.Lacks("tags") || hasLosses(p.node.Get("tags")) })
	case f.Code == def.UnknownName && strings.HasSuffix(f.Path, ".rarities"):
		return a.hasPart("item", func(p *part) bool { return isSubject(p) && hasLosses(p.node.Get("fragments")) })
	case f.Kind == "loot" && f.Warning && strings.Contains(f.Path, ".rarities."):
		return a.hasPart("item", hasLostFields)
	case f.Code == def.UnusablePool:
		return a.hasPart("loot", func(p *part) bool { return isSubject(p) && hasLosses(p.node) })
	case f.Code == def.UnknownEntry:
		return a.hasPart("loot", func(p *part) bool { return p.id == f.Within && hasLosses(p.node) })
	}
	return false
}

// hasPart reports whether a definition of some kind passes a test.
func (a *assembly) hasPart(kind string, test func(*part) bool) bool {
	return slices.ContainsFunc(a.parts, func(p *part) bool { return p.kind == kind && test(p) })
}

// isConflict reports whether a fault is about an entry of a manifest's conflicts.
func isConflict(f *def.Fault) bool { return strings.HasPrefix(f.Path, "conflicts.") }

// hasLosses reports whether anything in a node was left out for a fault.
func hasLosses(n *schema.Node) bool {
	return n != nil && (n.Lost != nil || slices.ContainsFunc(n.Items(), hasLosses))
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
