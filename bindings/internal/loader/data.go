package loader

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/sheet"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var dataObject = (&api.Object{
	Name: "data", Class: "Data", Doc: "Reads the feature's data files while it loads. Saving one reloads the feature.",
	Members: []*api.Member{api.Function("csv(file: string, options?: SheetOptions): table[]",
		"The rows of a `.csv`, `.tsv` or `.txt` file, keyed by its header in lower case. Numeric cells are numbers, and empty ones nil.", readSheet)},
}).Build(nil)

func readSheet(c api.Call) int {
	d, _ := declaring(c, "data.csv")
	key := d.locate(c.L, "data.csv", c.Text(1))
	f := d.use(key)
	if f == nil || strings.EqualFold(path.Ext(key.name), ".lua") {
		known := slices.Collect(maps.Keys(sourceOf(d.catalog, d.home, key.feature).Files))
		hint := cmp.Or(value.DidYouMean(key.name, known), "; put a .csv, .tsv or .txt file in the feature's folder")
		sandbox.Raise(c.L, "data.csv: there is no sheet %q%s", c.Text(1), hint)
	}
	if f.Err != nil {
		sandbox.Raise(c.L, "data.csv: %s: %v", f.Path, f.Err)
	}

	sandbox.Charge(c.L, int64(len(f.Data)))
	s, err := sheet.Read(f.Data, sheetOptions(c))
	if problem, ok := errors.AsType[*sheet.Problem](err); ok {
		sandbox.Rethrow(c.L, &sandbox.Error{Position: sandbox.Position{File: f.Path, Line: problem.Line}, Message: problem.Message + "; " + problem.Hint})
	}
	for _, w := range s.Warnings {
		d.Script.Warn(&def.Fault{Origin: def.Origin{File: f.Path, Line: w.Line}, Message: w.Message, Hint: w.Hint})
	}
	sandbox.Charge(c.L, int64(len(s.Rows)*len(s.Keys)))
	return c.Return(value.List(s.Rows, func(cells []any) lua.LValue {
		row := value.NewTable(0, len(cells))
		for i, cell := range cells {
			if cell != nil {
				row.RawSetString(s.Keys[i], c.Host.Bridge.Fresh(cell))
			}
		}
		return row
	}))
}

func sheetOptions(c api.Call) sheet.Options {
	n := c.ReadOrRaise(c.L, schema.SheetOptions, tableOrEmpty(c.Arg(2)), func() string { return "data.csv: options" })
	o := sheet.Options{Encoding: n.Text("encoding"), Comment: n.Text("comment"), Types: map[string]string{}}
	if n.Get("encoding") != nil && !sheet.IsEncoding(o.Encoding) {
		sandbox.Raise(c.L, `data.csv: options.encoding: there is no encoding %q; use a name that browsers know, such as "windows-1252" or "shift_jis"`, o.Encoding)
	}
	if n.Get("comment") != nil && strings.TrimSpace(o.Comment) == "" {
		sandbox.Raise(c.L, `data.csv: options.comment is blank; give what such lines begin with, such as "#"`)
	}
	header := n.Optional("header")
	if header != nil {
		o.Header = cmp.Or(int(min(*header, math.MaxInt32)), sheet.NoHeader)
	}
	for key, kind := range n.Get("types").Words() {
		o.Types[strings.ToLower(key)] = kind
	}
	for _, mark := range n.Text("decimal") {
		o.Decimal = mark
	}
	if marks := []rune(n.Text("separator")); len(marks) == 1 {
		o.Separator = marks[0]
	} else if n.Get("separator") != nil {
		sandbox.Raise(c.L, `data.csv: options.separator must be one character, such as ";" or "\t"`)
	}
	return o
}
