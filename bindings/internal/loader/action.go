package loader

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var actionObject = newActionObject()

// newActionObject describes the global action, which has a function for each kind of action.
func newActionObject() *api.Object {
	o := &api.Object{Name: "action", Class: "Actions", Doc: "Makes the actions of a manifest, an experience or an action set."}
	for _, action := range kinds.Actions {
		call := func(c api.Call) int { return makeAction(c, action) }
		o.Members = append(o.Members, api.Function(action.Signature(), action.Doc, call))
	}
	o.Other = func(c api.Call, name string) lua.LValue { return unknownAction(c, name, o.Names()) }
	return o.Build(nil)
}

func makeAction(c api.Call, action *kinds.Action) int {
	d, at := declaring(c, action.Type.Title)
	r := d.reader(c.L)
	made := &schema.ActionValue{Node: r.ActionCall(&action.ActionFunction, c.Arg, at)}
	d.report(d.about(action.Type.Title, "", r.Faults)...)
	if made.Node != nil {
		d.actions = append(d.actions, made)
	}
	return c.Return(&lua.LUserData{Value: made, Metatable: lua.LNil})
}

// unknownAction reports a misspelled action. It returns a function that makes a faulty one, so that the file goes on and
// its other faults are found too.
func unknownAction(c api.Call, name string, known []string) lua.LValue {
	if c.Phase != api.Loading {
		return nil
	}
	d, at := declaring(c, "action")
	hint := "the actions are " + strings.Join(sortedSet(known), ", ")
	if meant := def.Suggest(name, known); meant != "" {
		hint = didYouMean(meant)
	}
	d.report(&def.Fault{Origin: d.origin(at, "", ""), Message: fmt.Sprintf("action has no member %q", name), Hint: hint, Word: name})

	return sandbox.Func(func(L *lua.LState) int {
		L.Push(&lua.LUserData{Value: &schema.ActionValue{}, Metatable: lua.LNil})
		return 1
	})
}
