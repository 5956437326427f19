package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

// Tags is what define.tags takes.
var Tags = tags

// Redirects is what define.tag_redirects takes.
var Redirects = keyedList(tagName, tagName, func(from, to string) def.Redirect {
	return def.Redirect{From: from, To: to}
})

// ItemRedirects is what define.item_redirects takes.
var ItemRedirects = keyedList(nameOf("item"), nameOf("item"), func(from, to string) def.Redirect {
	return def.Redirect{From: from, To: to}
})
