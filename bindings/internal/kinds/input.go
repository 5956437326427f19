package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var inputKind = newKind("input", "Bindings from keys to input actions to input tags.",
	input, func(f *def.Feature) *[]*def.Input { return &f.Inputs }).noFieldType()

var input = record("Input", func(i *def.Input) []entry { return bindingEntries(&i.Bindings) })

// bindingEntries returns what an input has in common with action.bind_input.
func bindingEntries(b *def.Bindings) []entry {
	return []entry{
		field("keys", mapOf(text, text), &b.Keys, "From a key, such as `LeftShift` or `MouseLeft`, to an input action."),
		field("tags", mapOf(text, tagName), &b.Tags, "From an input action to an input tag."),
	}
}
