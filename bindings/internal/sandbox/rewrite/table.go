package rewrite

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Constructor holds the lines of a table constructor's parts.
type Constructor struct {
	Items   []int              // list items, in order
	Fields  map[lua.LValue]int // constant keys; of a repeated key, its last line
	Repeats []Repeat
	Shape   *Shape // set if Record builds the table
}

// Shape is the order of a record's keys, in the form that a table keeps it.
type Shape struct {
	Keys   []lua.LValue
	Places map[lua.LValue]int
}

// Repeat is a constant key that a constructor sets twice.
type Repeat struct {
	Key           lua.LValue
	First, Second int
}

const (
	// batch is how many list items the machine stores at a time. The compiler
	// stores a full batch again if a key or an open call follows it.
	batch = 50
	// maxItems is below the 511 batches that the compiler can number.
	maxItems = 500*batch - 1
	// A record's values wait in registers, so records are small and shallow.
	maxRecordFields = 8
	maxRecordDepth  = 10
)

// table rewrites a constructor, and records the lines of its parts.
func (r *rewriter) table(e *ast.TableExpr) ast.Expr {
	line := e.Line()
	layout := &Constructor{}
	e.SetLine(r.encode(&Site{Line: line, Table: layout}))

	keyed := false
	misplaced := false // whether the compiler would store a batch twice
	for i, f := range e.Fields {
		afterBatch := len(layout.Items) > 0 && len(layout.Items)%batch == 0
		if f.Key != nil {
			keyed = true
			misplaced = misplaced || afterBatch
			r.keyedField(f, layout)
			continue
		}
		misplaced = misplaced || afterBatch && i == len(e.Fields)-1 && isOpen(f.Value)
		layout.Items = append(layout.Items, firstLine(f.Value))
		f.Value = r.expression(f.Value)
	}
	switch {
	case r.isRecord(e, layout):
		return r.record(e, layout)
	case !misplaced && len(layout.Items) <= maxItems:
		return e
	case keyed:
		return r.numberItems(line, e)
	}
	return r.splitList(line, e)
}

// isRecord reports whether a constructor has only a few named fields, none of them repeated.
func (r *rewriter) isRecord(e *ast.TableExpr, layout *Constructor) bool {
	n := len(e.Fields)
	return n > 1 && n <= maxRecordFields && n == len(layout.Fields) && r.depth <= maxRecordDepth &&
		!slices.ContainsFunc(e.Fields, func(f *ast.Field) bool {
			_, named := f.Key.(*ast.StringExpr)
			return !named
		})
}

// record builds a table of named fields in one step, from keys listed once.
func (r *rewriter) record(e *ast.TableExpr, layout *Constructor) ast.Expr {
	layout.Shape = &Shape{Places: map[lua.LValue]int{}}
	values := make([]ast.Expr, len(e.Fields))
	for i, f := range e.Fields {
		key := lua.LValue(lua.LString(f.Key.(*ast.StringExpr).Value))
		layout.Shape.Keys = append(layout.Shape.Keys, key)
		layout.Shape.Places[key] = i
		values[i] = f.Value
	}
	return r.call(e.Line(), Record, values...)
}

func (r *rewriter) keyedField(f *ast.Field, layout *Constructor) {
	line := f.Key.Line()
	name := ""
	f.Key = r.expression(f.Key)
	if s, ok := f.Key.(*ast.StringExpr); ok {
		name = s.Value
		layout.add(lua.LString(name), line)
	} else if x, ok := syntax.NumberValue(f.Key); ok {
		layout.add(lua.LNumber(x), line)
	}
	// The compiler would add a last field's extra results to the list.
	f.Value = syntax.Single(r.named(name, f.Value))
}

func (c *Constructor) add(key lua.LValue, line int) {
	if first, ok := c.Fields[key]; ok {
		c.Repeats = append(c.Repeats, Repeat{Key: key, First: first, Second: line})
	}
	if c.Fields == nil {
		c.Fields = map[lua.LValue]int{}
	}
	c.Fields[key] = line
}

// numberItems gives each list item an explicit key.
func (r *rewriter) numberItems(line int, e *ast.TableExpr) ast.Expr {
	count := 0.0
	for i, f := range e.Fields {
		if f.Key != nil {
			continue
		}
		if i == len(e.Fields)-1 && isOpen(f.Value) {
			e.Fields = e.Fields[:i]
			return r.call(line, Join, e, r.folded(line, count), syntax.At(line, &ast.TableExpr{Fields: []*ast.Field{f}}))
		}
		count++
		f.Key = r.folded(line, count)
		f.Value = syntax.Single(f.Value)
	}
	return e
}

// splitList builds a list from pieces that the compiler gets right.
func (r *rewriter) splitList(line int, e *ast.TableExpr) ast.Expr {
	fields := e.Fields
	e.Fields = nil
	var whole ast.Expr = e
	for start := 0; start < len(fields); {
		end := len(fields)
		if start < end-1 {
			end = min(start+maxItems, end-1)
			syntax.Single(fields[end-1].Value)
		}
		piece := syntax.At(line, &ast.TableExpr{Fields: fields[start:end]})
		whole = r.call(line, Join, whole, r.folded(line, float64(start)), piece)
		start = end
	}
	return whole
}

// firstLine returns the line on which an expression not yet rewritten begins.
func firstLine(e ast.Expr) int { return leftmost(e).Line() }

// leftmost returns the part of e that is evaluated first.
func leftmost(e ast.Expr) ast.Expr {
	for {
		switch outer := e.(type) {
		case *ast.AttrGetExpr:
			e = outer.Object
		case *ast.FuncCallExpr:
			e = outer.Func
			if e == nil {
				e = outer.Receiver
			}
		case *ast.ArithmeticOpExpr:
			e = outer.Lhs
		case *ast.StringConcatOpExpr:
			e = outer.Lhs
		case *ast.LogicalOpExpr:
			e = outer.Lhs
		case *ast.RelationalOpExpr:
			e = outer.Lhs
		default:
			return e
		}
	}
}
