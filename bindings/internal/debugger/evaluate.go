package debugger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Result is what an expression has given.
type Result struct {
	Variable
	// Printed holds the lines that it printed.
	Printed []string
}

// Evaluate runs an expression in a frame, and changes nothing. The ID 0 stands for the innermost. A console may also give statements.
func (s *Stop) Evaluate(frame int, code string, isConsole bool) (Result, error) {
	f, err := s.frame(frame)
	if err != nil {
		return Result{}, err
	}
	width := previewWidth
	if isConsole {
		width = consoleWidth
	}
	body, err := bodyOf(code, isConsole)
	if err != nil {
		return Result{}, err
	}
	results, printed, err := f.run(body, nil)
	if err != nil {
		return Result{Printed: printed}, err
	}

	var texts []string
	for _, v := range results {
		texts = append(texts, f.script.Preview(v, width))
	}
	var v Variable
	if len(results) == 1 {
		v = s.variableOf(f.script, "", "("+code+")", results[0])
	}
	v.Value = strings.Join(texts, ", ")
	return Result{Variable: v, Printed: printed}, nil
}

// bodyOf returns the statements that evaluate some code.
func bodyOf(code string, allowsStatements bool) (string, error) {
	notExpression := checkExpression(code)
	if notExpression == nil {
		return "return " + code, nil
	}
	statements, fault := syntax.Parse(code)
	isAssignment := func(s ast.Stmt) bool {
		_, assigns := s.(*ast.AssignStmt)
		return assigns
	}
	switch {
	case fault == nil && slices.ContainsFunc(statements.Body, isAssignment):
		// It would change only a copy of a local, and seem to have worked.
		return "", errors.New("the debugger only looks, so it cannot assign; compare with ==, or edit the file to change the game")
	case fault == nil && allowsStatements:
		return code, nil
	}
	return "", notExpression
}

func checkExpression(code string) error {
	if strings.TrimSpace(code) == "" {
		return errors.New("the expression is empty")
	}
	if _, fault := syntax.Parse("return " + code); fault != nil {
		return errors.New(fault.Message)
	}
	return nil
}

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// run runs statements that see the frame's variables, and some more. It makes them a function that is given those that they name.
func (f *Frame) run(body string, extra []sandbox.Variable) (results []lua.LValue, printed []string, err error) {
	if f.script == nil {
		return nil, nil, errors.New("there is no script to evaluate this in; step to a line first")
	}
	globals := f.script.State.Globals()
	var visible []sandbox.Variable
	if sandbox.RawGet(globals, lua.LString("state")) == lua.LNil {
		visible = append(visible, sandbox.Variable{Name: "state", Value: f.script.StateTable()})
	}
	var varargs []lua.LValue
	if f.call != nil {
		globals = f.call.Globals()
		visible = slices.Concat(visible, f.call.Upvalues(), f.call.Locals())
		varargs = f.call.Varargs()
	}

	// Of two parameters with one name the later counts, as the inner of two variables does.
	var parameters []string
	var arguments []lua.LValue
	words := word.FindAllString(body, -1)
	for _, v := range append(visible, extra...) {
		if slices.Contains(words, v.Name) {
			parameters = append(parameters, v.Name)
			arguments = append(arguments, v.Value)
		}
	}
	if strings.Contains(body, "...") {
		parameters = append(parameters, "...")
		arguments = append(arguments, varargs...)
	}

	source := fmt.Sprintf("return (function(%s) %s\nend)(...)", strings.Join(parameters, ", "), body)
	chunk, err := sandbox.Compile(expressionFile, []byte(source), sandbox.Limits{})
	if err == nil {
		results, printed, err = f.script.Look(f.script.State.Function(chunk, globals), arguments...)
	}
	return results, printed, withoutOwnLine(err)
}

const expressionFile = "expression"

// withoutOwnLine keeps the place of an error only if it is in a function that the expression called.
func withoutOwnLine(err error) error {
	if e, ok := errors.AsType[*sandbox.Error](err); ok && e.File == expressionFile {
		return errors.New(e.Message)
	}
	return err
}
