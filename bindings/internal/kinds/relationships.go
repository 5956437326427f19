package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var relationshipsKind = newKind("relationships", "Tag rules for the abilities of the pawns that use them.",
	relationships, func(f *def.Feature) *[]*def.Relationships { return &f.Relationships }).noFieldType()

var relationships = convert(list(relationship), func(rows []def.Relationship) def.Relationships {
	return def.Relationships{Rows: rows}
})

var relationship = record("Relationship", func(r *def.Relationship) []entry {
	return []entry{
		field("ability", tagName, &r.Ability, "The row applies to abilities with this tag, or one below it.").required(),
		field("blocks", AnyOf, &r.Blocks, ""),
		field("cancels", AnyOf, &r.Cancels, ""),
		field("requires", AllOf, &r.Requires, ""),
	}
})
