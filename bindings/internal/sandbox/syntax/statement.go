package syntax

import "github.com/yuin/gopher-lua/ast"

func (p *parser) atBlockEnd() bool {
	t := p.token
	return t.kind == endOfFile || t.is("end") || t.is("else") || t.is("elseif") || t.is("until")
}

func (p *parser) block() []ast.Stmt {
	p.descend()
	var body []ast.Stmt
	for !p.atBlockEnd() {
		first := p.token
		body = p.statement(body)
		p.accept(";")
		if (first.is("return") || first.is("break")) && !p.atBlockEnd() {
			p.unexpected("'" + first.text + "' must be the last statement of its block: 'end' expected")
		}
	}
	p.depth--
	return body
}

func (p *parser) loopBody() []ast.Stmt {
	outer := p.inLoop
	p.inLoop = true
	body := p.block()
	p.inLoop = outer
	return body
}

func (p *parser) doBody(opener string, line int) []ast.Stmt {
	p.expect("do")
	body := p.loopBody()
	p.close("end", opener, line)
	return body
}

// statement appends the next statement to body.
func (p *parser) statement(body []ast.Stmt) []ast.Stmt {
	line := p.token.line
	var s ast.Stmt
	switch {
	case p.accept("if"):
		s = p.ifStatement(line)
	case p.accept("while"):
		s = &ast.WhileStmt{Condition: p.expression(), Stmts: p.doBody("while", line)}
	case p.accept("do"):
		s = &ast.DoBlockStmt{Stmts: p.block()}
		p.close("end", "do", line)
	case p.accept("for"):
		s = p.forStatement(line)
	case p.accept("repeat"):
		loop := p.loopBody()
		p.close("until", "repeat", line)
		s = &ast.RepeatStmt{Stmts: loop, Condition: p.expression()}
	case p.accept("function"):
		s = p.functionStatement(line)
	case p.accept("local"):
		if !p.accept("function") {
			s = p.localStatement()
			break
		}
		target := At(line, &ast.IdentExpr{Value: p.name()})
		body = append(body, At(line, &ast.LocalAssignStmt{Names: []string{target.Value}}))
		s = &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{p.function(line)}}
	case p.accept("return"):
		ret := &ast.ReturnStmt{}
		if !p.atBlockEnd() && !p.token.is(";") {
			ret.Exprs = p.expressions()
		}
		s = ret
	case p.accept("break"):
		if !p.inLoop {
			p.fail(line, "no loop to break: use return to leave a function")
		}
		s = &ast.BreakStmt{}
	default:
		s = p.callOrAssignment()
	}
	s.SetLastLine(p.lastLine)
	return append(body, At(line, s))
}

// ifStatement parses what follows an if. Each elseif becomes an if within the else before it.
func (p *parser) ifStatement(line int) ast.Stmt {
	first := &ast.IfStmt{}
	branch := first
	for {
		branch.Condition = p.expression()
		if p.token.is("=") {
			p.fail(p.token.line, "'then' expected near '=': compare with ==")
		}
		p.expect("then")
		branch.Then = p.block()
		next := p.token.line
		if p.accept("elseif") {
			inner := At(next, &ast.IfStmt{})
			branch.Else = []ast.Stmt{inner}
			branch = inner
			continue
		}
		if p.accept("else") {
			branch.Else = p.block()
		}
		p.close("end", "if", line)
		return first
	}
}

// forStatement parses a numeric or a generic for.
func (p *parser) forStatement(line int) ast.Stmt {
	names := p.names()
	if len(names) > 1 || !p.accept("=") {
		if !p.accept("in") {
			p.unexpected("'=' or 'in' expected")
		}
		return &ast.GenericForStmt{Names: names, Exprs: p.expressions(), Stmts: p.doBody("for", line)}
	}
	loop := &ast.NumberForStmt{Name: names[0], Init: p.expression()}
	p.expect(",")
	loop.Limit = p.expression()
	if p.accept(",") {
		loop.Step = p.expression()
	}
	loop.Stmts = p.doBody("for", line)
	return loop
}

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) localStatement() ast.Stmt {
	s := &ast.LocalAssignStmt{Names: p.names()}
	if p.accept("=") {
		s.Exprs = p.expressions()
	}
	return s
}

func (p *parser) functionStatement(line int) ast.Stmt {
	var target ast.Expr = At(line, &ast.IdentExpr{Value: p.name()})
	for p.accept(".") {
		target = p.field(target)
	}
	var implicit []string
	if p.accept(":") {
		target = p.field(target)
		implicit = []string{"self"}
	}
	return &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{p.function(line, implicit...)}}
}

// callOrAssignment parses the statements that start with an expression.
func (p *parser) callOrAssignment() ast.Stmt {
	first := p.token
	e, assignable := p.suffixed()
	if call, ok := e.(*ast.FuncCallExpr); ok && !call.AdjustRet {
		return &ast.FuncCallStmt{Expr: call}
	}
	if _, bare := e.(*ast.IdentExpr); bare && !p.token.is("=") && !p.token.is(",") {
		switch first.text {
		case "goto":
			p.fail(first.line, "Lua 5.1 has no goto; use break, return or an if")
		case "continue":
			p.fail(first.line, "Lua has no continue; put the rest of the loop in an if")
		}
	}
	s := &ast.AssignStmt{}
	for {
		if !assignable {
			p.unexpected("a variable or a call expected")
		}
		s.Lhs = append(s.Lhs, e)
		if !p.accept(",") {
			break
		}
		e, assignable = p.suffixed()
	}
	p.expect("=")
	s.Rhs = p.expressions()
	return s
}
