package loader

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/flow"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// nameUse is a string that a function gives the API as the name of a tag, an attribute or a definition.
type nameUse struct {
	flow.Text
	// as is the type of the name, and variable what the code got it from, if anything.
	as       *schema.Type
	variable string
	member   *api.Member
	call     flow.Call
}

// useFinder is the [flow.Listener] of one feature.
type useFinder struct {
	flow.Loader
	uses []nameUse
	// askedFor holds the features that it tests for.
	askedFor []string
	types    map[*api.Member][]*schema.Type
	// ownProfileAt holds the lines that ask for its own profile of a player.
	ownProfileAt []sandbox.Position
}

// findUses reads the feature's functions, without running them.
func (d *Declared) findUses(limits sandbox.Limits) *useFinder {
	modules := &callbackLinter{d: d, limits: limits}
	finder := &useFinder{Loader: modules, types: map[*api.Member][]*schema.Type{}}
	script := flow.Script{Callbacks: d.callbacks(), Chunks: modules.chunks(), Globals: d.Script.State.Globals()}
	ownMethods := flow.FindCalls(script, finder)

	finder.uses = slices.DeleteFunc(finder.uses, func(use nameUse) bool { return ownMethods[use.call.Method] && !use.call.IsOnGame })
	return finder
}

// Hear notes the names among the arguments of a call of the API.
func (u *useFinder) Hear(call flow.Call) bool {
	members := api.HandleMethods(call.Method)
	if m := playFunctions()[call.Function]; m != nil && m != requireFunction {
		members = []*api.Member{m}
	}
	if call.Method == "profile" && call.IsOnGame && len(call.Arguments) == 1 && !call.IsProtected {
		u.ownProfileAt = append(u.ownProfileAt, call.At)
	}
	for _, m := range members {
		u.hearMember(m, call)
	}
	return members != nil
}

func (u *useFinder) hearMember(m *api.Member, call flow.Call) {
	arguments := call.Arguments
	call.Arguments = nil
	if m.AsksForFeature() && len(arguments) > 1 {
		for _, feature := range arguments[1].Texts() {
			u.askedFor = append(u.askedFor, feature.Value)
		}
	}

	if u.types[m] == nil {
		u.types[m] = m.ArgumentTypes()
	}
	for i, t := range u.types[m][:min(len(u.types[m]), len(arguments))] {
		walk := argumentWalk{seen: map[typedValue]bool{}}
		walk.found = func(as *schema.Type, name flow.Text) {
			u.uses = append(u.uses, nameUse{Text: name, as: as, variable: arguments[i].Variable, member: m, call: call})
		}
		walk.value(t, arguments[i])
	}
}

// argumentWalk finds the names in one argument, in the forms that a [schema.Reader] takes.
type argumentWalk struct {
	found func(*schema.Type, flow.Text)
	// seen ends the walk of a type or a table that holds itself.
	seen map[typedValue]bool
	// words are those that the value at hand may be in place of a name.
	words []string
}

type typedValue struct {
	t *schema.Type
	v flow.Value
}

func (w *argumentWalk) value(t *schema.Type, v flow.Value) {
	if w.seen[typedValue{t, v}] {
		return
	}
	w.seen[typedValue{t, v}] = true

	switch t.Shape {
	case schema.Name:
		for _, text := range v.Texts() {
			w.name(t, text)
		}
	case schema.Union:
		w.union(t, v)
	case schema.List:
		w.list(t, v)
	case schema.Map:
		w.mapEntries(t, v)
	case schema.Record:
		w.record(t, v)
	}
}

func (w *argumentWalk) union(t *schema.Type, v flow.Value) {
	outer := w.words
	for _, choice := range t.Choices {
		w.words = slices.Concat(w.words, choice.Words)
	}
	for _, choice := range t.Choices {
		w.value(choice, v)
	}
	w.words = outer
}

func (w *argumentWalk) name(t *schema.Type, text flow.Text) {
	if t.Shape == schema.Name && text.Value != "" && !slices.Contains(t.Words, text.Value) && !slices.Contains(w.words, text.Value) {
		w.found(t, text)
	}
}

func (w *argumentWalk) list(t *schema.Type, v flow.Value) {
	w.value(t.Item, v) // one item may stand for a list
	for _, entry := range v.Entries() {
		if entry.Index > 0 {
			w.value(t.Item, entry.Value)
		}
	}
}

func (w *argumentWalk) mapEntries(t *schema.Type, v flow.Value) {
	for _, entry := range v.Entries() {
		if t.Listed && entry.Index > 0 {
			w.value(t.Key, entry.Value)
			continue
		}
		w.name(t.Key, entry.Name)
		w.value(cmp.Or(t.Special[entry.Name.Value], t.Item), entry.Value)
	}
}

func (w *argumentWalk) record(t *schema.Type, v flow.Value) {
	short := t.Field(t.Short)
	if short != nil {
		w.value(short.Type, v)
	}
	for _, entry := range v.Entries() {
		if field := t.Field(entry.Name.Value); field != nil {
			w.value(field.Type, entry.Value)
		} else if short != nil && entry.Index == 1 {
			w.value(short.Type, entry.Value)
		}
	}
}
