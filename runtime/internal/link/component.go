package link

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func linkComponent(p place, d *def.Component) *component.Rules {
	source := func(r *component.Rules) (def.Origin, *def.Component) { return r.At, r.Def }
	return linkOrKeep(p, &p.Components, d, p.reuse, place.component, source)
}

// component checks a component, and returns new rules for it.
func (p place) component(d *def.Component) *component.Rules {
	p.in("every").period(d.Every)
	return &component.Rules{Def: d, At: p.Origin}
}

// componentUse finds a component, and checks the overrides of its fields.
func (p place) componentUse(use def.ComponentUse) *component.Slot {
	at := p.in(use.Component)
	slot := find(at, &p.Components, use.Component)
	rules := read(p, slot)
	if rules == nil {
		return slot
	}
	if slot.ID == item.LootComponent {
		at.lootComponent(use.Fields)
	}
	if slot.ID == motion.Projectile {
		only, _ := motion.RequirementOf(use.Fields.Field("only"))
		at.in("only").query(&only)
	}
	for _, f := range CheckFields("component", slot.ID, rules.Def.Fields, use.Fields) {
		at.in(f.Word).fault(f)
	}
	return slot
}

// CheckFields returns the faults of overriding the fields of a component or a fragment. A field whose default is
// false may take any type, and any field may take "infinite".
func CheckFields(kind, id string, fields, overrides *plain.Table) (faults def.Faults) {
	if optional := item.OptionalFields(id); optional != nil {
		fields = fields.With(optional)
	}
	for key, value := range overrides.All() {
		name := fmt.Sprint(key)
		if slices.Contains(motion.OptionalFields(id), name) {
			if fault := motion.CheckField(id, name, value); fault != nil {
				faults = append(faults, fault)
			}
			continue
		}
		byDefault := fields.Get(key)
		takesAnyType := byDefault == false || value == "infinite"
		var fault *def.Fault
		switch {
		case byDefault == nil:
			fault = unknownField(kind, id, name, fields)
		case !takesAnyType && plain.TypeName(byDefault) != plain.TypeName(value):
			fault = wrongFieldType(id, name, byDefault, value)
		default:
			fault = item.CheckSetting(id, name, value)
		}
		if fault != nil {
			faults = append(faults, fault)
		}
	}
	return faults
}

// unknownField returns the fault of a name that is not among some fields, with the nearest one that is.
func unknownField(kind, id, name string, fields *plain.Table) *def.Fault {
	known := motion.OptionalFields(id)
	for key := range fields.All() {
		known = append(known, fmt.Sprint(key))
	}
	f := &def.Fault{
		Code:       def.UnknownField,
		Message:    fmt.Sprintf("the %s %s has no field %q", kind, id, name),
		Hint:       "add it to the " + kind + "'s fields",
		Word:       name,
		Within:     id,
		Suggestion: def.Suggest(name, known),
	}
	if f.Suggestion != "" {
		f.Hint = didYouMean(f.Suggestion)
	}
	return f
}

func wrongFieldType(id, name string, byDefault, value any) *def.Fault {
	want, got := plain.TypeName(byDefault), plain.TypeName(value)
	return &def.Fault{
		Message: fmt.Sprintf("the field %q of %s is a %s, but is given a %s", name, id, want, got),
		Hint:    "give the same type as its default, or make the default false to allow any",
		Word:    name,
	}
}

// CheckTags returns the fault of an unknown tag in the fields of a built-in component, or nil.
func CheckTags(tags *names.Tags, id string, fields *plain.Table) error {
	if id != motion.Projectile || fields.Field("only") == nil {
		return nil
	}
	only, _ := motion.RequirementOf(fields.Field("only"))
	_, err := tags.Query(only)
	return err
}
