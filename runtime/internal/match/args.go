package match

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// ReadArgs returns an experience's arguments: its defaults, and over them those that were given as text. One that
// declares none takes any. An argument that has a fault keeps its default.
func ReadArgs(e *def.Experience, given map[string]string) (*plain.Table, def.Faults) {
	args := e.Args.With(nil)
	var known []string
	for key := range args.All() {
		known = append(known, fmt.Sprint(key))
	}

	var faults def.Faults
	for _, name := range slices.Sorted(maps.Keys(given)) {
		fallback := e.Args.Field(name)
		value := parseArg(given[name], fallback)
		switch {
		case fallback == nil && len(known) > 0:
			faults = append(faults, unknownArg(e, name, known))
		case fallback != nil && plain.TypeName(fallback) != plain.TypeName(value):
			const format = "the argument %s of %s must be a %s, not %q"
			faults = append(faults, &def.Fault{
				Message: fmt.Sprintf(format, name, e.ID, plain.TypeName(fallback), given[name]),
				Hint:    fmt.Sprintf("its default is %v", fallback),
			})
		default:
			args.Set(name, value)
		}
	}
	return args, faults
}

// parseArg reads a text as a number or a boolean if it looks like one, unless the default is a text.
func parseArg(text string, fallback any) any {
	if _, wantsText := fallback.(string); wantsText {
		return text
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && geom.IsFinite(n) {
		return n
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}

func unknownArg(e *def.Experience, name string, known []string) *def.Fault {
	hint := "it takes " + strings.Join(known, ", ")
	if similar := def.Suggest(name, known); similar != "" {
		hint = fmt.Sprintf("did you mean %q?", similar)
	}
	return &def.Fault{Message: fmt.Sprintf("%s has no argument %q", e.ID, name), Hint: hint}
}
