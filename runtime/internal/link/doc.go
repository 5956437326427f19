// Package link turns features into what a world runs. It orders them, checks every definition, resolves names to
// slots, and reports all faults at once.
//
// Start at [Tables.Link], in link.go, which runs the passes. kinds.go has a row for each kind of definition, and
// each kind is linked in a file of its name, through the methods of a place (place.go and lookup.go).
//
// A reload links only the features that need it (unit.go), and keeps the values that come out the same (reuse.go).
// What the linked features give each kind of entity is a [Plan], and a [Move] is the difference between two plans.
package link
