package rewrite

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Operand says where the source got a value. Both fields are empty if the
// value has no name.
type Operand struct {
	Kind string // "global", "local", "upvalue", "field" or "method"
	Name string
	// Text spells a field whose key is computed, as in "cfg[k]". Its Name is "?", as in Lua 5.1.
	Text string
}

func (o Operand) String() string { return o.Kind + " '" + o.Name + "'" }

// Site describes the source of an instruction.
type Site struct {
	Line int
	// Operands are in source order. For a call the last is the function, and
	// a method call's receiver comes before it.
	Operands []Operand
	// Arguments are those of a call, with a method's receiver first.
	Arguments []Operand
	// Table is set for a table constructor.
	Table *Constructor
	// declared holds the locals of a function, until that is compiled.
	declared []declaration
}

// Info is what a compiled function knows about its source.
type Info struct {
	Name    string  // empty for an anonymous function
	Sites   []*Site // by instruction; nil where there is nothing to say
	Locals  []Local // in the order declared
	Program *Program
}

// String lets an Info travel as its function's last constant.
func (*Info) String() string { return "info" }

// Type lets an Info travel as its function's last constant.
func (*Info) Type() lua.LValueType { return lua.LTUserData }

// InfoOf returns the Info of a function made by Compile.
func InfoOf(proto *lua.FunctionProto) *Info {
	return proto.Constants[len(proto.Constants)-1].(*Info)
}

// The compiler copies a node's line to its instructions and keeps nothing else
// of it, so a site rides through as a line beyond any file's.
const firstSite = 1 << 30

// encode returns the line that stands in for a site.
func (r *rewriter) encode(site *Site) int {
	r.sites = append(r.sites, site)
	return firstSite + len(r.sites) - 1
}

// decode returns the real line for one that may stand in for a site, and that site or nil.
func (r *rewriter) decode(line int) (int, *Site) {
	if line < firstSite {
		return line, nil
	}
	// The main function's last line is one more than its last statement's.
	site := r.sites[min(line-firstSite, len(r.sites)-1)]
	return site.Line, site
}

// site returns the stand-in line for an operation on operands not yet rewritten.
func (r *rewriter) site(line int, operands ...ast.Expr) int {
	site := &Site{Line: line, Operands: make([]Operand, len(operands))}
	for i, e := range operands {
		site.Operands[i] = r.describe(e)
	}
	return r.encode(site)
}

// describe names an expression that is a variable or a field.
func (r *rewriter) describe(e ast.Expr) Operand {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return Operand{Kind: r.kindOf(e.Value), Name: e.Value}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Operand{Kind: "field", Name: key.Value}
		}
		return Operand{Kind: "field", Name: "?", Text: spell(e, spelledDepth)}
	}
	return Operand{}
}

const spelledDepth = 4

// spell writes variables, fields and numerals as the source does, and the rest as "...".
func spell(e ast.Expr, depth int) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.NumberExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if depth == 0 {
			break
		}
		object := spell(e.Object, depth-1)
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return strings.TrimSuffix(object, ".") + "." + key.Value
		}
		return object + "[" + spell(e.Key, depth-1) + "]"
	}
	return "..."
}
