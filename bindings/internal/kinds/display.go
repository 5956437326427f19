package kinds

import "github.com/lyrebird/lyrebird/runtime/plain"

// The entries by which a client shows a definition.

func displayName(target *string) entry { return field("name", text, target, "What players call it.") }

func description(target *string) entry {
	return field("description", text, target, "Tells players what it does.")
}

func icon(target **plain.Table) entry {
	return field("icon", namedData, target, "Plain data for a client.")
}

func look(target **plain.Table) entry {
	return field("look", namedData, target, "Plain data for a client.")
}
