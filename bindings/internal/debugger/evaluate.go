package debugger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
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
	if _, fault := syntax.Parse(code); fault == nil && allowsStatements {
		return code, nil
	}
	return "", notExpression
}

func checkExpression(code string) error {
	if strings.TrimSpace(code) == "" {
		return errors.New("the expression is empty")
	}
	_, fault := syntax.Parse("return " + code)
	switch {
	case fault == nil:
		return nil
	case strings.HasSuffix(fault.Message, "near '='"):
		return errors.New("an expression cannot assign; compare with ==")
	}
	// What is left over after an expression is worded for the return that it has been given.
	_, near, isLeftOver := strings.Cut(fault.Message, "must be the last statement of its block: 'end' expected")
	if isLeftOver {
		return errors.New("the expression should end" + near)
	}
	return errors.New(fault.Message)
}

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// visible returns the globals of the frame's expressions, and its variables, of which a later one hides an earlier.
func (f *Frame) visible() (globals *lua.LTable, variables []sandbox.Variable) {
	globals = f.script.State.Globals()
	if sandbox.RawGet(globals, lua.LString("state")) == lua.LNil {
		variables = append(variables, sandbox.Variable{Name: "state", Value: f.script.StateTable()})
	}
	if changes := f.stop.point.changes; len(changes) > 0 {
		variables = append(variables, changes[0].variables()...)
	}
	if f.call == nil {
		return globals, variables
	}
	return f.call.Globals(), slices.Concat(variables, f.call.Upvalues(), f.call.Locals())
}

// run runs statements that see the frame's variables, and some more. It makes them a function that is given those that they name.
func (f *Frame) run(body string, extra []sandbox.Variable) (results []lua.LValue, printed []string, err error) {
	if f.script == nil {
		return nil, nil, errors.New("there is no script to evaluate this in; step to a line first")
	}
	globals, visible := f.visible()
	var parameters []string
	var arguments []lua.LValue
	words := word.FindAllString(body, -1)
	for _, v := range append(visible, extra...) {
		if slices.Contains(words, v.Name) {
			parameters = append(parameters, v.Name)
			arguments = append(arguments, v.Value)
		}
	}
	if f.call != nil {
		arguments = append(arguments, f.call.Varargs()...)
	}

	// To the inner function they are upvalues, so assigning to one is refused, where it would otherwise seem to have worked.
	const wrapper = "return (function(%s) return (function(...) %s\nend)(...) end)(...)"
	chunk, err := f.stop.track.debugger.compile(fmt.Sprintf(wrapper, strings.Join(append(parameters, "..."), ", "), body))
	if err != nil {
		return nil, nil, withoutOwnLine(err)
	}
	f.missing = missingGlobals(chunk, globals)
	if i := slices.IndexFunc(f.missing, f.isOuterLocal); i >= 0 {
		return nil, nil, fmt.Errorf("%s is out of reach here: Lua keeps an outer local only for the functions that use it", f.missing[i])
	}
	results, printed, err = f.script.Look(f.script.State.Function(chunk, globals), arguments...)
	return results, printed, withoutOwnLine(err)
}

// compile keeps the latest chunks, since a condition may run thousands of times a second.
func (d *Debugger) compile(source string) (*sandbox.Chunk, error) {
	const mostKept = 256
	if chunk := d.expressions[source]; chunk != nil {
		return chunk, nil
	}
	if d.expressions == nil || len(d.expressions) == mostKept {
		d.expressions = map[string]*sandbox.Chunk{}
	}
	chunk, err := sandbox.Compile(expressionFile, []byte(source), sandbox.Limits{})
	d.expressions[source] = chunk
	return chunk, err
}

// missingGlobals returns those that a chunk reads and that are nil. It cannot tell if they have a metatable.
func missingGlobals(chunk *sandbox.Chunk, globals *lua.LTable) (names []string) {
	for _, use := range rewrite.InfoOf(chunk.Functions()[0]).Program.Uses {
		if use.Kind == rewrite.GlobalRead && globals.Metatable == lua.LNil && globals.RawGetString(use.Name) == lua.LNil {
			names = append(names, use.Name)
		}
	}
	return names
}

// isOuterLocal reports whether a name is that of a local of the file, or of another function around the frame's.
func (f *Frame) isOuterLocal(name string) bool {
	if f.call == nil {
		return false
	}
	own := f.call.Function()
	return slices.ContainsFunc(rewrite.InfoOf(own).Program.Functions, func(outer *lua.FunctionProto) bool {
		isAround := outer.LineDefined == 0 || outer.LineDefined <= own.LineDefined && own.LastLineDefined <= outer.LastLineDefined
		hasName := func(local rewrite.Local) bool { return local.Name == name }
		return outer != own && isAround && slices.ContainsFunc(rewrite.InfoOf(outer).Locals, hasName)
	})
}

const expressionFile = "expression"

// withoutOwnLine keeps the place of an error only if it is in a function that the expression called.
func withoutOwnLine(err error) error {
	if e, ok := errors.AsType[*sandbox.Error](err); ok && e.File == expressionFile {
		return errors.New(strings.Replace(e.Message, "upvalue '", "variable '", 1))
	}
	return err
}
