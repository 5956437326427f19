package rewrite

import "github.com/yuin/gopher-lua/ast"

// traversal is a loop `for key in pairs(table)` over a local. Inside it,
// `table[key] = v` cannot grow the table, so it needs no Store, provided that
// the body neither assigns nor declares either name.
type traversal struct {
	table, key string
	changed    bool
	// Until the body's end shows that, each such statement is a block that
	// holds the guarded form.
	blocks []*ast.DoBlockStmt
	direct []ast.Stmt
}

// traversalOf returns nil for any other loop.
func (r *rewriter) traversalOf(s *ast.GenericForStmt) *traversal {
	call, ok := s.Exprs[0].(*ast.FuncCallExpr)
	if !ok || len(s.Exprs) != 1 || len(call.Args) != 1 {
		return nil
	}
	iterator, table := r.describe(call.Func), r.describe(call.Args[0])
	isStandard := iterator.Kind == "global" && (iterator.Name == "pairs" || iterator.Name == "ipairs")
	if !isStandard || table.Kind != "local" {
		return nil
	}
	return &traversal{table: table.Name, key: s.Names[0]}
}

// rebind notes that a name may now mean another value.
func (r *rewriter) rebind(name string) {
	for _, t := range r.traversals {
		t.changed = t.changed || name == t.table || name == t.key
	}
}

// guardedStore makes `field = value` for a key that could be anything.
func (r *rewriter) guardedStore(line int, field *ast.AttrGetExpr, value ast.Expr, direct ast.Stmt) ast.Stmt {
	guarded := &ast.FuncCallStmt{Expr: r.call(field.Line(), Store, field.Object, field.Key, value)}
	guarded.SetLine(line)
	for _, t := range r.traversals {
		if isVariable(field.Object, t.table) && isVariable(field.Key, t.key) {
			block := do(line, guarded)
			t.blocks = append(t.blocks, block)
			t.direct = append(t.direct, direct)
			return block
		}
	}
	return guarded
}

// finish puts the direct assignments in place of the guarded ones, if the body has left both names alone.
func (t *traversal) finish() {
	for i, block := range t.blocks {
		if !t.changed {
			block.Stmts[0] = t.direct[i]
		}
	}
}

func isVariable(e ast.Expr, name string) bool {
	variable, ok := e.(*ast.IdentExpr)
	return ok && variable.Value == name
}
