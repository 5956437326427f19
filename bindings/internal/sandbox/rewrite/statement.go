package rewrite

import (
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

func (r *rewriter) block(body []ast.Stmt) []ast.Stmt {
	mark := r.scope.mark()
	r.statements(body)
	r.scope.release(mark)
	return body
}

func (r *rewriter) statements(body []ast.Stmt) {
	for i, s := range body {
		r.descend(s.Line())
		body[i] = r.statement(s)
		r.depth--
		if i == len(body)-1 {
			r.noteEnd(body[i], s.LastLine())
		}
	}
}

// statement rewrites s and all within it, and returns what takes its place.
func (r *rewriter) statement(s ast.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.LocalAssignStmt:
		if r.function.level == 0 && len(s.Exprs) > 0 {
			r.setup.names[s.Exprs[0]] = s.Names[0]
		}
		for i, e := range s.Exprs {
			s.Exprs[i] = r.named(s.Names[min(i, len(s.Names)-1)], e)
		}
		r.declare(s.Names...)
		return local(s.Line(), s.Names, s.Exprs...)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.branch(s.Line())
		s.Condition = r.tested(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	case *ast.BreakStmt:
		r.function.breaks++
	case *ast.WhileStmt:
		return r.while(s)
	case *ast.RepeatStmt:
		s.Stmts = r.loopBody(s.Line(), s.Stmts, &s.Condition)
		r.noteEnd(s, s.LastLine())
	case *ast.NumberForStmt:
		line := s.Line()
		s.SetLine(r.site(line, s.Init, s.Limit, s.Step))
		s.Init, s.Limit = r.forBound(s.Init), r.forBound(s.Limit)
		if s.Step != nil {
			s.Step = r.forBound(s.Step)
		}
		defer r.scope.release(r.scope.mark())
		r.declare(s.Name)
		s.Stmts = r.loopBody(line, s.Stmts, nil)
	case *ast.GenericForStmt:
		return r.genericFor(s)
	}
	return s
}

// local declares names. The compiler takes `local f = function` for
// `local function f` unless another expression follows.
func local(line int, names []string, values ...ast.Expr) ast.Stmt {
	if len(names) == 1 && len(values) == 1 {
		if _, ok := values[0].(*ast.FunctionExpr); ok {
			values = append(values, syntax.At(line, &ast.NilExpr{}))
		}
	}
	return syntax.At(line, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

// temporaries declares n locals, numbered from first, that no script can name.
func temporaries(line, first, n int, values ...ast.Expr) (ast.Stmt, []ast.Expr) {
	names := make([]string, n)
	reads := make([]ast.Expr, n)
	for i := range names {
		names[i] = "(temporary " + strconv.Itoa(first+i) + ")"
		reads[i] = syntax.At(line, &ast.IdentExpr{Value: names[i]})
	}
	return local(line, names, values...), reads
}

func do(line int, body ...ast.Stmt) *ast.DoBlockStmt {
	block := syntax.At(line, &ast.DoBlockStmt{Stmts: body})
	block.SetLastLine(line)
	return block
}

// assignment rewrites both sides of an assignment, and splits one that the compiler would get wrong.
func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	line := s.Line()
	if len(s.Lhs) > 200 {
		tooComplex(line, "this assignment has more than the limit of 200 variables; split it")
	}
	names := make([]string, len(s.Lhs))
	for i, target := range s.Lhs {
		names[i] = r.describe(target).Name
		if variable, ok := target.(*ast.IdentExpr); ok {
			r.write(variable)
		} else {
			r.tested(target)
		}
	}
	if r.isFileLocal(s.Lhs[0]) {
		r.setup.names[s.Rhs[0]] = names[0]
	}
	for i, e := range s.Rhs {
		s.Rhs[i] = r.named(names[min(i, len(names)-1)], e)
	}
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && r.isDirect(s.Lhs[0], s.Rhs[0]) {
		return r.store(line, s.Lhs[0], s.Rhs[0])
	}

	return r.throughTemporaries(line, s)
}

// throughTemporaries evaluates everything in an assignment before it stores anything. The compiler would store each value
// as soon as it has it.
func (r *rewriter) throughTemporaries(line int, s *ast.AssignStmt) ast.Stmt {
	var body []ast.Stmt
	hold := func(e *ast.Expr) {
		declaration, reads := temporaries(line, len(body), 1, *e)
		body = append(body, declaration)
		*e = reads[0]
	}
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			if !r.isSteady(field.Object, s.Lhs) {
				hold(&field.Object)
			}
			if !isHarmlessKey(field.Key) && !r.isSteady(field.Key, s.Lhs) {
				hold(&field.Key)
			}
		}
	}
	declaration, values := temporaries(line, len(body), len(s.Lhs), s.Rhs...)
	body = append(body, declaration)
	for i, target := range slices.Backward(s.Lhs) {
		body = append(body, r.store(line, target, values[i]))
	}
	return do(line, body...)
}

// isDirect reports whether the compiler gets `target = value` right.
func (r *rewriter) isDirect(target, value ast.Expr) bool {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		// It would take a constant's index for a register.
		_, isString := field.Object.(*ast.StringExpr)
		_, isNumber := field.Object.(*ast.NumberExpr)
		return !isString && !isNumber
	}
	switch value.(type) {
	case *ast.LogicalOpExpr:
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		if isOpen(value) {
			return true
		}
	default:
		return true
	}
	// It would use the local's register, and those after it, as scratch space.
	return r.kindOf(target.(*ast.IdentExpr).Value) != "local"
}

// isSteady reports whether e is a local that is none of the targets.
func (r *rewriter) isSteady(e ast.Expr, targets []ast.Expr) bool {
	variable, ok := e.(*ast.IdentExpr)
	return ok && r.kindOf(variable.Value) == "local" && !slices.ContainsFunc(targets, func(target ast.Expr) bool {
		return isVariable(target, variable.Value)
	})
}

// store makes the statement `target = value`, from parts that are already rewritten.
func (r *rewriter) store(line int, target, value ast.Expr) ast.Stmt {
	direct := syntax.At(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
	field, ok := target.(*ast.AttrGetExpr)
	if !ok {
		return direct
	}
	switch field.Key.(type) {
	case *ast.StringExpr, *ast.NumberExpr, *ast.IdentExpr:
		field.Key.SetLine(field.Line()) // for inlineKeys
	}
	if isHarmlessKey(field.Key) {
		return direct
	}
	return r.guardedStore(line, field, value, direct)
}
