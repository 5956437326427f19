package loader

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// A feature that is written for another Lyrebird may use fields and calls that this one lacks. Faults about those would
// mislead, so the fault about the version replaces them all.

// runtimeFault returns the fault of a feature whose range of versions, given at some line, leaves out this one, or nil.
func (d *Declared) runtimeFault(versions string, at sandbox.Position) *def.Fault {
	if versions == "" {
		return nil
	}
	_, faults := runtime.Select([]*def.Feature{{Manifest: def.Manifest{ID: d.ID, Runtime: versions}}}, "", d.ID)
	// A range that cannot be read hides nothing. Linking reports it.
	if len(faults) == 0 || faults[0].Path != "runtime" || faults[0].Code == def.WrongValue {
		return nil
	}
	faults[0].File = at.File
	faults[0].Line = at.Line
	return faults[0]
}

// checkRuntime follows the run of a file. If the manifest is for another Lyrebird, it forgets what the file declared.
func (d *Declared) checkRuntime(main *File) {
	var fault *def.Fault
	if given := d.manifest.Get("runtime"); given != nil {
		fault = d.runtimeFault(schema.As[string](given), given.At)
	} else if d.crashed {
		if written := writtenRuntime(main); written != nil {
			fault = d.runtimeFault(written.Value, sandbox.Position{File: main.Path, Line: written.Line()})
		}
	}
	if fault != nil {
		d.refuse(fault)
	}
}

// describingFields are those of a manifest that say what a feature is, and where it would play.
var describingFields = []string{"name", "version", "description", "author", "license", "homepage", "runtime", "extends"}

// refuse leaves a feature that is for another Lyrebird with one fault, and only what describes it.
func (d *Declared) refuse(fault *def.Fault) {
	d.faults = def.Faults{fault}
	d.crashed = true
	d.isForAnotherRuntime = true

	d.Definitions = nil
	d.patches = nil
	d.sharedCalls = nil
	d.actions = nil
	d.structureTypes = nil
	d.stateDefaults = nil
	d.stateOptions = nil
	d.profileDefaults = nil
	d.profileOptions = nil
	d.tags.Children = nil
	d.redirects.Children = nil
	d.itemRedirects.Children = nil
	if d.manifest != nil {
		describes := func(field *schema.Node) bool { return slices.Contains(describingFields, field.Label()) }
		d.manifest = &schema.Node{Type: kinds.Manifest.Type, At: d.manifest.At, Children: only(d.manifest.Children, describes)}
	}
}

// returnLine matches a return that is not indented, as that of a manifest is.
var returnLine = regexp.MustCompile(`(?m)^return\b`)

// writtenRuntime returns the range in the manifest of a file that did not run to its end, or nil if its text does not show one.
func writtenRuntime(main *File) *ast.StringExpr {
	text := bytes.TrimPrefix(main.Data, []byte("\ufeff"))
	file, _ := syntax.Parse(string(text)) // the fault is known already
	if returns := returnLine.FindAllIndex(text, -1); file == nil && returns != nil {
		// The manifest may be sound by itself. Empty lines keep its numbers.
		start := returns[len(returns)-1][0]
		padding := bytes.Repeat([]byte("\n"), bytes.Count(text[:start], []byte("\n")))
		file, _ = syntax.Parse(string(padding) + string(text[start:]))
	}
	if file == nil {
		return nil
	}

	written := constants{}
	for _, statement := range file.Body {
		switch s := statement.(type) {
		case *ast.LocalAssignStmt:
			for i, name := range s.Names {
				written[name] = written.at(s.Exprs, i)
			}
		case *ast.AssignStmt:
			for i, target := range s.Lhs {
				written.assign(target, written.at(s.Rhs, i))
			}
		case *ast.ReturnStmt:
			return written.runtimeOf(written.at(s.Exprs, 0))
		}
	}
	return nil
}

// constants holds what the top level of a file has assigned to each name.
type constants map[string]ast.Expr

// at returns one of some expressions, or what it names, or nil.
func (c constants) at(list []ast.Expr, i int) ast.Expr {
	if i >= len(list) {
		return nil
	}
	return c.follow(list[i])
}

func (c constants) follow(e ast.Expr) ast.Expr {
	if name, ok := e.(*ast.IdentExpr); ok {
		return c[name.Value]
	}
	return e
}

// assign notes an assignment to a name, or to a field of a table that has one.
func (c constants) assign(target, value ast.Expr) {
	switch target := target.(type) {
	case *ast.IdentExpr:
		c[target.Value] = value
	case *ast.AttrGetExpr:
		if table, ok := c.follow(target.Object).(*ast.TableExpr); ok {
			table.Fields = append(table.Fields, &ast.Field{Key: target.Key, Value: value})
		}
	}
}

// runtimeOf returns the last field runtime of a table, if that is a string.
func (c constants) runtimeOf(manifest ast.Expr) (versions *ast.StringExpr) {
	table, ok := manifest.(*ast.TableExpr)
	if !ok {
		return nil
	}
	for _, field := range table.Fields {
		if key, ok := field.Key.(*ast.StringExpr); ok && key.Value == "runtime" {
			versions, _ = c.follow(field.Value).(*ast.StringExpr)
		}
	}
	return versions
}
