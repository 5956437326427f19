package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// messageKind decodes no fields. They may name any feature's kind, so the loader asks [Message] once it knows them all.
var messageKind = newKind("message", "Something that a client with an interface of its own may send.",
	message, func(f *def.Feature) *[]*def.Message { return &f.Messages })

var message = record("Message", func(m *def.Message) []entry {
	return []entry{
		option("fields", dataTable, "As for a kind, and `\"entity\"` for one that the client can see."),
		field("event", tagName, &m.Event, "Sent to the client's player, with the fields as its payload.").required(),
	}
})

// Message returns the whole definition of a message. Some of the faults are quiet warnings. The function idsOf lists the
// definitions of a kind that the runtime does not know, and returns nil for any other.
func Message(id string, n *schema.Node, scope Scope, idsOf func(kind string) []string) (*def.Message, def.Faults) {
	types := fieldTypes()
	types["entity"] = &schema.Type{Shape: schema.Entity}
	scope.isForMessage = true
	fields, faults := scope.fields(n.Get("fields"), types)

	m := message.Decode(n)
	m.ID = id
	for _, f := range fields {
		read := def.MessageField{Name: f.Name, Optional: !f.Required, Default: f.Default}
		t := f.Type
		if t.Shape == schema.List {
			read.List = true
			t = t.Item
		}
		read.Type = typeName(t)
		if t.Shape == schema.Name {
			read.IDs = idsOf(t.Of)
		}
		if table, isTable := f.Default.(*plain.Table); isTable {
			schema.SealTable(table)
		}
		m.Fields = append(m.Fields, read)
	}
	return &m, faults
}

// typeName returns the word for a type of field, as [def.MessageField] has it.
func typeName(t *schema.Type) string {
	switch {
	case t.Shape == schema.Name:
		return t.Of
	case t.Whole:
		return "integer"
	case t.TableOnly:
		return "table"
	}
	return typeNames[t.Shape]
}

var typeNames = map[schema.Shape]string{
	schema.Number:  "number",
	schema.String:  "string",
	schema.Boolean: "boolean",
	schema.Vector:  "vec3",
	schema.Entity:  "entity",
	schema.Data:    "any",
}
