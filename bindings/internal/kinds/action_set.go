package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var actionSetKind = newKind("action_set", "Actions that experiences share.",
	actionSet, func(f *def.Feature) *[]*def.ActionSet { return &f.ActionSets }).noFieldType()

var actionSet = convert(actions, func(all []def.Action) def.ActionSet { return def.ActionSet{Actions: all} })
