package rewrite

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// loopBody rewrites a loop's body, and its until condition if there is one.
//
// It repairs two faults. The compiler misdirects a jump back to an instruction
// that is itself a jump, so such a body starts with a dummy local. And break
// closes upvalues only if the loop's own block has a captured local, so the
// dummy is captured by a function that is never made.
func (r *rewriter) loopBody(line int, body []ast.Stmt, until *ast.Expr) []ast.Stmt {
	r.branch(line)
	f := r.function
	mark := r.scope.mark()
	closures := f.closures
	breaks := f.breaks
	mayJump := len(body) == 0 || mayStartWithJump(body[0])
	r.statements(body)
	if until != nil {
		*until = r.expression(*until)
	}
	r.scope.release(mark)
	mustClose := f.closures > closures && f.breaks > breaks
	f.breaks = breaks
	if !mayJump && !mustClose {
		return body
	}

	declaration, dummy := temporaries(line, 0, 1)
	prelude := []ast.Stmt{declaration}
	if mustClose {
		captor := syntax.At(line, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{
			syntax.At(line, &ast.ReturnStmt{Exprs: dummy}),
		}})
		prelude = append(prelude, syntax.At(line, &ast.IfStmt{
			Condition: syntax.At(line, &ast.FalseExpr{}),
			Then:      []ast.Stmt{r.store(line, dummy[0], captor)},
		}))
	}
	return append(prelude, body...)
}

// mayStartWithJump errs toward yes.
func mayStartWithJump(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.FuncCallStmt:
		return !startsWithVariable(s.Expr)
	case *ast.NumberForStmt:
		_, numeral := s.Init.(*ast.NumberExpr)
		return !numeral
	case *ast.IfStmt:
		return !startsWithVariable(s.Condition)
	case *ast.LocalAssignStmt:
		return len(s.Exprs) > 0 && !startsWithVariable(s.Exprs[0])
	case *ast.AssignStmt:
		return len(s.Lhs) > 1 || !startsWithVariable(s.Lhs[0]) || !startsWithVariable(s.Rhs[0]) || hasComputedKey(s.Lhs[0])
	}
	return true
}

func hasComputedKey(target ast.Expr) bool {
	field, ok := target.(*ast.AttrGetExpr)
	return ok && !isHarmlessKey(field.Key) && !startsWithVariable(field.Key)
}

// startsWithVariable reports whether the code for e surely starts with no
// jump. Only a constant under and, or, or a condition compiles to a bare one.
func startsWithVariable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.IdentExpr, *ast.TableExpr:
		return true
	case *ast.UnaryNotOpExpr:
		return startsWithVariable(e.Expr)
	case *ast.LogicalOpExpr:
		return startsWithVariable(e.Lhs)
	case *ast.FuncCallExpr:
		if e.Func == nil {
			return startsWithVariable(e.Receiver)
		}
		return startsWithVariable(e.Func)
	case *ast.AttrGetExpr:
		return startOfPair(e.Object, e.Key)
	case *ast.ArithmeticOpExpr:
		return startOfPair(e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		return startOfPair(e.Lhs, e.Rhs)
	}
	return false
}

// startOfPair allows for a local operand, which needs no instruction.
func startOfPair(left, right ast.Expr) bool {
	if _, ok := left.(*ast.IdentExpr); !ok {
		return startsWithVariable(left)
	}
	_, constant := right.(ast.ConstExpr)
	return constant || startsWithVariable(right)
}

func (r *rewriter) while(s *ast.WhileStmt) ast.Stmt {
	line := s.Line()
	if _, forever := s.Condition.(*ast.TrueExpr); !forever && !startsWithVariable(s.Condition) {
		// The loop jumps back to its condition, which no dummy can precede.
		exit := syntax.At(line, &ast.IfStmt{
			Condition: syntax.At(line, &ast.UnaryNotOpExpr{Expr: s.Condition}),
			Then:      []ast.Stmt{syntax.At(line, &ast.BreakStmt{})},
		})
		s.Condition = syntax.At(line, &ast.TrueExpr{})
		s.Stmts = append([]ast.Stmt{exit}, s.Stmts...)
	}
	s.Condition = r.expression(s.Condition)
	s.Stmts = r.loopBody(line, s.Stmts, nil)
	return s
}

// forBound lets a numeric string be a bound, which the machine refuses.
func (r *rewriter) forBound(e ast.Expr) ast.Expr {
	line := e.Line()
	e = r.expression(e)
	switch e.(type) {
	case *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		return e
	}
	return r.call(line, ForBound, e)
}

// genericFor evaluates the loop's three values beforehand: the compiler counts
// them by the number of loop variables and leaves stale ones in place.
func (r *rewriter) genericFor(s *ast.GenericForStmt) ast.Stmt {
	line := s.Line()
	s.SetLine(r.site(line, s.Exprs[0]))
	walk := r.traversalOf(s)
	r.expressions(s.Exprs)
	declaration, values := temporaries(line, 0, 3, s.Exprs...)
	s.Exprs = values
	defer r.scope.release(r.scope.mark())
	r.declare(s.Names...)
	if walk != nil && !slices.Contains(s.Names, walk.table) && !slices.Contains(s.Names[1:], walk.key) {
		r.traversals = append(r.traversals, walk)
		defer func() {
			r.traversals = r.traversals[:len(r.traversals)-1]
			walk.finish()
		}()
	}
	s.Stmts = r.loopBody(line, s.Stmts, nil)
	return do(line, declaration, s)
}
