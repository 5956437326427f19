package def

// Message is something that a client with an interface of its own may send.
type Message struct {
	ID string
	// Event is sent to the client's player, with the fields as its payload.
	Event  string
	Fields []MessageField
}

// MessageField is one field of a [Message].
type MessageField struct {
	Name string
	// Type is "number", "integer", "string", "boolean", "vec3", "table", "any", "entity", "tag" or "attribute", or a kind
	// of definition such as "item". A name without a feature is one of the message's own feature.
	Type string
	// IDs, unless nil, has the definitions of a Type that the runtime does not know.
	IDs []string
	// List makes it a list of such values.
	List bool
	// A field may be left out if it is Optional, or has a Default, which is plain data.
	Optional bool
	Default  any
}
