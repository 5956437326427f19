package api

import (
	"slices"
	"strings"
	"testing"
)

// freeText lists the string parameters that name nothing that a feature declares.
var freeText = []string{
	"effect:set_value name", "item:rename text", "item:set_stat name",
	"entity:click key", "entity:click value", "entity:equip slot", "entity:key_down key", "entity:key_up key",
	"entity:notify name", "entity:tell text", "entity:start_timer name", "entity:stop_timer name", "entity:timer name",
	"world:announce message", "world:join name", "world:record metric", "world:definitions kind",
	"world:start_timer name", "world:stop_timer name", "world:timer name",
	// A feature need not be installed to be asked for.
	"world:feature id", "world:activate_feature id", "world:deactivate_feature id", "entity:profile feature",
}

// nameless lists the types that hold no names.
var nameless = []string{
	"number", "integer", "boolean", "1", "-1", "vec3", "Entity", "Item",
	"any", "any[]", "table", "function", "fun(ctx: Context)",
}

func TestCheckKnowsWhichArgumentsAreNames(t *testing.T) {
	var seen []string
	for _, o := range Objects() {
		for _, m := range o.Members {
			if !m.IsFunction() || strings.HasPrefix(m.Doc, "Specs only") {
				continue
			}
			for _, param := range m.params {
				name, written, _ := strings.Cut(param, ": ")
				key := m.label + " " + strings.TrimSuffix(name, "?")
				seen = append(seen, key)
				needed := slices.DeleteFunc(strings.Split(written, "|"), func(title string) bool {
					return slices.Contains(nameless, title) || title == "string" && slices.Contains(freeText, key)
				})
				if unusualParameters[key] == nil && len(m.choicesOf(param)) != len(needed) {
					t.Errorf("%s: %s is not accounted for. Add it to namedKinds in names.go, to kinds.Options, or to a list here.", key, written)
				}
			}
		}
	}
	for _, key := range freeText {
		if !slices.Contains(seen, key) {
			t.Errorf("there is no parameter %q", key)
		}
	}
}
