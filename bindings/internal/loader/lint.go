package loader

import (
	"bytes"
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

// lint returns warnings about what is valid but probably mistaken, as far as that can be seen without a world.
func (d *Declared) lint(c *Catalog) def.Faults {
	if d.isForAnotherRuntime {
		return nil
	}
	aboutCode := slices.Concat(d.lintScripts(c), d.quietWarnings(c))
	return slices.Concat(slices.DeleteFunc(aboutCode, c.isAboutThirdParty), d.unknownExperiences(c), d.unknownThirdParty(c), d.assetWarnings(c))
}

// lintScripts compiles all of the feature's scripts, whether it has loaded them or not, and returns their warnings.
func (d *Declared) lintScripts(c *Catalog) (faults def.Faults) {
	standard := c.Prepare(d.ID, d.ID, d.Source, api.NewHost(nil), c.Limits).Script.State.Globals()
	isStandard := func(name string) bool { return sandbox.IsDefined(standard, name) }

	warnings := map[*File][]sandbox.Warning{}
	for name, file := range d.Source.Files {
		if !isGameScript(name) {
			continue
		}
		chunk, err := file.Compile(c.Limits)
		if err != nil {
			// The error of a file that the feature has loaded is among its faults already.
			if d.used[fileKey{name: name}] == nil {
				faults = append(faults, d.compileWarning(file, err))
			}
			continue
		}
		warnings[file] = chunk.Warnings(isStandard)
		if w := d.encodingWarning(file); w != nil {
			faults = append(faults, w)
		}
	}

	assigned := assignedGlobals(warnings)
	for file, found := range warnings {
		for _, w := range found {
			if !d.isRedundant(w, assigned) {
				faults = append(faults, d.scriptWarning(w, file, standard))
			}
		}
	}
	return faults
}

func assignedGlobals(warnings map[*File][]sandbox.Warning) map[string]bool {
	assigned := map[string]bool{}
	for _, found := range warnings {
		for _, w := range found {
			if w.Kind == sandbox.AssignedGlobal {
				assigned[w.Name] = true
			}
		}
	}
	return assigned
}

// isRedundant reports whether a warning adds nothing. A global that one file assigns is warned of there, and not again
// where another reads it. Nor is a name that already has a fault on its line.
func (d *Declared) isRedundant(w sandbox.Warning, assigned map[string]bool) bool {
	isMissing := w.Kind == sandbox.UndefinedGlobal || w.Kind == sandbox.MissingField
	if isMissing && (assigned[w.Name] || sandbox.IsDefined(d.Script.State.Globals(), w.Name)) {
		return true
	}
	return slices.ContainsFunc(d.faults, func(f *def.Fault) bool { return f.File == w.File && f.Line == w.Line && f.Word == w.Name })
}

func (d *Declared) compileWarning(file *File, err error) *def.Fault {
	f := api.Fault(err)
	f.Feature = d.ID
	f.Warning = true
	Quote(f, file)
	return f
}

// scriptWarning turns a warning of the compiler into a fault, with a hint from the globals that every script has.
func (d *Declared) scriptWarning(w sandbox.Warning, file *File, standard *lua.LTable) *def.Fault {
	f := &def.Fault{Origin: def.Origin{Feature: d.ID, File: w.File, Line: w.Line}, Message: w.Message, Word: w.Name, Warning: true}
	switch w.Kind {
	case sandbox.UndefinedGlobal:
		if meant := def.Suggest(w.Name, keysOf(standard, "")); meant != "" {
			f.Hint = didYouMean(meant)
		}
	case sandbox.MissingField:
		f.Hint = missingFieldHint(standard, w.Name)
	}
	Quote(f, file)
	return f
}

// keysOf returns the keys of a table, each after a prefix.
func keysOf(t *lua.LTable, prefix string) (keys []string) {
	for key := range value.Pairs(nil, t) {
		keys = append(keys, prefix+key.String())
	}
	return keys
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

// missingFieldHint is for a field, such as "os.date", that a standard library lacks.
func missingFieldHint(globals *lua.LTable, name string) string {
	if substitutes[name] != "" {
		return substitutes[name]
	}
	library, _, _ := strings.Cut(name, ".")
	known := keysOf(globals.RawGetString(library).(*lua.LTable), library+".")
	if meant := def.Suggest(name, known); meant != "" {
		return didYouMean(meant)
	}

	const mostListed = 8
	if len(known) > mostListed {
		return "scripts are Lua 5.1, so write your own"
	}
	return "there are only " + strings.Join(known, ", ")
}

// unknownExperiences warns of what the manifest extends that looks like a misspelt experience.
func (d *Declared) unknownExperiences(c *Catalog) (faults def.Faults) {
	extends := d.manifest.Get("extends").Items()
	if len(extends) == 0 {
		return nil
	}
	experiences := c.experienceIDs()
	for _, n := range extends {
		id := schema.As[string](n)
		meant := def.Suggest(id, experiences)
		if meant != "" && !slices.Contains(experiences, id) {
			message := fmt.Sprintf("there is no experience %q, so this is ignored", id)
			faults = append(faults, d.manifestWarning(c, "extends", n, message, didYouMean(meant)))
		}
	}
	return faults
}

// manifestWarning returns a warning about one entry of a list in the manifest.
func (d *Declared) manifestWarning(c *Catalog, field string, entry *schema.Node, message, hint string) *def.Fault {
	f := &def.Fault{
		Origin:  def.Origin{Kind: "feature", ID: d.ID, Path: field, File: entry.At.File, Line: entry.At.Line},
		Message: message,
		Hint:    hint,
		Word:    schema.As[string](entry),
		Warning: true,
	}
	c.Annotate(f)
	return f
}

// encodingWarning returns the warning for the first line of a script that is not UTF-8, or nil.
func (d *Declared) encodingWarning(f *File) *def.Fault {
	if utf8.Valid(f.Data) {
		return nil
	}
	line := 1
	for text := range bytes.Lines(f.Data) {
		if !utf8.Valid(text) {
			break
		}
		line++
	}

	w := &def.Fault{
		Origin:  def.Origin{Feature: d.ID, File: f.Path, Line: line},
		Message: "this line is not UTF-8, so its text will not show as it was typed",
		Hint:    "save the file as UTF-8",
		Warning: true,
		Quiet:   true,
	}
	Quote(w, f)
	return w
}
