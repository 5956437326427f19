package rewrite

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Local is a variable that a function's source declares.
type Local struct {
	Name     string
	Register int32
	// It is in scope from the instruction From, and before the instruction To.
	From, To int32
}

// declaration is a local as the tree shows it, with its scope. It may be one that no script can name.
type declaration struct {
	name      string
	register  int
	firstLine int
	end       blockEnd
}

// blockEnd is where a block ends. Sites are made in the order of the source, so their count tells what follows it on its last line.
type blockEnd struct{ line, sites int }

var functionEnd = blockEnd{line: math.MaxInt, sites: math.MaxInt}

// noteEnd follows the rewriting of a block, or of a repeat with its condition. Last is its last statement, as rewritten.
func (r *rewriter) noteEnd(last ast.Stmt, line int) {
	r.blockEnds[last] = blockEnd{line: line, sites: len(r.sites)}
}

// declarations lists a function's locals in the order in which the compiler gives them registers. The compiler's own list has
// where each begins, but neither its register nor, correctly, its end.
type declarations struct {
	rewriter *rewriter
	list     []declaration
	// top is the first register that no local has.
	top int
}

// declarationsOf takes the parts of a function that have been rewritten. The main chunk has no parameters.
func (r *rewriter) declarationsOf(parameters *ast.ParList, body []ast.Stmt) []declaration {
	d := declarations{rewriter: r}
	if parameters != nil {
		d.add(0, functionEnd, parameters.Names...)
		if parameters.HasVargs {
			d.add(0, functionEnd, "arg")
		}
	}
	d.block(body, functionEnd)
	return d.list
}

func (d *declarations) add(firstLine int, end blockEnd, names ...string) {
	for _, name := range names {
		d.list = append(d.list, declaration{name: name, register: d.top, firstLine: firstLine, end: end})
		d.top++
	}
}

// block lists the locals of some statements, whose scope has an end.
func (d *declarations) block(body []ast.Stmt, end blockEnd) {
	top := d.top
	for _, s := range body {
		d.statement(s, end)
	}
	d.top = top
}

func (d *declarations) statement(s ast.Stmt, end blockEnd) {
	line, _ := d.rewriter.decode(s.Line())
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		d.add(line, end, s.Names...)
	case *ast.DoBlockStmt:
		d.block(s.Stmts, d.endOf(s.Stmts))
	case *ast.IfStmt:
		d.block(s.Then, d.endOf(s.Then))
		d.block(s.Else, d.endOf(s.Else))
	case *ast.WhileStmt:
		d.block(s.Stmts, d.endOf(s.Stmts))
	case *ast.RepeatStmt:
		d.block(s.Stmts, d.rewriter.blockEnds[s]) // the condition sees them too
	case *ast.NumberForStmt:
		d.loop(line, []string{"(for index)", "(for limit)", "(for step)", s.Name}, s.Stmts)
	case *ast.GenericForStmt:
		d.loop(line, slices.Concat([]string{"(for generator)", "(for state)", "(for control)"}, s.Names), s.Stmts)
	}
}

func (d *declarations) loop(line int, names []string, body []ast.Stmt) {
	top := d.top
	d.add(line, d.endOf(body), names...)
	d.block(body, d.endOf(body))
	d.top = top
}

// endOf returns the zero value for a block that the source does not have.
func (d *declarations) endOf(body []ast.Stmt) blockEnd {
	if len(body) == 0 {
		return blockEnd{}
	}
	return d.rewriter.blockEnds[body[len(body)-1]]
}

// placeLocals gives each named local its instructions. The function must still have the stand-ins for its sites.
func (r *rewriter) placeLocals(proto *lua.FunctionProto, declared []declaration) (locals []Local) {
	hasName := func(d declaration, given *lua.DbgLocalInfo) bool { return d.name == given.Name }
	if !slices.EqualFunc(declared, proto.DbgLocals, hasName) {
		panic(&syntax.Error{Line: max(proto.LineDefined, 1), Message: "internal error in the compiler: it has other locals than the source"})
	}
	for i, d := range declared {
		if strings.HasPrefix(d.name, "(") {
			continue
		}
		// A scope ends where its register is given to another, if not before.
		end := len(proto.Code)
		later := slices.IndexFunc(declared[i+1:], func(other declaration) bool { return other.register <= d.register })
		if later >= 0 {
			end = proto.DbgLocals[i+1+later].StartPc
		}
		from := proto.DbgLocals[i].StartPc
		to := from
		if d.end == functionEnd {
			to = end
		}
		for to < end && r.isInScope(d, proto.DbgSourcePositions[to]) {
			to++
		}
		locals = append(locals, Local{Name: d.name, Register: int32(d.register), From: int32(from), To: int32(to)})
	}
	return locals
}

// isInScope reports whether a line, or a stand-in, may be within a local's scope. The compiler leaves some instructions without one.
func (r *rewriter) isInScope(d declaration, position int) bool {
	line, _ := r.decode(position)
	return line == 0 || line >= d.firstLine && line <= d.end.line && position-firstSite < d.end.sites
}
