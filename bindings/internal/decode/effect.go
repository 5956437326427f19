package decode

import (
	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func attributeSet(id string, n *node) *def.AttributeSet {
	bound := func(n *node) *def.Bound {
		if n == nil {
			return nil
		}
		return &def.Bound{Attribute: schema.As[string](n), Number: schema.As[float64](n)}
	}
	return &def.AttributeSet{ID: id, Attributes: each(n, func(a *node) def.Attribute {
		return def.Attribute{
			Name: a.Label(), Base: a.Number("base"), Min: bound(a.Get("min")), Max: bound(a.Get("max")), Meta: a.Is("meta"),
			OnExecute: adapt(a.Get("on_execute"), (*api.Script).OnExecute),
			OnEmpty:   adapt(a.Get("on_empty"), (*api.Script).OnEntity), Overdraw: a.Is("overdraw"),
		}
	})}
}

func effect(id string, n *node) *def.Effect {
	requires := n.Get("requires")
	return &def.Effect{
		ID: id, Name: n.Text("name"), Description: n.Text("description"), Icon: loose(n, "icon", "name"),
		Duration: magnitude(n.Get("duration")), Period: n.Number("period"), ExecuteOnApply: n.Is("execute_on_apply"),
		OnResume: def.ResumeRule(n.Choice("on_resume")), Modifiers: each(n.Get("modifiers"), modifier),
		Execute: adapt(n.Get("execute"), (*api.Script).Execute),
		Tags:    n.Get("tags").Texts(), GrantsTags: n.Get("grants_tags").Texts(), GrantsAbilities: each(n.Get("grants_abilities"), abilityGrant),
		Blocks: n.Get("blocks").Requirement(), ImmuneTo: n.Get("immune_to").Requirement(), Removes: n.Get("removes").Requirement(),
		RequiresToApply: requires.Get("apply").Requirement(), RequiresOngoing: requires.Get("ongoing").Requirement(),
		RemovedBy: unlessEmpty(requires.Get("remove").Requirement()),
		Chance:    magnitude(n.Get("chance")), Cues: n.Get("cues").Texts(), Stacking: stacking(n.Get("stacking")),
	}
}

// unlessEmpty drops a condition for removal that names no tag, which would otherwise always hold.
func unlessEmpty(r *tag.Requirement) *tag.Requirement {
	if r == nil || len(r.All)+len(r.Any)+len(r.None) == 0 {
		return nil
	}
	return r
}

func modifier(n *node) def.Modifier {
	m := def.Modifier{Attribute: n.Text("attribute"), Channel: n.Int("channel"), Strongest: n.Text("strongest")}
	for i, operation := range schema.Operations {
		if given := n.Get(operation); given != nil {
			m.Operation, m.Magnitude = def.Operation(i), magnitude(given)
		}
	}
	return m
}

var refreshRules = map[string]def.RefreshRule{"longest": def.RefreshLongest, "add": def.RefreshAdd}

func stacking(n *node) *def.Stacking {
	if n == nil {
		return nil
	}
	overflow := n.Get("overflow")
	return &def.Stacking{
		BySource: n.Text("by") == "source", Limit: n.Int("limit"), KeepPeriod: n.IsFalse("reset_period"),
		KeepDuration: n.IsFalse("refresh_duration"), Refresh: refreshRules[n.Text("refresh_duration")],
		ExecuteOnStack: n.Is("execute_on_stack"), Expire: def.Expiry(n.Choice("expire")),
		OverflowEffects: overflow.Get("effects").Texts(), DenyOverflow: overflow.Is("deny"), ClearOnOverflow: overflow.Is("clear"),
	}
}

func magnitude(n *node) def.Magnitude {
	if n == nil {
		return nil
	}
	switch v := n.Value.(type) {
	case float64:
		return def.Number(v)
	case string:
		return def.Infinite()
	case *schema.Callback:
		return adapt(n, (*api.Script).Formula)
	}
	if curve := n.Get("curve"); curve != nil {
		return def.Curve(each(curve, func(key *node) def.CurveKey {
			return def.CurveKey{Level: schema.As[float64](key.Child(1.0)), Value: schema.As[float64](key.Child(2.0))}
		}))
	}
	if n.Get("value") != nil {
		return def.CallerValue{Name: n.Text("value"), Default: n.Optional("default")}
	}
	return def.Capture{
		Attribute: n.Text("attribute"), FromTarget: n.Text("from") == "target", Snapshot: n.Is("snapshot"),
		Coefficient: n.Optional("coefficient"), Pre: n.Number("pre"), Post: n.Number("post"),
	}
}
