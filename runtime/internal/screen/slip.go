package screen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// valueTypes has the type of a click's value, for each control that takes just one type.
var valueTypes = map[string]string{"toggle": "boolean", "slider": "number", "input": "string", "items": "string"}

// WarnOfSlip gives a quiet warning for a script's click that looks mistyped. That would do nothing, like a stale one, so a spec
// which expects nothing to happen would pass for the wrong reason.
func (s *System) WarnOfSlip(id string, root *plain.Table, key string, value any) {
	nodes := map[string]*plain.Table{}
	addKeyed(nodes, root)
	var warning *def.Fault
	if node := nodes[key]; node != nil {
		warning = slipOfValue(node, key, value)
	} else {
		warning = slipOfKey(nodes, key)
	}
	if warning != nil {
		s.Journal.Warn(&s.table.Lookup(id).Current.At, warning)
	}
}

// addKeyed adds the nodes of a tree, which may be nil, by their keys.
func addKeyed(nodes map[string]*plain.Table, node *plain.Table) {
	if key := KeyText(node.Field("key")); key != "" {
		nodes[key] = node
	}
	for i := 1; i <= node.Len(); i++ {
		addKeyed(nodes, node.Get(i).(*plain.Table))
	}
}

func slipOfKey(nodes map[string]*plain.Table, key string) *def.Fault {
	// Keys that differ only in a number are those of a list, whose entries come and go.
	withoutDigits := func(text string) string { return strings.TrimFunc(text, unicode.IsDigit) }
	var others []string
	for other := range nodes {
		if withoutDigits(other) != withoutDigits(key) {
			others = append(others, other)
		}
	}
	slices.Sort(others)
	meant := def.Suggest(key, others)
	if meant == "" {
		return nil
	}
	return &def.Fault{Message: fmt.Sprintf("a click on %.40q did nothing, since no node has that key", key), Hint: fmt.Sprintf("did you mean %q?", meant)}
}

func slipOfValue(node *plain.Table, key string, value any) *def.Fault {
	typeName := node.Field("type").(string)
	wanted := valueTypes[typeName]
	if wanted == "" || wanted == plain.TypeName(value) {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("a click on the %s %q did nothing, since its value is %s", typeName, key, describe(value)),
		Hint:    "give a " + wanted,
	}
}
