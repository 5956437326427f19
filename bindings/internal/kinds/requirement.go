package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// AllOf and AnyOf are requirements on tags, in which a bare list means all, or any, of its entries.
var (
	AllOf = requirement("all")
	AnyOf = requirement("any")
)

// requirement is written without [record], because it holds itself and because queries decode it in play.
func requirement(bareList string) Decoder[*tag.Requirement] {
	t := &schema.Type{
		Shape:     schema.Record,
		Title:     "Requirement",
		Expects:   "a tag, a list of tags, or { all, any, none }",
		Short:     bareList,
		ShortList: true,
	}
	terms := list(either(tagName.Type, t).expecting("a tag or a nested requirement"))
	t.Fields = []schema.Field{
		{Name: "all", Type: terms.Type, Doc: "Each must hold."},
		{Name: "any", Type: terms.Type, Doc: "One must hold."},
		{Name: "none", Type: terms.Type, Doc: "None may hold."},
		{Name: "exact", Type: boolean.Type, Doc: "Ignore implied parents.", Default: false},
	}
	return decoder(t, Requirement)
}

// Requirement decodes a node of [AllOf] or [AnyOf]. It returns nil for an absent one.
func Requirement(n *schema.Node) *tag.Requirement {
	if n == nil {
		return nil
	}
	if name, ok := n.Value.(string); ok {
		return &tag.Requirement{Tag: name}
	}
	return &tag.Requirement{
		All:   decodeTerms(n.Get("all")),
		Any:   decodeTerms(n.Get("any")),
		None:  decodeTerms(n.Get("none")),
		Exact: n.Is("exact"),
	}
}

// decodeTerms keeps an empty list apart from an absent one, which is nil.
func decodeTerms(n *schema.Node) []tag.Requirement {
	if n == nil {
		return nil
	}
	terms := make([]tag.Requirement, len(n.Children))
	for i, term := range n.Children {
		terms[i] = *Requirement(term)
	}
	return terms
}

// Audience is the argument of entity:show_to.
var Audience = either(words("all", "owner").Type, AllOf.Type).Type
