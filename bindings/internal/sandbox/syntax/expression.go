package syntax

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// precedence ranks the binary operators, loosest first.
var precedence = map[string]int{
	"or": 1, "and": 2,
	"<": 3, ">": 3, "<=": 3, ">=": 3, "==": 3, "~=": 3,
	"..": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "^": 8,
}

const unaryPrecedence = 7

// Number makes a numeral, spelled so that gopher-lua reads back exactly x.
func Number(line int, x float64) *ast.NumberExpr {
	return At(line, &ast.NumberExpr{Value: strconv.FormatFloat(x, 'e', -1, 64)})
}

// NumberValue returns the value of e if it is a numeral made by Number.
func NumberValue(e ast.Expr) (float64, bool) {
	n, ok := e.(*ast.NumberExpr)
	if !ok {
		return 0, false
	}
	x, err := strconv.ParseFloat(n.Value, 64)
	return x, err == nil
}

func (p *parser) expressions() []ast.Expr {
	list := []ast.Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() ast.Expr { return p.binary(1) }

// binary parses operators that bind at least as tightly as lowest.
func (p *parser) binary(lowest int) ast.Expr {
	p.descend()
	left := p.unary()
	for p.token.kind == symbol && precedence[p.token.text] >= lowest {
		op, line := p.token.text, p.token.line
		p.advance()
		switch rank := precedence[op]; op {
		case "and", "or":
			left = &ast.LogicalOpExpr{Operator: op, Lhs: left, Rhs: p.binary(rank + 1)}
		case "..":
			left = &ast.StringConcatOpExpr{Lhs: left, Rhs: p.binary(rank)}
		case "^":
			left = &ast.ArithmeticOpExpr{Operator: op, Lhs: left, Rhs: p.binary(rank)}
		case "+", "-", "*", "/", "%":
			left = &ast.ArithmeticOpExpr{Operator: op, Lhs: left, Rhs: p.binary(rank + 1)}
		default:
			left = &ast.RelationalOpExpr{Operator: op, Lhs: left, Rhs: p.binary(rank + 1)}
		}
		left.SetLine(line)
	}
	p.depth--
	return left
}

// unary parses an operand of the binary operators, with any not, - or # before it.
func (p *parser) unary() ast.Expr {
	t := p.token
	switch {
	case t.kind == numeral:
		p.advance()
		return Number(t.line, t.value)
	case t.kind == quoted:
		p.advance()
		return At(t.line, &ast.StringExpr{Value: t.text})
	case p.accept("not"):
		return At(t.line, &ast.UnaryNotOpExpr{Expr: p.binary(unaryPrecedence)})
	case p.accept("-"):
		return At(t.line, &ast.UnaryMinusOpExpr{Expr: p.binary(unaryPrecedence)})
	case p.accept("#"):
		return At(t.line, &ast.UnaryLenOpExpr{Expr: p.binary(unaryPrecedence)})
	case p.accept("nil"):
		return At(t.line, &ast.NilExpr{})
	case p.accept("true"):
		return At(t.line, &ast.TrueExpr{})
	case p.accept("false"):
		return At(t.line, &ast.FalseExpr{})
	case p.accept("..."):
		if !p.variadic {
			p.fail(t.line, "cannot use '...' outside a vararg function: add ... to its parameters")
		}
		return At(t.line, &ast.Comma3Expr{})
	case p.accept("function"):
		return p.function(t.line)
	case t.is("{"):
		return p.table()
	}
	e, _ := p.suffixed()
	return e
}

// suffixed parses a name or a bracketed expression with its fields and calls.
func (p *parser) suffixed() (e ast.Expr, assignable bool) {
	line := p.token.line
	switch {
	case p.token.kind == name:
		e = At(line, &ast.IdentExpr{Value: p.name()})
		assignable = true
	case p.accept("("):
		e = Single(p.expression())
		p.close(")", "(", line)
	default:
		p.unexpected("unexpected symbol")
	}
	for {
		line := p.token.line
		switch {
		case p.accept("."):
			e = p.field(e)
			assignable = true
		case p.accept("["):
			e = At(line, &ast.AttrGetExpr{Object: e, Key: p.expression()})
			assignable = true
			p.close("]", "[", line)
		case p.accept(":"):
			e = At(line, &ast.FuncCallExpr{Receiver: e, Method: p.name(), Args: p.arguments()})
			assignable = false
		case p.token.is("(") || p.token.is("{") || p.token.kind == quoted:
			e = At(line, &ast.FuncCallExpr{Func: e, Args: p.arguments()})
			assignable = false
		default:
			return e, assignable
		}
	}
}

// Single cuts a call or ... to one value, as parentheses do.
func Single(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

func (p *parser) field(object ast.Expr) ast.Expr {
	line := p.token.line
	return At(line, &ast.AttrGetExpr{Object: object, Key: At(line, &ast.StringExpr{Value: p.name()})})
}

// arguments parses those of a call: a list in parentheses, or one string or table.
func (p *parser) arguments() []ast.Expr {
	line := p.token.line
	switch {
	case p.token.kind == quoted || p.token.is("{"):
		return []ast.Expr{p.unary()}
	case !p.token.is("("):
		p.unexpected("function arguments expected")
	case line != p.lastLine:
		p.fail(line, "ambiguous syntax (function call x new statement) near '(': join the lines, or end the previous one with ;")
	}
	p.advance()
	var args []ast.Expr
	if !p.token.is(")") {
		args = p.expressions()
	}
	p.close(")", "(", line)
	return args
}

// table parses a constructor.
func (p *parser) table() ast.Expr {
	t := At(p.token.line, &ast.TableExpr{})
	p.expect("{")
	for !p.token.is("}") {
		f := &ast.Field{}
		line := p.token.line
		switch {
		case p.token.kind == name && p.lookahead().is("="):
			f.Key = At(line, &ast.StringExpr{Value: p.name()})
			p.expect("=")
		case p.accept("["):
			f.Key = p.expression()
			p.close("]", "[", line)
			p.expect("=")
		}
		f.Value = p.expression()
		t.Fields = append(t.Fields, f)
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	if k := p.token.kind; k != symbol && k != endOfFile || p.token.is("[") {
		p.unexpected("',' or '}' expected")
	}
	p.close("}", "{", t.Line())
	return t
}

// function parses parameters and a body. The implicit parameters, such as a method's self, come first.
func (p *parser) function(line int, implicit ...string) ast.Expr {
	parameters := &ast.ParList{Names: implicit}
	p.expect("(")
	for more := !p.token.is(")"); more; more = p.accept(",") {
		if p.accept("...") {
			parameters.HasVargs = true
			break
		}
		parameters.Names = append(parameters.Names, p.name())
	}
	p.expect(")")

	inLoop, variadic := p.inLoop, p.variadic
	p.inLoop, p.variadic = false, parameters.HasVargs
	f := At(line, &ast.FunctionExpr{ParList: parameters, Stmts: p.block()})
	p.inLoop, p.variadic = inLoop, variadic
	f.SetLastLine(p.token.line)
	p.close("end", "function", line)
	return f
}
