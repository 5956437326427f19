package loader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// variation sets one field of a definition after all patches, as --vary does.
type variation struct {
	// path is KIND.ID.FIELD, as it was written.
	path string
	// target and the operation's path are found when the world starts. So a bare ID keeps its meaning through reloads.
	target    definitionKey
	operation schema.Operation
	// saved marks one that came with a save, whose definition may be gone.
	saved bool
}

func (v *variation) isUnresolved() bool { return v.target.id == "" }

// String returns it as KIND.ID.FIELD=VALUE, with the full ID.
func (v *variation) String() string {
	return fmt.Sprintf("%s.%s.%s=%s", fullKind(v.target.kind), v.target.id, v.operation.Path, v.operation.Value)
}

// field returns its KIND.ID.FIELD, with the full ID.
func (v *variation) field() string {
	field, _, _ := strings.Cut(v.String(), "=")
	return field
}

// fault has the variation's text in place of a file.
func (v *variation) fault(message, hint string) *def.Fault {
	return &def.Fault{Origin: def.Origin{File: v.operation.At.File}, Message: message, Hint: hint}
}

// variations reads those of the save and then the options' own, and returns the arguments with those that they set.
func (o *Options) variations() (list []*variation, args map[string]string, faults def.Faults) {
	var saved []string
	if o.Save != nil {
		saved = o.Save.Vary
	}
	args = map[string]string{}
	maps.Copy(args, o.Args)

	variedArgs := map[string]bool{}
	for i, text := range slices.Concat(saved, o.Vary) {
		path, value, hasValue := strings.Cut(text, "=")
		kind, name, _ := strings.Cut(path, ".")
		v := &variation{
			path:      path,
			operation: schema.Operation{Verb: schema.Set, Value: lua.LString(value), At: sandbox.Position{File: "vary " + text}},
			saved:     i < len(saved),
		}
		switch {
		case !hasValue || name == "":
			const hint = "for example, ability.hero:dash.cooldown=2 or arg.bots=2"
			faults = append(faults, v.fault("expected KIND.ID.FIELD=VALUE or arg.NAME=VALUE", hint))
		case kind != "arg" && kind != "args":
			list = append(list, v)
		case variedArgs[name]:
			faults = append(faults, v.fault("the argument is varied twice", "keep one"))
		default:
			args[name] = value
			variedArgs[name] = true
		}
	}
	return list, args, faults
}

// variationsByTarget returns the variations of each definition. It skips one whose definition has left the game since
// that started.
func (a *assembly) variationsByTarget(list []*variation) map[*part][]*variation {
	variations := map[*part][]*variation{}
	for _, v := range list {
		if v.isUnresolved() {
			fault := a.resolveVariation(v)
			if fault != nil && !v.saved {
				a.report(fault)
			}
		}
		if p := a.byKey[v.target]; p != nil {
			variations[p] = append(variations[p], v)
		}
	}
	return variations
}

// applyVariations applies all those of one definition.
func (a *assembly) applyVariations(p *part, list []*variation) {
	varied := map[string]bool{}
	for _, v := range list {
		faults := v.apply(p, varied[v.field()])
		a.report(p.owner.about(p.kind, p.id, faults)...)
		// One that came with a save may be overridden.
		varied[v.field()] = !v.saved
	}
}

// apply sets the field, or returns why it cannot.
func (v *variation) apply(p *part, alreadyVaried bool) def.Faults {
	op := &v.operation
	switch {
	case op.IsForbidden(p.node):
		return def.Faults{v.fault(fmt.Sprintf("%q cannot be varied", op.Field()), p.unpatchableHint(op, "choose features with --with"))}
	case p.kind == "experience" && op.Field() == "args":
		return def.Faults{v.fault("an argument is not varied as a field", "write arg.NAME")}
	case alreadyVaried:
		return def.Faults{v.fault("the field is varied twice", "keep one")}
	}

	r := p.owner.reader(nil)
	node := p.node.Clone()
	changed := r.Vary(node, op, "vary")
	if changed != nil {
		r.CheckPatched(node, op.At)
	}
	if len(r.Faults) == 0 {
		p.node = node
		p.patched = append(p.patched, op)
	}
	return r.Faults
}

// resolveVariation finds the definition and the field that a variation's path names.
func (a *assembly) resolveVariation(v *variation) *def.Fault {
	steps := strings.SplitN(schema.WithDots(v.path), ".", 3)
	kind, fault := a.findKind("", steps[0])
	if fault != nil {
		return v.fault(fmt.Sprintf("%q is not one kind of definition", steps[0]), a.unknownKindHint(steps[0], v.path))
	}

	name := steps[1]
	var known []string
	for _, p := range a.parts {
		if p.kind == kind {
			known = append(known, p.id)
		}
	}
	matches := only(known, func(id string) bool { return standsFor(name, id) })
	switch {
	case len(matches) == 0:
		return v.fault(fmt.Sprintf("the game has no %s %q", kinds.Noun(kind), name), a.missingDefinitionHint(kind, name, known))
	case len(matches) > 1:
		fault = ambiguousName(name, matches)
		return v.fault(fault.Message, fault.Hint)
	case len(steps) < 3 || steps[2] == "":
		return v.fault("the path names no field", "runner show "+matches[0]+" lists them")
	}

	v.target = definitionKey{kind: kind, id: matches[0]}
	v.operation.Path = steps[2]
	return nil
}

// unknownKindHint is for a path whose first step is no kind. It may be one misspelled, or an ID with the kind left out.
func (a *assembly) unknownKindHint(first, path string) string {
	hint := "a path is KIND.ID.FIELD or arg.NAME, as in ability.hero:dash.cooldown"
	known := []string{"arg"}
	for _, p := range a.parts {
		known = append(known, p.kind, bare(p.kind))
		if standsFor(first, p.id) {
			hint = didYouMean(p.kind + "." + path)
		}
	}
	if meant := def.Suggest(first, known); meant != "" {
		return didYouMean(meant)
	}
	return hint
}

// missingDefinitionHint is for a name that is none of the known IDs of its kind in this game.
func (a *assembly) missingDefinitionHint(kind, name string, known []string) string {
	isIt := func(d *Definition) bool { return bare(d.Kind) == bare(kind) && standsFor(name, d.ID) }
	for _, id := range a.catalog.IDs() {
		if a.byID[id] == nil && slices.ContainsFunc(a.catalog.features[id].Definitions, isIt) {
			return fmt.Sprintf("its feature is not in the experience, so add --with %s", id)
		}
	}
	for _, p := range a.parts {
		if standsFor(name, p.id) {
			return fmt.Sprintf("it is of the kind %q", p.kind)
		}
	}

	var bareNames []string
	for _, id := range known {
		bareNames = append(bareNames, bare(id))
	}
	if i := slices.Index(bareNames, def.Suggest(bare(name), bareNames)); i >= 0 {
		return didYouMean(cmp.Or(def.Suggest(name, known), known[i]))
	}
	return "it has " + cmp.Or(strings.Join(known, ", "), "none of that kind")
}

// varied returns the variations in force, with full IDs and the last one for each field.
func (sel selection) varied() (texts []string) {
	for i, v := range sel.vary {
		overridden := slices.ContainsFunc(sel.vary[i+1:], func(later *variation) bool { return later.field() == v.field() })
		if !v.isUnresolved() && !overridden {
			texts = append(texts, v.String())
		}
	}
	return texts
}
