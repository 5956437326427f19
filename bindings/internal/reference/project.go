package reference

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// ProjectTypes returns the types that make an editor offer the tags, attributes, IDs and exports of some features.
func ProjectTypes(c *loader.Catalog) string {
	f := newTypeFile()
	names := c.Names()
	for _, kind := range nameKinds() {
		f.nameAlias(kind, names[kind])
	}

	// Each feature that exports something gets a class, and world:feature an overload that returns it.
	var overloads []string
	for i, id := range c.IDs() {
		exports := c.Feature(id).Exports()
		if len(exports) == 0 || !quotable(id) {
			continue
		}
		name := "exports." + id
		if !identifier.MatchString(id) {
			name = fmt.Sprint("exports_", i)
		}
		f.exportsClass(c, name, exports)
		overloads = append(overloads, fmt.Sprintf(`fun(self: lyrebird.World, id: "%s"): lyrebird.%s?`, id, name))
	}
	f.line("\n---@class (partial) lyrebird.World")
	for _, overload := range overloads {
		f.line("---@field feature %s", overload)
	}
	return f.String()
}

// nameAlias adds some names, each with its note, to the alias of their kind.
func (f *typeFile) nameAlias(kind string, notes map[string]string) {
	if len(notes) == 0 {
		return
	}
	f.line("\n---@alias (partial) lyrebird.%s", schema.NameType(kind))
	for _, name := range slices.Sorted(maps.Keys(notes)) {
		if !quotable(name) {
			continue
		}
		note := strings.Join(strings.Fields(notes[name]), " ")
		if note == "" {
			f.line(`---| "%s"`, name)
		} else {
			f.line(`---| "%s" # %s`, name, note)
		}
	}
}

func (f *typeFile) exportsClass(c *loader.Catalog, name string, exports []*schema.Node) {
	f.line("\n---@class lyrebird.%s", name)
	for _, n := range exports {
		if identifier.MatchString(n.Label()) {
			f.line("---@field %s %s", n.Label(), exportType(c, n))
		}
	}
	f.line("---@field [string] any")
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// quotable reports whether a name can stand between quotes in an annotation as it is.
func quotable(name string) bool { return strconv.Quote(name) == `"`+name+`"` }

var parameterList = regexp.MustCompile(`\bfunction[\w .]*\(([\w ,]*)\)`)

// exportType names a function's parameters if its first line shows them, and claims nothing of their types.
func exportType(c *loader.Catalog, n *schema.Node) string {
	callback := schema.As[*schema.Callback](n)
	if callback == nil {
		return "any"
	}
	line := firstLine(c, callback)
	found := parameterList.FindStringSubmatch(line)
	if found == nil || strings.Count(line, "function") > 1 {
		return "function"
	}

	params := strings.Fields(strings.ReplaceAll(found[1], ",", " "))
	for i := range params {
		params[i] += "?: any"
	}
	return "fun(" + strings.Join(params, ", ") + "): ...: any"
}

// firstLine returns the text of the line on which a function begins, as a fault there would quote it.
func firstLine(c *loader.Catalog, callback *schema.Callback) string {
	site := callback.Owner.(*api.Script).Site(callback.Function)
	f := &def.Fault{Origin: def.Origin{File: site.File, Line: site.Line}}
	c.Annotate(f)
	return f.Source
}
