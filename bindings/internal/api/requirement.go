package api

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Scripts ask about tags all the time, so the commonest forms of a requirement are read here, straight from their
// tables. The schema reads all others, and reports every fault.

// requirement compiles an optional argument, in which a bare list means all.
func (c Call) requirement(i int) *tag.Query {
	if r, ok := flatRequirement(c.Arg(i)); ok {
		return c.compile(r)
	}
	return c.query(c.options(i, kinds.AllOf.Type))
}

// traceOptions reads the options of world:trace. The usual { only = … } does not go through the schema.
func (c Call) traceOptions(i int, ray *runtime.Ray) {
	if t := value.Bare(c.Arg(i)); t != nil && len(t.Array) == 0 && len(t.Strdict) == 1 {
		if r, ok := flatRequirement(t.Strdict["only"]); ok {
			ray.Only = c.compile(r)
			return
		}
	}
	options := c.options(i, kinds.TraceOptions)
	ray.Ignore = schema.As[def.Entity](options.Get("ignore"))
	ray.Only = c.query(options.Get("only"))
	ray.Radius = options.Number("radius")
}

// query compiles a requirement that the schema has read. It returns nil for a nil node.
func (c Call) query(n *schema.Node) *tag.Query {
	if n == nil {
		return nil
	}
	return c.compile(*kinds.Requirement(n))
}

func (c Call) compile(r tag.Requirement) *tag.Query {
	c.charge(2 * (len(r.All) + len(r.Any) + len(r.None)))
	query, err := c.world().Query(r)
	c.check(err)
	return query
}

// flatRequirement reads a tag, a list of tags, or all, any and none with one of those each.
func flatRequirement(v lua.LValue) (r tag.Requirement, ok bool) {
	t := value.Bare(v)
	if t == nil || len(t.Array) > 0 {
		r.All = flatTerms(v)
		return r, r.All != nil
	}
	r.All = flatTerms(t.Strdict["all"])
	r.Any = flatTerms(t.Strdict["any"])
	r.None = flatTerms(t.Strdict["none"])

	// Any other key, or one of these that is not flat, leaves the table to the schema.
	keysRead := min(len(r.All), 1) + min(len(r.Any), 1) + min(len(r.None), 1)
	return r, keysRead == len(t.Strdict)
}

// flatTerms returns nil unless a value is a tag, or a list of one or more.
func flatTerms(v lua.LValue) []tag.Requirement {
	items := []lua.LValue{v}
	if t := value.Bare(v); t != nil && len(t.Strdict) == 0 && len(t.Array) > 0 {
		items = t.Array
	}
	var terms []tag.Requirement
	for _, item := range items {
		name, _ := item.(lua.LString)
		if name == "" {
			return nil
		}
		terms = slices.Grow(terms, len(items)-len(terms)) // allocates once, and only for a tag
		terms = append(terms, tag.Requirement{Tag: string(name)})
	}
	return terms
}
