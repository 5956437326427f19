package reference

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// A string that names something has an alias for its type, such as EffectName. The alias takes any string, and
// [ProjectTypes] adds the names that a project has, so that the editor offers them.

// nameKinds returns all that a name can stand for.
func nameKinds() []string {
	all := slices.Clone(kinds.BareNames)
	for _, kind := range kinds.BuiltIn {
		all = append(all, kind.Name)
	}
	return all
}

// withoutNameAliases returns a text with "string" in place of each alias.
func withoutNameAliases(text string) string {
	for _, kind := range nameKinds() {
		text = regexp.MustCompile(`\b`+schema.NameType(kind)+`\b`).ReplaceAllString(text, "string")
	}
	return text
}

// paramKinds says what a string names, by the parameter, or by the function and the parameter. One that is called
// after a kind of name needs no entry.
var paramKinds = map[string]string{
	"event":                 "tag",
	"input_tag":             "tag",
	"mode":                  "camera_mode",
	"table":                 "loot",
	"component name":        "component",
	"feature id":            "feature",
	"activate_feature id":   "feature",
	"deactivate_feature id": "feature",
}

// paramsWithNameAliases returns a function's parameters, with the aliases of names in place of plain strings.
func paramsWithNameAliases(m *api.Member) []string {
	params := slices.Clone(m.Params())
	for i, param := range params {
		label, luaType, _ := strings.Cut(param, ": ")
		name := strings.TrimSuffix(label, "?")
		kind := cmp.Or(paramKinds[m.Name+" "+name], paramKinds[name], name)
		if rest, ok := strings.CutPrefix(luaType, "string"); ok && slices.Contains(nameKinds(), kind) {
			params[i] = label + ": " + schema.NameType(kind) + rest
		}
	}
	return params
}
