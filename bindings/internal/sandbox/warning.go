package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// WarningKind says what a Warning is about.
type WarningKind = rewrite.UseKind

// The kinds of Warning.
const (
	UndefinedGlobal   = rewrite.GlobalRead
	AssignedGlobal    = rewrite.GlobalWrite
	AssignedFileLocal = rewrite.FileLocalWrite
	MissingField      = rewrite.FieldRead
)

// Warning is valid code that is probably a mistake.
type Warning struct {
	Position
	Message string
	Name    string // of the variable
	Kind    WarningKind
}

// Warnings lists, by line and once for each name and kind: reads of globals, and of the standard libraries' fields,
// that are not known and that the chunk never assigns; assignments to globals; and assignments by functions to
// file-level locals. A field that the chunk tests for is left out too.
func (c *Chunk) Warnings(known func(name string) bool) []Warning {
	expected := map[string]bool{}
	for _, use := range c.program.Uses {
		expected[use.Name] = expected[use.Name] || use.Kind == AssignedGlobal || use.Kind == rewrite.FieldProbe
	}
	isMistake := func(use rewrite.Use) bool {
		switch use.Kind {
		case UndefinedGlobal:
			return !expected[use.Name] && !known(use.Name)
		case MissingField:
			library, _, _ := strings.Cut(use.Name, ".")
			return IsLibrary(library) && library != "_G" && !expected[use.Name] && !known(use.Name)
		}
		return use.Kind != rewrite.FieldProbe
	}

	var warnings []Warning
	reported := map[rewrite.Use]bool{}
	for _, use := range c.program.Uses {
		key := rewrite.Use{Kind: use.Kind, Name: use.Name}
		if reported[key] || !isMistake(use) {
			continue
		}
		reported[key] = true
		warnings = append(warnings, Warning{
			Position: Position{File: c.file, Line: use.Line},
			Message:  fmt.Sprintf(warningFormats[use.Kind], use.Name),
			Name:     use.Name,
			Kind:     use.Kind,
		})
	}
	slices.SortStableFunc(warnings, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
	return warnings
}

var warningFormats = [...]string{
	UndefinedGlobal:   "global '%s' is not defined, so it is nil; check the spelling, or declare it above with local",
	AssignedGlobal:    "assignment to global '%s'; declare it with local, or keep it in state",
	AssignedFileLocal: "a function assigns to the file-level local '%s', which a reload resets and a save leaves out; keep it in state",
	MissingField:      "scripts have no %s, so it is nil",
}

// IsDefined reports whether some globals have a name of a Warning, such as "print" or "os.time".
func IsDefined(globals *lua.LTable, name string) bool {
	global, field, isField := strings.Cut(name, ".")
	v := globals.RawGetString(global)
	if table, isTable := v.(*lua.LTable); isField && isTable {
		v = table.RawGetString(field)
	}
	return !isNil(v)
}
