package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Concealment is what some conceal actions come to.
type Concealment struct {
	Tags       []tag.ID
	Attributes []ability.Attribute
	Items      bool
	// sparesPickups is set for an action that does not say whom it is for. Nobody could tell what lies on the ground.
	sparesPickups bool
}

// IsEmpty reports whether nothing is concealed.
func (c *Concealment) IsEmpty() bool { return len(c.Tags) == 0 && len(c.Attributes) == 0 && !c.Items }

// add takes in what one more action conceals of a kind of entity.
func (c *Concealment) add(more Concealment, kind string) {
	c.Tags = append(c.Tags, more.Tags...)
	c.Attributes = append(c.Attributes, more.Attributes...)
	isSpared := more.sparesPickups && kind == PickupTag
	c.Items = c.Items || more.Items && !isSpared
}

// Conceals reports whether any action conceals something.
func (c *Content) Conceals() bool {
	return slices.ContainsFunc(c.givers, func(g *giver) bool { return !g.conceals.IsEmpty() })
}

func (p place) conceal(a *def.Conceal, into *actions) {
	if len(a.Tags) == 0 && len(a.Attributes) == 0 && !a.Items {
		p.warn("it conceals nothing", "give it tags, attributes or items = true")
	}
	g := giver{at: p.Origin}
	g.conceals = Concealment{Tags: p.in("tags").tags(a.Tags), Items: a.Items, sparesPickups: a.To == nil}
	for i, name := range a.Attributes {
		g.conceals.Attributes = append(g.conceals.Attributes, p.in("attributes").entry(i).attribute(name))
	}
	to := a.To
	if to == nil {
		to = &tag.Requirement{}
	}
	p.addGiver(g, to, into)
}
