package loader

import (
	"cmp"
	"errors"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/sheet"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var dataObject = (&api.Object{
	Name:  "data",
	Class: "Data",
	Doc:   "Reads the feature's data files while it loads. Saving one reloads the feature, but an asset only changes for clients.",
	Members: []*api.Member{
		api.Function("csv(file: string, options?: SheetOptions): table[]",
			"The rows of a `.csv`, `.tsv` or `.txt` file, keyed by its header in lower case. "+
				"Numeric cells are numbers, and empty ones nil.", readSheet),
		api.Function("json(file: string): any",
			"A JSON file as tables, such as a map from Tiled or LDtk. A `null` is nil in an object, and false in a list.", readJSON),
		api.Function("asset(file: string): string",
			"Checks that the feature has an image, a sound or a model, and returns the name that looks, icons and screens take. "+
				"In play it knows only the files that were named while the feature loaded.", nameAsset),
	},
}).Build(nil)

// readSheet is data.csv. The script is charged an instruction for each byte and each cell.
func readSheet(c api.Call) int {
	d, _ := declaring(c, "data.csv")
	f := d.sheetFile(c.L, c.Text(1))

	sandbox.Charge(c.L, int64(len(f.Data)))
	s, err := sheet.Read(f.Data, sheetOptions(c))
	if problem, ok := errors.AsType[*sheet.Problem](err); ok {
		at := sandbox.Position{File: f.Path, Line: problem.Line}
		sandbox.Rethrow(c.L, &sandbox.Error{Position: at, Message: problem.Message + "; " + problem.Hint})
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

// sheetFile returns the file that data.csv was asked for, or raises an error.
func (d *Declared) sheetFile(L *lua.LState, name string) *File {
	key := d.parseFileName(L, "data.csv", name)
	var f *File
	if !isAsset(key.name) { // which clients would be sent, once it is used
		f = d.use(key)
	}
	if f == nil || strings.EqualFold(path.Ext(key.name), ".lua") || isJSON(key.name) {
		known := without(without(sortedKeys(key.sourceIn(d.catalog, d.home).Files), isJSON), isAsset)
		hint := cmp.Or(value.DidYouMean(key.name, known), "; put a .csv, .tsv or .txt file in the feature's folder")
		if f != nil && isJSON(key.name) {
			hint = "; read it with data.json"
		}
		sandbox.Raise(L, "data.csv: there is no sheet %q%s", name, hint)
	}
	if f.Err != nil {
		sandbox.Raise(L, "data.csv: %s: %v", f.Path, f.Err)
	}
	return f
}

// sheetOptions reads the second argument of data.csv, or raises an error.
func sheetOptions(c api.Call) sheet.Options {
	n := c.ReadOrRaise(c.L, kinds.SheetOptions, tableOrEmpty(c.Arg(2)), func() string { return "data.csv: options" })
	o := sheet.Options{Encoding: n.Text("encoding"), Comment: n.Text("comment"), Types: map[string]string{}}
	if n.Get("encoding") != nil && !sheet.IsEncoding(o.Encoding) {
		const hint = `use a name that browsers know, such as "windows-1252" or "shift_jis"`
		sandbox.Raise(c.L, "data.csv: options.encoding: there is no encoding %q; %s", o.Encoding, hint)
	}
	if n.Get("comment") != nil && strings.TrimSpace(o.Comment) == "" {
		sandbox.Raise(c.L, `data.csv: options.comment is blank; give what such lines begin with, such as "#"`)
	}

	if n.Get("header") != nil {
		o.Header = cmp.Or(n.Int("header"), sheet.NoHeader)
	}
	for _, column := range n.Get("types").Items() {
		o.Types[strings.ToLower(column.Label())] = schema.As[string](column)
	}
	if n.Get("decimal") != nil {
		o.Decimal = []rune(n.Text("decimal"))[0]
	}
	if n.Get("separator") != nil {
		marks := []rune(n.Text("separator"))
		if len(marks) != 1 {
			sandbox.Raise(c.L, `data.csv: options.separator must be one character, such as ";" or "\t"`)
		}
		o.Separator = marks[0]
	}
	return o
}
