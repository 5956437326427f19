// Package rewrite repairs a syntax tree so that gopher-lua's compiler gives it
// Lua 5.1's meaning, and compiles it.
//
// Operations that the virtual machine gets wrong or does not bound become
// calls of helpers. A helper is a constant of the compiled function, so no
// script can name, shadow or replace it.
package rewrite

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Helper names a function that rewritten code calls.
type Helper int

// The helpers, with their arguments.
const (
	Concat   Helper = iota // (a, b, ...) returns a .. b .. ...
	Power                  // (a, b) returns a ^ b
	Modulo                 // (a, b) returns a % b
	Store                  // (t, k, v) does t[k] = v
	Join                   // (t, n, list) puts list's items in t after index n and returns t
	ForBound               // (v) returns v as a number if it can be one
	Record                 // (v, ...) returns a table with the Shape of the site's Constructor
	helperCount
)

// Helpers holds the function for each Helper.
type Helpers [helperCount]*lua.LFunction

// Program is a compiled chunk.
type Program struct {
	// Functions holds the main function and then those inside it, depth first.
	Functions []*lua.FunctionProto
	// Uses lists the accesses to variables that may deserve a warning.
	Uses []Use
	// Text is the source, for a debugger. It is empty for code that a script has compiled.
	Text string
}

// gopher-lua's compiler takes too much time or memory, or miscounts jumps, beyond these.
const (
	maxDepth        = 1000
	maxFunctions    = 10_000
	maxBranches     = 25_000
	maxConstantWork = 300_000_000
)

// rewriter walks one file's tree. It ends the walk at a fault by panicking with a *syntax.Error.
type rewriter struct {
	function     *function
	scope        scope
	sites        []*Site
	uses         []Use
	setup        setup
	traversals   []*traversal // the enclosing ones
	depth        int
	functions    int
	constantWork int
	marker       string                // begins each string that stands in for a helper
	blockEnds    map[ast.Stmt]blockEnd // by the last statement of each block
}

// function is what the rewriter knows about the function that it is inside.
type function struct {
	level     int // 0 for the main chunk
	constants map[string]int
	branches  int
	closures  int
	breaks    int
	local     string // the file-level local that holds it, if one does
}

// Compile rewrites a file's tree in place and compiles it, so the tree cannot be used again.
func Compile(name string, file *syntax.File, helpers *Helpers) (program *Program, fault *syntax.Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *syntax.Error:
			fault = r
		default:
			fault = &syntax.Error{Line: 1, Message: fmt.Sprintf("internal error in the compiler: %v", r)}
		}
	}()
	// A source cannot hold its own hash, so none of its strings is a marker.
	r := &rewriter{function: &function{}, setup: newSetup(), marker: string(file.Fingerprint[:]), blockEnds: map[ast.Stmt]blockEnd{}}
	body := r.block(file.Body)
	main, err := lua.Compile(body, name)
	if refusal, ok := errors.AsType[*lua.CompileError](err); ok {
		line, _ := r.decode(refusal.Line)
		tooComplex(max(line, 1), "this function needs more than the limit of 200 local variables and temporary values, "+
			"or is too long; split it, or group its locals in a table")
	}
	program = &Program{Uses: r.setup.filter(r.uses)}
	r.finish(main, r.declarationsOf(nil, body), helpers, program)
	return program, nil
}

func tooComplex(line int, format string, args ...any) {
	panic(&syntax.Error{Line: line, TooComplex: true, Message: fmt.Sprintf(format, args...)})
}

// finish turns the stand-ins for sites and helpers into the real things. Only the main function is given what it
// declares, since that of any other is in its site.
func (r *rewriter) finish(proto *lua.FunctionProto, declared []declaration, helpers *Helpers, program *Program) {
	program.Functions = append(program.Functions, proto)
	info := &Info{Name: "main chunk", Program: program}
	var site *Site
	proto.LineDefined, site = r.decode(proto.LineDefined)
	if site != nil {
		info.Name = site.Operands[0].Name
		declared = site.declared
		site.declared = nil
	}
	proto.LastLineDefined, _ = r.decode(proto.LastLineDefined)
	checkSize(proto)
	inlineKeys(proto)
	info.Locals = r.placeLocals(proto, declared)
	proto.DbgLocals = nil

	info.Sites = make([]*Site, len(proto.Code))
	for pc, word := range proto.Code {
		proto.DbgSourcePositions[pc], info.Sites[pc] = r.decode(proto.DbgSourcePositions[pc])
		if i := peek.Instruction(word); i.Op() == lua.OP_NEWTABLE {
			// Without a size, the first field would allocate room for 32.
			proto.Code[pc] = uint32(i.WithC(max(i.C(), 1)))
		}
	}
	for i, constant := range proto.Constants {
		if s, ok := constant.(lua.LString); ok && len(s) == len(r.marker)+1 && string(s[:len(r.marker)]) == r.marker {
			proto.Constants[i] = helpers[s[len(r.marker)]]
		}
	}
	proto.Constants = append(proto.Constants, info)
	for _, inner := range proto.FunctionPrototypes {
		r.finish(inner, nil, helpers, program)
	}
}

// checkSize refuses what the compiler lets overflow an operand.
func checkSize(proto *lua.FunctionProto) {
	line := max(proto.LineDefined, 1)
	if len(proto.DbgUpvalues) > 255 {
		tooComplex(line, "this function uses more than the limit of 255 outer locals; group them in a table")
	}
	jumps := func(word uint32) bool { return peek.Instruction(word).Jumps() }
	if len(proto.Code) > peek.MaxJump && slices.ContainsFunc(proto.Code, jumps) {
		tooComplex(line, "this function is longer than the limit of %d instructions; split it", peek.MaxJump)
	}
}

// call makes a call of a helper that gives one value.
func (r *rewriter) call(line int, h Helper, args ...ast.Expr) *ast.FuncCallExpr {
	syntax.Single(args[len(args)-1])
	callee := syntax.At(line, &ast.StringExpr{Value: r.marker + string(rune(h))})
	r.constant(line, callee.Value)
	return syntax.At(line, &ast.FuncCallExpr{Func: callee, Args: args, AdjustRet: true})
}

// constant accounts for the compiler's linear search among the constants.
func (r *rewriter) constant(line int, text string) {
	f := r.function
	index, seen := f.constants[text]
	if !seen {
		if f.constants == nil {
			f.constants = map[string]int{}
		}
		index = len(f.constants)
		f.constants[text] = index
	}
	r.constantWork += index
	if r.constantWork > maxConstantWork {
		line, _ = r.decode(line)
		tooComplex(line, "this file is over the limit on different strings and numbers (%d in one function); "+
			"split it, or move the values to a data file", len(f.constants))
	}
}

// branch counts a condition or a loop toward its function's limit.
func (r *rewriter) branch(line int) {
	r.function.branches++
	if r.function.branches > maxBranches {
		tooComplex(line, "this function has more than the limit of %d conditions and loops; split it", maxBranches)
	}
}

// descend counts a level of the tree. The caller lowers r.depth again.
func (r *rewriter) descend(line int) {
	r.depth++
	if r.depth > maxDepth {
		tooComplex(line, "a chain of operators, fields or elseifs is longer than the limit of %d; split it, or use a loop", maxDepth)
	}
}
