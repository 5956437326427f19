package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// doubts returns warnings about code that is valid but probably mistaken.
func (d *Declared) doubts(c *Catalog) (faults def.Faults) {
	blank := c.Prepare(d.ID, d.ID, d.Source, api.NewHost(nil), c.Limits).Script.State.Globals()
	var globals []string
	for key := range value.Pairs(nil, blank) {
		globals = append(globals, key.String())
	}
	// A global that one file assigns is warned of there, and not again where another reads it.
	known := func(name string) bool { return sandbox.IsDefined(blank, name) }
	warnings, assigned := map[*File][]sandbox.Warning{}, map[string]bool{}
	for name, file := range d.Source.Files {
		if !strings.HasSuffix(name, ".lua") || strings.HasSuffix(name, "_spec.lua") {
			continue
		}
		if chunk, err := file.Compile(c.Limits); err == nil {
			warnings[file] = chunk.Warnings(known)
			if w := d.encodingWarning(file); w != nil {
				faults = append(faults, w)
			}
		} else if d.used[fileKey{name: name}] == nil {
			f := api.Fault(err)
			f.Feature, f.Warning = d.ID, true
			Quote(f, file)
			faults = append(faults, f)
		}
		for _, w := range warnings[file] {
			assigned[w.Name] = assigned[w.Name] || w.Kind == sandbox.AssignedGlobal
		}
	}
	for file, found := range warnings {
		for _, w := range found {
			isMissing := w.Kind == sandbox.UndefinedGlobal || w.Kind == sandbox.MissingField
			if isMissing && (assigned[w.Name] || sandbox.IsDefined(d.Script.State.Globals(), w.Name)) {
				continue
			}
			if slices.ContainsFunc(d.faults, func(f *def.Fault) bool { return f.File == w.File && f.Line == w.Line && f.Word == w.Name }) {
				continue
			}
			f := &def.Fault{Origin: def.Origin{Feature: d.ID, File: w.File, Line: w.Line}, Message: w.Message, Word: w.Name, Warning: true}
			if match := def.Suggest(w.Name, globals); match != "" && w.Kind == sandbox.UndefinedGlobal {
				f.Hint = fmt.Sprintf("did you mean %q?", match)
			}
			if w.Kind == sandbox.MissingField {
				f.Hint = insteadOf(blank, w.Name)
			}
			Quote(f, file)
			faults = append(faults, f)
		}
	}
	return faults
}

// unknownExperiences warns of what the manifest extends that looks like a misspelt experience.
func (d *Declared) unknownExperiences(c *Catalog) (faults def.Faults) {
	var experiences []string
	for _, e := range c.Experiences() {
		experiences = append(experiences, e.ID)
	}
	for _, n := range d.manifest.Get("extends").Items() {
		id := schema.As[string](n)
		if match := def.Suggest(id, experiences); match != "" && !slices.Contains(experiences, id) {
			f := &def.Fault{
				Origin: def.Origin{Kind: "feature", ID: d.ID, Path: "extends", File: n.At.File, Line: n.At.Line}, Word: id, Warning: true,
				Message: fmt.Sprintf("there is no experience %q, so this is ignored", id), Hint: fmt.Sprintf("did you mean %q?", match),
			}
			c.Annotate(f)
			faults = append(faults, f)
		}
	}
	return faults
}

// substitutes says what to use for the parts of other Luas that people most often reach for.
var substitutes = map[string]string{
	"os.date":        "a game has no calendar; use world.time",
	"os.difftime":    "subtract the two times",
	"io.open":        "read a sheet with data.csv, and keep what must last in state",
	"io.lines":       "read a sheet with data.csv",
	"table.unpack":   "in Lua 5.1 it is unpack",
	"table.pack":     `in Lua 5.1, write { n = select("#", ...), ... }`,
	"math.tointeger": "use math.floor",
}

// insteadOf returns the cure for a field, such as "os.date", that a standard library lacks.
func insteadOf(globals *lua.LTable, name string) string {
	library, _, _ := strings.Cut(name, ".")
	var names []string
	for key := range value.Pairs(nil, globals.RawGetString(library).(*lua.LTable)) {
		names = append(names, library+"."+key.String())
	}
	misspelt := strings.TrimPrefix(value.DidYouMean(name, names), "; ")
	others := "there are only " + strings.Join(names, ", ")
	const mostListed = 8
	if len(names) > mostListed {
		others = "scripts are Lua 5.1, so write your own"
	}
	return cmp.Or(substitutes[name], misspelt, others)
}

// encodingWarning returns the warning for the first line of a script that is not UTF-8, or nil.
func (d *Declared) encodingWarning(f *File) *def.Fault {
	if utf8.Valid(f.Data) {
		return nil
	}
	line := 1
	for text := range strings.Lines(string(f.Data)) {
		if !utf8.ValidString(text) {
			break
		}
		line++
	}
	w := &def.Fault{
		Origin:  def.Origin{Feature: d.ID, File: f.Path, Line: line},
		Message: "this line is not UTF-8, so its text will not show as it was typed", Hint: "save the file as UTF-8",
		Warning: true, Quiet: true,
	}
	Quote(w, f)
	return w
}
