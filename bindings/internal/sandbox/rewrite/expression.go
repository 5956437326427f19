package rewrite

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// maxConcatOperands keeps a long concatenation within a function's registers.
const maxConcatOperands = 32

func (r *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

// named rewrites a value that is about to be stored under a name.
func (r *rewriter) named(name string, e ast.Expr) ast.Expr {
	if f, ok := e.(*ast.FunctionExpr); ok {
		return r.closure(name, f)
	}
	return r.expression(e)
}

// expression rewrites e and all within it, and returns what takes its place.
func (r *rewriter) expression(e ast.Expr) ast.Expr {
	line := e.Line()
	r.descend(line)
	defer func() { r.depth-- }()
	switch e := e.(type) {
	case *ast.NumberExpr:
		r.constant(line, e.Value)
	case *ast.StringExpr:
		r.constant(line, e.Value)
	case *ast.IdentExpr:
		r.read(e)
	case *ast.AttrGetExpr:
		r.noteField(FieldRead, e)
		e.SetLine(r.site(line, e.Object, e.Key))
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
	case *ast.FuncCallExpr:
		r.functionCall(e)
	case *ast.FunctionExpr:
		return r.closure("", e)
	case *ast.TableExpr:
		return r.table(e)
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(e)
	case *ast.StringConcatOpExpr:
		return r.concat(e)
	case *ast.LogicalOpExpr:
		r.branch(line)
		e.Lhs, e.Rhs = r.tested(e.Lhs), r.tested(e.Rhs)
	case *ast.RelationalOpExpr:
		r.branch(line)
		e.SetLine(r.comparisonSite(e))
		e.Lhs, e.Rhs = r.tested(e.Lhs), r.tested(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.SetLine(r.site(line, e.Expr))
		e.Expr = r.expression(e.Expr)
		if x, ok := syntax.NumberValue(e.Expr); ok {
			return r.folded(line, -x)
		}
	case *ast.UnaryLenOpExpr:
		e.SetLine(r.site(line, e.Expr))
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.tested(e.Expr)
	}
	return e
}

// comparisonSite lists operands as the machine has them: a > b runs as b < a.
func (r *rewriter) comparisonSite(e *ast.RelationalOpExpr) int {
	if e.Operator[0] == '>' {
		return r.site(e.Line(), e.Rhs, e.Lhs)
	}
	return r.site(e.Line(), e.Lhs, e.Rhs)
}

// functionCall gives a call a site that names its function and its arguments, and rewrites those.
func (r *rewriter) functionCall(e *ast.FuncCallExpr) {
	site := &Site{Line: e.Line()}
	e.SetLine(r.encode(site))
	if e.Func != nil {
		site.Operands = []Operand{r.describe(e.Func)}
		if r.isFileLocal(e.Func) {
			r.setup.calls[site.Operands[0].Name]++
		}
		e.Func = r.expression(e.Func)
	} else {
		r.constant(site.Line, e.Method)
		site.Operands = []Operand{r.describe(e.Receiver), {Kind: "method", Name: e.Method}}
		site.Arguments = []Operand{site.Operands[0]}
		e.Receiver = r.expression(e.Receiver)
	}
	for _, argument := range e.Args {
		site.Arguments = append(site.Arguments, r.describe(argument))
	}
	r.expressions(e.Args)
}

// closure rewrites a function's body in a scope of its own. The name is for tracebacks, and may be empty.
func (r *rewriter) closure(name string, e *ast.FunctionExpr) ast.Expr {
	outer := r.function
	mark := r.scope.mark()
	outer.closures++
	r.functions++
	if r.functions > maxFunctions {
		tooComplex(e.Line(), "this file has more than the limit of %d functions; split it", maxFunctions)
	}
	r.function = &function{level: outer.level + 1, local: r.setup.names[e]}
	r.declare(e.ParList.Names...)
	if e.ParList.HasVargs {
		r.declare("arg")
	}
	e.Stmts = r.block(e.Stmts)
	r.scope.release(mark)
	r.function = outer
	e.SetLine(r.encode(&Site{Line: e.Line(), Operands: []Operand{{Name: name}}, declared: r.declarationsOf(e.ParList, e.Stmts)}))
	return e
}

// arithmetic computes an operation on two constants now, and leaves ^ and % to helpers.
func (r *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	line := e.Line()
	site := r.site(line, e.Lhs, e.Rhs)
	e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	if a, ok := syntax.NumberValue(e.Lhs); ok {
		if b, ok := syntax.NumberValue(e.Rhs); ok {
			return r.folded(line, Calculate(e.Operator[0], a, b))
		}
	}
	switch e.Operator {
	case "^":
		return r.call(site, Power, e.Lhs, e.Rhs)
	case "%":
		return r.call(site, Modulo, e.Lhs, e.Rhs)
	}
	return syntax.At(site, e)
}

// Calculate applies one of + - * / % ^, with the same result on every CPU.
func Calculate(operator byte, a, b float64) float64 {
	switch operator {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	case '/':
		return a / b
	case '%':
		return number.Mod(a, b)
	}
	return geom.Pow(a, b)
}

// folded makes a computed constant. The compiler takes -0 and 0 for one
// constant, so a -0 here would turn the function's other zeros negative.
func (r *rewriter) folded(line int, x float64) ast.Expr {
	if x == 0 {
		x = 0
	}
	n := syntax.Number(line, x)
	r.constant(line, n.Value)
	return n
}

// concat turns a chain of .. into one call of a helper.
func (r *rewriter) concat(e *ast.StringConcatOpExpr) ast.Expr {
	operands := []ast.Expr{e.Lhs, e.Rhs}
	for len(operands) < maxConcatOperands {
		last := len(operands) - 1
		rest, ok := operands[last].(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		operands = append(operands[:last], rest.Lhs, rest.Rhs)
	}
	site := r.site(e.Line(), operands...)
	r.expressions(operands)
	return r.call(site, Concat, operands...)
}

// isOpen reports whether e gives any number of values.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// isHarmlessKey reports whether key is one of the few constants that a table can gain without Store, which frees deleted keys.
func isHarmlessKey(key ast.Expr) bool {
	_, isString := key.(*ast.StringExpr)
	x, isNumber := syntax.NumberValue(key)
	return isString || isNumber && x <= 16
}
