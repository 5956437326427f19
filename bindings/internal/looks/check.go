// Package looks checks the looks, icons, colours and slots in definitions against what the playground makes of them, as
// docs/looks.md describes it. They are open data for any client, so all that it finds is a warning.
package looks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Problem is something that the playground will pass over.
type Problem struct {
	Node *schema.Node
	// Path leads to the node from the definition.
	Path string
	// Word is what to point at in its line.
	Word, Message, Hint string
	// IsForeign is set for a field that is like none that the playground knows, and so may be meant for another client.
	IsForeign bool
}

// Checker knows what the installed features have.
type Checker struct {
	// Assets are the names that data.asset has returned, and Tags are those that are declared, with their parents.
	Assets, Tags []string
	Report       func(Problem)
}

// place is a node with its path.
type place struct {
	*Checker
	node *schema.Node
	path string
}

// rule checks the value at a place.
type rule func(place)

// fields has the rule for each field of a table.
type fields map[string]rule

// Check looks through a definition or a manifest, which may be nil.
func (c *Checker) Check(root *schema.Node) {
	if root != nil {
		place{Checker: c, node: root}.search()
	}
}

// search goes down to the fields that are for clients.
func (p place) search() {
	for _, child := range p.children() {
		if check := ruleFor(p.node.Type, child.node.Label()); check != nil {
			check(child)
		} else if child.node.Type.Shape != schema.Data {
			child.search()
		}
	}
}

func (p place) children() (list []place) {
	for _, child := range p.node.Children {
		list = append(list, place{Checker: p.Checker, node: child, path: strings.TrimPrefix(p.path+"."+child.Label(), ".")})
	}
	return list
}

func (p place) warn(message, hint string) {
	p.Report(Problem{Node: p.node, Path: p.path, Word: schema.As[string](p.node), Message: message, Hint: hint})
}

// expected warns of a value of the wrong type.
func (p place) expected(what, hint string) {
	found := "a table"
	if p.node.Value != nil {
		found = p.node.String()
	}
	p.warn(fmt.Sprintf("the playground expects %s, and ignores %s", what, found), hint)
}

// ownField is the one in which a game keeps whatever it likes, for a client of its own.
const ownField = "custom"

// table checks a table that may have some fields.
func (p place) table(known fields) {
	if !p.isTable() {
		p.expected("a table", "write it in braces")
		return
	}
	for _, child := range p.children() {
		name := child.node.Label()
		if check := known[name]; check != nil {
			check(child)
		} else if name != ownField {
			child.unknownField(known)
		}
	}
}

func (p place) unknownField(known fields) {
	name := p.node.Label()
	names := slices.Sorted(maps.Keys(known))
	problem := Problem{Node: p.node, Path: p.path, Word: name, Message: fmt.Sprintf("the playground knows no field %q here", name)}
	if meant := def.Suggest(name, names); meant != "" {
		problem.Hint = didYouMean(meant)
	} else {
		problem.IsForeign = true
		problem.Hint = fmt.Sprintf("use one of %s; or for another client, put it inside %s = { … }", strings.Join(names, ", "), ownField)
	}
	p.Report(problem)
}

func didYouMean(word string) string { return fmt.Sprintf("did you mean %q?", word) }

// suggest returns the hint for a near miss among some words, or else another hint.
func suggest(word string, known []string, otherwise string) string {
	if meant := def.Suggest(word, known); meant != "" {
		return didYouMean(meant)
	}
	return otherwise
}
